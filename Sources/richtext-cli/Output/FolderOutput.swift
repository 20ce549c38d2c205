import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

/// The folder of `--out-dir`.
struct FolderOutput {
    static let options: [Option] = [.outDir, .nameTemplate, .drafts]

    var options: Folder.Options = Folder.Options()
    private let directory: String

    /// Returns nil where the output is not a folder.
    init?(_ arguments: Arguments) throws(UsageError) {
        guard let directory = arguments[.outDir] else {
            if arguments.has(.nameTemplate) { throw UsageError("--name goes with --out-dir") }
            return nil
        }
        if arguments.outputFile != nil || arguments.has(.jsonl) {
            throw UsageError(
                "--out-dir can't be combined with \(arguments.has(.jsonl) ? "--jsonl" : "--output")")
        }
        self.directory = directory
        (options.name, options.includesDrafts) = (arguments[.nameTemplate], arguments.has(.drafts))
    }

    func write(_ inputs: Inputs, through pipeline: Pipeline) throws {
        guard let source = inputs.read() else { return }
        let folder: Folder
        do { folder = try Folder(of: source, pipeline: pipeline, options: options) } catch let error
            as SettingError
        {
            throw UsageError("--\(error)")
        }

        var writer = FolderWriter(directory: directory)
        (writer.protectedFiles, writer.temporaryFiles) = (inputs.protectedFiles, Signals.temporaryFiles)
        let (reporter, count) = (inputs.reporter, folder.pagePaths.count)
        try writer.write(
            folder, progress: { reporter.progress(min($0, count), of: count) }, report: reporter.report)

        let drafts = counted(
            folder.skippedCount, "draft or archived entry", plural: "draft or archived entries")
        let skipped = folder.skippedCount > 0 ? "; skipped \(drafts) (see --drafts)" : ""
        reporter.note(
            "wrote \(counted(count, "document")) to \(directory), with \(counted(reporter.warningCount, "warning"))\(skipped)"
        )
    }
}

extension Option {
    static let outDir: Option = Option(
        .output, "out-dir", value: .folder, "Write a file for each entry and locale, with links between them")
    static let nameTemplate: Option = Option(
        .output, "name", value: .text("TEMPLATE"),
        "The names of those files, such as '${locale}/${slug}'. Default: the slug, else the id")
    fileprivate static let drafts: Option = Option(
        .output, "drafts", "Write an export's drafts and archived entries to the folder too")
}
