import RichTextModel
import RichTextRender
import RichTextSystem

extension Pipeline {
    /// Writes a `Folder` into a directory, and returns the findings.
    ///
    /// Each file is replaced atomically, and only if it has changed. A hidden file in the directory records what
    /// was written, so that a later run can name and prune the files that it no longer writes.
    @discardableResult
    public func write(
        _ source: RichTextSource, toDirectory directory: String, options: Folder.Options = Folder.Options()
    ) throws -> [Finding] {
        var findings: [Finding] = []
        _ = try FolderWriter(directory: directory).write(source, through: self, options: options) {
            findings.append($0)
        }
        return findings
    }
}

/// Writes a `Folder` to disk, and keeps the directory's record.
package struct FolderWriter: Sendable {
    let directory: String
    /// The files that must not be replaced or removed, because they are inputs.
    package var protectedFiles: Set<FileStatus.Identity> = []
    package var temporaryFiles: TemporaryFiles = TemporaryFiles()

    package init(directory: String) { self.directory = directory }

    /// Returns how many pages there are, and how many of them were already up to date.
    package func write(
        _ source: RichTextSource, through pipeline: Pipeline, options: Folder.Options,
        progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }, report: (Finding) -> Void
    ) throws -> (pages: Int, unchanged: Int) {
        var record = FolderRecord()
        do { record = try FolderRecord(in: directory) } catch {
            report(
                Finding(
                    .badRecord, "the record of earlier runs is started anew: \(error)",
                    at: Finding.Place(file: directory + "/" + FolderRecord.name)))
        }
        let folder = try Folder(of: source, pipeline: pipeline, options: options, earlier: record)
        let paths = folder.pagePaths
        for path in paths { try WouldOverwrite.check(directory + "/" + path, against: protectedFiles) }
        try Path.createFolders(directory)
        var written: Set<String> = []
        var unchanged = 0
        var kept: [String] = []
        let earlier = record
        // What a failed run wrote must be on record too, or it could never be pruned.
        let outcome = Result {
            try folder.produce(
                { try write($0, $1, sparingChangesSince: options.site == nil ? nil : earlier) },
                consume: { path, file, wasCurrent in
                    if file == nil {
                        kept.append(path)
                    } else if file != earlier.files[path] {
                        record.files[path] = file
                    }
                    written.insert(path)
                    guard written.count <= paths.count else { return }
                    if wasCurrent { unchanged += 1 }
                    progress(written.count, paths.count)
                }, report: report)
            if !kept.isEmpty {
                report(
                    Finding(
                        .fileKept,
                        "kept \(counted(kept.count, "file")) with changes of your own; delete one to have it written anew: \(kept.listed())",
                        severity: .note))
            }
            let isComplete = !source.findings.contains { $0.severity == .error || $0.rule == .morePages }
            try sweep(
                &record, keeping: written, within: folder.selection, prunes: options.prunes,
                isComplete: isComplete, report: report)
        }
        let saving = Result {
            guard earlier.files.isEmpty || record.files != earlier.files else { return }
            try record.save(in: directory, temporaryFiles: temporaryFiles)
        }
        _ = try (outcome.get(), saving.get())
        return (paths.count, unchanged)
    }

    /// Nearly every file goes into a folder that exists, so that is tried first.
    private func create(_ target: String) throws -> AtomicFile {
        if let file = try? AtomicFile(target, temporaryFiles: temporaryFiles) { return file }
        try Path.createFolders(Path.folder(of: target))
        return try AtomicFile(target, temporaryFiles: temporaryFiles)
    }

    /// With a record, a file that is not as that has it is left alone, and gets no new entry for it.
    private func write(
        _ path: String, _ contents: Folder.FileContents, sparingChangesSince record: FolderRecord? = nil
    ) throws -> (
        path: String, FolderRecord.File?, wasCurrent: Bool
    ) {
        let target = directory + "/" + path
        let existing = FileStatus(path: target).flatMap { $0.isRegular ? $0 : nil }
        func replace(_ fill: (AtomicFile) throws -> Void) throws {
            let file = try create(target)
            try fill(file)
            try file.commit()
        }

        switch contents {
        case .bytes(let bytes, let body):
            let isCurrent =
                existing?.size == bytes.count
                && (try? File.contents(of: target, limit: bytes.count))?.withBytes {
                    bytes.withBytes($0.hasSameBytes)
                } == true
            if let record, !isCurrent, existing != nil,
                Path.digest(ofFile: target) != record.files[path]?.hash
            {
                return (path, nil, true)
            }
            if !isCurrent { try replace { try $0.write(bytes) } }
            let hash = bytes.withBytes { FNV1a.of($0.buffer) }
            return (path, FolderRecord.File(size: bytes.count, hash: hash, body: body), isCurrent)
        case .copy(let source):
            let isCurrent = existing != nil && Path.haveSameContents(source, target)
            if !isCurrent { try replace { try $0.copy(from: source) } }
            return (
                path,
                FolderRecord.File(
                    size: FileStatus(path: source)?.size ?? 0, hash: Path.digest(ofFile: source)),
                isCurrent
            )
        }
    }
}
