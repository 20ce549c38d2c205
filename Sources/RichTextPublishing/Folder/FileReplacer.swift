import RichTextImport
import RichTextModel
import RichTextSystem

/// Writes the files of a folder, but for those that someone else has written or changed.
struct FileReplacer: Sendable {
    enum Outcome: Sendable {
        case written
        /// The file was up to date.
        case unchanged
        /// Someone's work stays, and so does its line in the record.
        case kept
    }

    /// What becomes of one file.
    struct Decision: Sendable {
        let path: String
        let outcome: Outcome
        let entry: FolderRecord.File
        /// The status of what is in its place now.
        fileprivate let existing: FileStatus?
    }

    let directory: String
    let earlier: FolderRecord
    let journal: FolderJournal
    let temporaryFiles: TemporaryFiles
    let losslessFiles: LosslessFiles
    /// The id of the input's space.
    let space: String?
    /// Whether pages and lists are replaced whoever wrote them. A changed stylesheet or picture never is.
    let forces: Bool

    func write(_ files: [FolderFile]) throws -> [Decision] {
        let decisions = try files.map(decide)
        try journal.add(decisions.filter { $0.outcome == .written }.map { ($0.path, $0.entry) })
        for (file, decision) in zip(files, decisions) where decision.outcome == .written {
            let output = try create(directory + "/" + file.path, replacing: decision.existing)
            switch file.contents {
            case .bytes(let bytes): try output.write(bytes)
            case .copy(let source): try output.copy(from: source)
            }
            try output.commit()
        }
        return decisions
    }

    private func decide(on file: FolderFile) throws -> Decision {
        let target = directory + "/" + file.path
        let entry = FolderRecord.File(file, space: space)
        let existing = FileStatus(path: target)
        var outcome = Outcome.written
        if let existing, existing.isRegular {
            if existing.size == entry.size, file.contents.equals(fileAt: target) {
                outcome = .unchanged
            } else if try !mayReplace(target, with: file) {
                outcome = .kept
            }
        }
        return Decision(path: file.path, outcome: outcome, entry: entry, existing: existing)
    }

    private func mayReplace(_ target: String, with file: FolderFile) throws -> Bool {
        let isAsWritten = earlier.files[file.path]?.describes(fileAt: target) ?? false
        guard file.role.holdsContent else { return isAsWritten }
        if forces { return true }
        return try !losslessFiles.holdsWork(at: target, isAsWritten: isAsWritten) { try? file.contents.bytes() }
    }

    /// Nearly every file goes into a folder that exists, so that is tried first.
    private func create(_ target: String, replacing existing: FileStatus?) throws -> AtomicFile {
        if let file = try? AtomicFile(target, replacing: existing, temporaryFiles: temporaryFiles) {
            return file
        }
        try Path.createFolders(Path.folder(of: target))
        return try AtomicFile(target, replacing: existing, temporaryFiles: temporaryFiles)
    }
}

extension FolderFile.Contents {
    fileprivate func equals(fileAt path: String) -> Bool {
        switch self {
        case .bytes(let bytes):
            guard let old = try? File.contents(of: path, limit: bytes.count) else { return false }
            return old.withBytes { bytes.withBytes($0.hasSameBytes) }
        case .copy(let source): return Path.haveSameContents(source, path)
        }
    }
}
