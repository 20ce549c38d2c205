import RichTextModel
import RichTextRender
import RichTextSystem

extension Pipeline {
    /// Writes a `Folder` into a directory, and returns the findings.
    ///
    /// Each file is replaced atomically, and only if it has changed. A hidden file in the directory records what
    /// was written, so that a later run can name and prune the files that it no longer writes. A second run into the
    /// same directory waits for the first.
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
    /// What became of the files of one run.
    private struct Tally {
        var paths: Set<String> = []
        var unchangedPages: Int = 0
        var keptPages: [String] = []
        var keptOthers: [String] = []
        var replaced: [String] = []
    }

    let directory: String
    /// The files that must not be replaced or removed, because they are inputs.
    package var protectedFiles: Set<FileStatus.Identity> = []
    package var temporaryFiles: TemporaryFiles = TemporaryFiles()

    package init(directory: String) { self.directory = directory }

    /// Returns how many pages there are, and how many of them stay as they were.
    package func write(
        _ source: RichTextSource, through pipeline: Pipeline, options: Folder.Options,
        progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }, report: (Finding) -> Void
    ) throws -> (pages: Int, unchanged: Int) {
        func plan(after record: FolderRecord) throws -> Folder {
            try Folder(of: source, pipeline: pipeline, options: options, earlier: record)
        }
        // A run that can't be planned leaves no new directory behind.
        let firstPlan = FileStatus(path: directory) == nil ? try plan(after: FolderRecord()) : nil
        try Path.createFolders(directory)
        let lock = try FolderLock(directory)

        let journal = FolderJournal(in: directory)
        var record = readRecord(report: report)
        let wasInterrupted = try journal.recover(into: &record)
        let earlier = record
        let folder = try (record.files.isEmpty ? firstPlan : nil) ?? plan(after: record)
        let pageCount = folder.pagePaths.count
        // An empty directory holds no input, which saves a system call for each page.
        let isEmpty = (try? Path.names(in: directory))?.isEmpty ?? false
        for path in folder.pagePaths where !isEmpty {
            try WouldOverwrite.check(directory + "/" + path, against: protectedFiles)
        }

        let replacer = FileReplacer(
            directory: directory, earlier: earlier, journal: journal, temporaryFiles: temporaryFiles,
            keepsChanges: options.site != nil || pipeline.format.keepsChangedFiles)
        let tally = try write(
            folder, with: replacer, into: &record, progress: { progress($0, pageCount) }, report: report)
        findings(of: tally).forEach(report)
        let isComplete = !source.findings.contains { $0.severity == .error || $0.rule == .morePages }
        try sweep(
            &record, keeping: tally.paths, within: folder.selection, prunes: options.prunes,
            isComplete: isComplete,
            report: report)

        if wasInterrupted || earlier.files.isEmpty || record.files != earlier.files {
            try record.save(in: directory, temporaryFiles: temporaryFiles)
        }
        journal.remove()
        lock.release()
        return (pageCount, tally.unchangedPages + tally.keptPages.count)
    }

    private func readRecord(report: (Finding) -> Void) -> FolderRecord {
        do { return try FolderRecord(in: directory) } catch {
            let place = Finding.Place(file: directory + "/" + FolderRecord.name)
            report(Finding(.badRecord, "the record of earlier runs is started anew: \(error)", at: place))
            return FolderRecord()
        }
    }

    private func write(
        _ folder: Folder, with replacer: FileReplacer, into record: inout FolderRecord, progress: (Int) -> Void,
        report: (Finding) -> Void
    ) throws -> Tally {
        var tally = Tally()
        let pagePaths = Set(folder.pagePaths)
        var pageCount = 0
        try folder.produce(
            { try replacer.write($0) },
            consume: { decision in
                let path = decision.path
                tally.paths.insert(path)
                let isPage = pagePaths.contains(path)
                if isPage {
                    pageCount += 1
                    progress(pageCount)
                }
                switch decision.outcome {
                case .kept where isPage: tally.keptPages.append(path)
                case .kept: tally.keptOthers.append(path)
                case .replaced: tally.replaced.append(path)
                case .unchanged where isPage: tally.unchangedPages += 1
                case .unchanged, .written: break
                }
                let isNew = decision.outcome != .kept && decision.entry != replacer.earlier.files[path]
                if isNew { record.files[path] = decision.entry }
            }, report: report)
        return tally
    }

    private func findings(of tally: Tally) -> [Finding] {
        func onKept(_ paths: [String], _ noun: String, _ severity: Finding.Severity) -> Finding? {
            guard !paths.isEmpty else { return nil }
            let message = """
                kept \(counted(paths.count, noun)) with changes of your own; delete one to have it written anew: \
                \(paths.joined(separator: ", "))
                """
            return Finding(.fileKept, message, severity: severity)
        }
        var findings = [onKept(tally.keptPages, "page", .warning), onKept(tally.keptOthers, "file", .note)]
        if !tally.replaced.isEmpty {
            let count = counted(tally.replaced.count, "file")
            let message =
                "replaced \(count) that someone else had written or changed: \(tally.replaced.listed(atMost: 50))"
            findings.append(Finding(.fileReplaced, message))
        }
        return findings.compactMap(\.self)
    }
}
