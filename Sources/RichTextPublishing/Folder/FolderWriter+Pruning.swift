import RichTextModel
import RichTextSystem

extension FolderWriter {
    /// Names or removes the recorded files that this run didn't write, among those that its selection covers.
    ///
    /// `isComplete` is false where some input is missing, so that a page may be absent only for that reason.
    func sweep(
        _ record: inout FolderRecord, keeping written: Set<String>, within selection: DocumentSelection,
        prunes: Bool, isComplete: Bool, report: (Finding) -> Void
    ) throws {
        let candidates = record.files.filter { !written.contains($0.key) && selection.covers($0.value) }.sorted
        { $0.key < $1.key }
        guard !candidates.isEmpty, let root = Path.resolved(directory) else { return }
        // Where a file system ignores case, an old name can be the file that was just written.
        let namesakes = Dictionary(written.map { (UniquePaths.folded($0), $0) }) { first, _ in first }

        var stale: [String] = []
        var changed: [String] = []
        for (path, file) in candidates {
            // The record may have been tampered with, so a path counts only if it leads straight into the directory.
            guard let real = Path.file(path, inside: root), real == root + "/" + path,
                let status = FileStatus(path: real),
                !protectedFiles.contains(status.identity),
                namesakes[UniquePaths.folded(path)].flatMap({ FileStatus(path: root + "/" + $0) })?.identity
                    != status.identity
            else {
                record.files[path] = nil
                continue
            }
            let isAsWritten =
                status.size == file.size && file.hash != nil && Path.digest(ofFile: real) == file.hash
            if isAsWritten { stale.append(path) } else { changed.append(path) }
        }

        func note(
            _ rule: Finding.Rule, _ paths: [String], severity: Finding.Severity = .note,
            _ message: (String) -> String
        ) {
            guard !paths.isEmpty else { return }
            let words = message(counted(paths.count, "file"))
            report(Finding(rule, "\(words): \(paths.joined(separator: ", "))", severity: severity))
        }
        // Such a page may be one that is no longer published.
        note(.pruning, changed, severity: prunes ? .warning : .note) {
            "kept \($0) that an earlier run wrote and this one doesn't, because of changes since"
        }
        guard prunes else {
            return note(.staleFiles, stale) { "an earlier run wrote \($0) that this one doesn't" }
        }
        guard isComplete else {
            return note(.pruning, stale) { "kept \($0) of an earlier run, because some input is missing" }
        }
        for path in stale {
            try Path.remove(path, inside: root)
            record.files[path] = nil
        }
        note(.pruning, stale) { "removed \($0) of an earlier run" }
    }
}

extension DocumentSelection {
    /// Whether the file is within this selection, so that a run which doesn't write it shows that it is stale.
    fileprivate func covers(_ file: FolderRecord.File) -> Bool {
        admits(entry: file.entry, contentType: file.contentType)
            && (field ?? file.field)?.lowercased() == file.field?.lowercased()
            && (locale ?? file.locale)?.lowercased() == file.locale?.lowercased()
    }
}
