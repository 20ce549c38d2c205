import RichTextModel
import RichTextSystem

/// Writes single files of a folder, and notices those that someone else has written or changed.
struct FileReplacer: Sendable {
    enum Outcome: Sendable {
        case written
        /// The file was up to date.
        case unchanged
        /// It took the place of someone's work.
        case replaced
        /// Someone's work stays, and so does its line in the record.
        case kept
    }

    let directory: String
    let earlier: FolderRecord
    let journal: FolderJournal
    let temporaryFiles: TemporaryFiles
    /// Whether pages that someone has changed are kept. A changed copy of an asset always is.
    let keepsChanges: Bool

    func write(_ contents: Folder.FileContents, to path: String) throws -> (Outcome, FolderRecord.File) {
        let target = directory + "/" + path
        let entry = contents.entryInRecord
        let existing = FileStatus(path: target).flatMap { $0.isRegular ? $0 : nil }
        var outcome = Outcome.written
        if let existing {
            if existing.size == entry.size, contents.equals(fileAt: target) { return (.unchanged, entry) }
            outcome = self.outcome(ofReplacing: path, with: contents)
            guard outcome != .kept else { return (outcome, entry) }
        }

        try journal.add(entry, at: path)
        let file = try create(target)
        switch contents {
        case .bytes(let bytes, _): try file.write(bytes)
        case .copy(let source): try file.copy(from: source)
        }
        try file.commit()
        return (outcome, entry)
    }

    private func outcome(ofReplacing path: String, with contents: Folder.FileContents) -> Outcome {
        let target = directory + "/" + path
        let recorded = earlier.files[path]?.hash
        if let recorded, Path.digest(ofFile: target) == recorded { return .written }
        switch contents {
        case .copy: return keepsChanges || recorded != nil ? .kept : .replaced
        case .bytes(let bytes, _):
            guard keepsChanges else { return .replaced }
            let old = try? File.contents(of: target, limit: 2 * bytes.count + 1_000)
            return old.map { LosslessFormat.differOnlyInVersion($0, bytes) } ?? false ? .written : .kept
        }
    }

    /// Nearly every file goes into a folder that exists, so that is tried first.
    private func create(_ target: String) throws -> AtomicFile {
        if let file = try? AtomicFile(target, temporaryFiles: temporaryFiles) { return file }
        try Path.createFolders(Path.folder(of: target))
        return try AtomicFile(target, temporaryFiles: temporaryFiles)
    }
}

extension Folder.FileContents {
    fileprivate var entryInRecord: FolderRecord.File {
        switch self {
        case .bytes(let bytes, let body):
            FolderRecord.File(size: bytes.count, hash: bytes.withBytes { FNV1a.of($0.buffer) }, body: body)
        case .copy(let source):
            FolderRecord.File(size: FileStatus(path: source)?.size ?? 0, hash: Path.digest(ofFile: source))
        }
    }

    fileprivate func equals(fileAt path: String) -> Bool {
        switch self {
        case .bytes(let bytes, _):
            guard let old = try? File.contents(of: path, limit: bytes.count) else { return false }
            return old.withBytes { bytes.withBytes($0.hasSameBytes) }
        case .copy(let source): return Path.haveSameContents(source, path)
        }
    }
}
