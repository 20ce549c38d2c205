import RichTextModel
import RichTextSystem

/// Writes the files of a folder, and notices those that someone else has written or changed.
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

    /// What becomes of one file.
    struct Decision: Sendable {
        let path: String
        let outcome: Outcome
        let entry: FolderRecord.File
        /// The status of what is in its place now.
        fileprivate let existing: FileStatus?

        fileprivate var needsWriting: Bool { outcome == .written || outcome == .replaced }
    }

    let directory: String
    let earlier: FolderRecord
    let journal: FolderJournal
    let temporaryFiles: TemporaryFiles
    /// Whether pages that someone has changed are kept. A changed copy of an asset always is.
    let keepsChanges: Bool

    func write(_ files: [Folder.File]) throws -> [Decision] {
        let hashes = FNV1a.ofEach(files.map(\.contents.bytesInMemory))
        let decisions = zip(files, hashes).map { decide(on: $0, entry: $0.contents.entryInRecord(hash: $1)) }
        try journal.add(decisions.filter(\.needsWriting).map { ($0.path, $0.entry) })
        for (file, decision) in zip(files, decisions) where decision.needsWriting {
            try write(file.contents, to: directory + "/" + file.path, replacing: decision.existing)
        }
        return decisions
    }

    private func write(_ contents: Folder.FileContents, to target: String, replacing existing: FileStatus?)
        throws
    {
        if existing == nil, case .bytes(let bytes, _) = contents,
            AtomicFile.createUnnamed(bytes, thenName: target)
        {
            return
        }
        let output = try create(target, replacing: existing)
        switch contents {
        case .bytes(let bytes, _): try output.write(bytes)
        case .copy(let source): try output.copy(from: source)
        }
        try output.commit()
    }

    private func decide(on file: Folder.File, entry: FolderRecord.File) -> Decision {
        let target = directory + "/" + file.path
        let existing = FileStatus(path: target)
        var outcome = Outcome.written
        if let existing, existing.isRegular {
            let isUpToDate = existing.size == entry.size && file.contents.equals(fileAt: target)
            outcome = isUpToDate ? .unchanged : self.outcome(ofReplacing: file.path, with: file.contents)
        }
        return Decision(path: file.path, outcome: outcome, entry: entry, existing: existing)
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
    private func create(_ target: String, replacing existing: FileStatus?) throws -> AtomicFile {
        if let file = try? AtomicFile(target, replacing: existing, temporaryFiles: temporaryFiles) {
            return file
        }
        try Path.createFolders(Path.folder(of: target))
        return try AtomicFile(target, replacing: existing, temporaryFiles: temporaryFiles)
    }
}

extension Folder.FileContents {
    fileprivate var bytesInMemory: ByteBuffer {
        if case .bytes(let bytes, _) = self { bytes } else { ByteBuffer() }
    }

    /// `hash` is that of `bytesInMemory`.
    fileprivate func entryInRecord(hash: UInt64) -> FolderRecord.File {
        switch self {
        case .bytes(let bytes, let body):
            FolderRecord.File(size: bytes.count, hash: hash, body: body)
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
