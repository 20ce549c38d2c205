import RichTextImport
import RichTextModel
import RichTextSystem

extension Pipeline {
    /// Writes a `Folder` into a directory, and returns the findings.
    ///
    /// Each file is replaced atomically, and only if it has changed. A hidden file in the directory records what
    /// was written, so that a later run can remove the pages that are no longer published. A second run into the
    /// same directory waits for the first.
    ///
    /// It throws `OverwriteRefused` where it had to keep a page that someone else has written or changed.
    @discardableResult
    public func write(
        _ source: RichTextSource, toDirectory directory: String, options: Folder.Options = Folder.Options()
    ) throws -> [Finding] {
        var findings: [Finding] = []
        let outcome = try FolderWriter(directory: directory).write(source, through: self, options: options) {
            findings.append($0)
        }
        if let refusal = outcome.refusal { throw refusal }
        return findings
    }
}

/// Writing a folder would lose someone's work, or drop pages from a site. `Folder.Options.forces` overrules this.
public struct OverwriteRefused: Error, CustomStringConvertible {
    /// The paths of the files within the directory.
    public let paths: [String]
    package let finding: Finding

    /// The cause, with the first of those paths.
    public var description: String { finding.message }

    init(_ rule: Finding.Rule, _ cause: String, paths: [String]) {
        self.paths = paths
        finding = Finding(rule, "\(cause): \(paths.listed(atMost: 50))", severity: .error)
    }
}

/// Writes a `Folder` to disk, and keeps the directory's record.
package struct FolderWriter: Sendable {
    package struct Outcome {
        package var pageCount: Int = 0
        /// The pages that stay as they were.
        package var unchangedCount: Int = 0
        /// Set where pages were kept. All other files have been written.
        package var refusal: OverwriteRefused?
    }

    let directory: String
    /// The files that must not be replaced or removed, because they are inputs.
    package var protectedFiles: Set<FileStatus.Identity> = []
    package var temporaryFiles: TemporaryFiles = TemporaryFiles()

    package init(directory: String) { self.directory = directory }

    package func write(
        _ source: RichTextSource, through pipeline: Pipeline, options: Folder.Options,
        progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }, report: (Finding) -> Void
    ) throws -> Outcome {
        func plan(after record: FolderRecord, among names: [String]) throws -> Folder {
            let foreignNames = Set(names.filter { record.files[$0] == nil })
            return try Folder(
                of: source, pipeline: pipeline, options: options, record: record, foreignNames: foreignNames)
        }
        // A run that can't be planned leaves no new directory behind.
        let firstPlan = FileStatus(path: directory) == nil ? try plan(after: FolderRecord(), among: []) : nil
        try Path.createFolders(directory)
        let lock = try FolderLock(directory)
        let journal = FolderJournal(in: directory)
        var record = readRecord(report: report)
        let wasInterrupted = try journal.recover(into: &record)
        let names = try Path.names(in: directory)
        let folder = try (names.isEmpty ? firstPlan : nil) ?? plan(after: record, among: names)

        // An empty directory holds no input, which saves a system call for each page.
        for path in folder.pagePaths where !names.isEmpty {
            try WouldOverwrite.check(directory + "/" + path, against: protectedFiles)
        }
        let outcome = try write(folder, journal: journal, updating: &record, progress: progress, report: report)
        if wasInterrupted || record.files.isEmpty || record.files != folder.earlier.record.files {
            try record.save(in: directory, temporaryFiles: temporaryFiles)
        }
        journal.remove()
        lock.release()
        return outcome
    }

    private func readRecord(report: (Finding) -> Void) -> FolderRecord {
        do { return try FolderRecord(in: directory) } catch {
            let place = Finding.Place(file: directory + "/" + FolderRecord.name)
            report(Finding(.badRecord, "the record of earlier runs is started anew: \(error)", at: place))
            return FolderRecord()
        }
    }

    private func write(
        _ folder: Folder, journal: FolderJournal, updating record: inout FolderRecord,
        progress: (_ done: Int, _ total: Int) -> Void, report: (Finding) -> Void
    ) throws -> Outcome {
        let root = Path.resolved(directory) ?? directory
        let losslessFiles = LosslessFiles()
        let replacer = FileReplacer(
            directory: root, earlier: record, journal: journal, temporaryFiles: temporaryFiles,
            losslessFiles: losslessFiles, space: folder.space, forces: folder.options.forces)
        let pagePaths = Set(folder.pagePaths)
        var outcome = Outcome()
        var leftovers = record.files.filter { folder.selection.covers($0.value) }
        var keptContent: [String] = []
        var keptOthers: [String] = []
        var rewritten: [String] = []
        var produced: [String] = []

        try folder.produce(
            { try replacer.write($0) },
            consume: { decision in
                let path = decision.path
                leftovers[path] = nil
                produced.append(path)
                if pagePaths.contains(path) {
                    outcome.pageCount += 1
                    if decision.outcome != .written { outcome.unchangedCount += 1 }
                    progress(outcome.pageCount, pagePaths.count)
                }
                switch decision.outcome {
                case .kept where decision.entry.role?.holdsContent == true: keptContent.append(path)
                case .kept: keptOthers.append(path)
                case .written where folder.isLossless: rewritten.append(path)
                case .written, .unchanged: break
                }
                if decision.outcome != .kept { record.files[path] = decision.entry }
            }, report: report)

        if !leftovers.isEmpty {
            var written: [String: FolderRecord.File] = [:]
            for path in produced { written[path] = record.files[path] }
            var sweep = Sweep(
                of: root, after: folder, written: written, losslessFiles: losslessFiles,
                protectedFiles: protectedFiles)
            try sweep.run(over: leftovers, updating: &record)
            sweep.notes.forEach(report)
            keptContent += sweep.kept
        }
        try forgetEdits(of: rewritten, in: losslessFiles, below: root, record: record, kept: keptContent)
        Self.note(onKept: keptOthers).map(report)
        outcome.refusal = Self.refusal(toReplace: keptContent)
        return outcome
    }

    /// A file that is written anew has no history. One that was kept under an old name still needs its own.
    private func forgetEdits(
        of paths: [String], in losslessFiles: LosslessFiles, below root: String, record: FolderRecord,
        kept: [String]
    ) throws {
        let keptEntries = Set(kept.compactMap { record.files[$0]?.entry })
        for path in paths {
            guard let file = record.files[path], let entry = file.entry, !keptEntries.contains(entry) else {
                continue
            }
            losslessFiles.forget(root + "/" + path, entry: entry, locale: file.locale ?? "")
        }
        try losslessFiles.saveRecords()
    }

    private static func note(onKept paths: [String]) -> Finding? {
        guard !paths.isEmpty else { return nil }
        let message = """
            kept \(counted(paths.count, "file")) with changes of your own; delete one to have it written anew: \
            \(paths.listed(atMost: 50))
            """
        return Finding(.ownFileKept, message, severity: .note)
    }

    private static func refusal(toReplace paths: [String]) -> OverwriteRefused? {
        guard !paths.isEmpty else { return nil }
        let cause =
            "kept \(counted(paths.count, "file")) that someone else wrote or changed, and that this run would replace or remove"
        return OverwriteRefused(.fileKept, cause, paths: paths)
    }
}
