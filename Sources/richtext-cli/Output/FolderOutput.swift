import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

/// The folder of `--out-dir`.
struct FolderOutput {
    static let options: [Option] = [.outDir, .nameTemplate, .prune, .force, .site, .baseURL]

    var options: Folder.Options = Folder.Options()
    private let directory: String

    /// Returns nil where the output is not a folder.
    init?(_ arguments: Arguments) throws(UsageError) {
        guard let directory = arguments[.outDir] else {
            for option in [Option.nameTemplate, .prune, .site, .baseURL] where arguments.has(option) {
                throw UsageError("--\(option.name) goes with --out-dir")
            }
            return nil
        }
        if arguments.outputFile != nil { throw UsageError("--out-dir can't be combined with --output") }
        for option in [Option.jsonl, .chunks] where arguments.has(option) {
            throw UsageError("--out-dir can't be combined with --\(option.name)")
        }
        self.directory = directory
        if let kind = Site.Kind.all.first(where: { $0.name == arguments[.site] }) {
            guard !arguments.has(.nameTemplate), arguments[.flavor] != Job.Flavor.lossless.rawValue else {
                throw UsageError("--site can't be combined with --name or --flavor lossless")
            }
            if let url = arguments[.baseURL], !Self.isBaseAddress(url) {
                throw UsageError("--base-url takes an address such as https://example.com/docs/")
            }
            options.site = Site(kind, baseURL: arguments[.baseURL])
        } else if arguments.has(.baseURL) {
            throw UsageError("--base-url goes with --site")
        }
        options.prunes = arguments.has(.prune)
        options.forces = arguments.has(.force)
        options.name = arguments[.nameTemplate]
    }

    private static func isBaseAddress(_ url: String) -> Bool {
        guard url.isWebAddress, url.isPrintableASCII, url == url.withoutQuery else { return false }
        let hasHost = url.contains("://") && !url.origin.hasSuffix("/")
        return hasHost
    }

    func write(_ inputs: Inputs, through pipeline: Pipeline) throws {
        let needsNoRichText =
            options.site != nil || pipeline.configuration.namesBodies || pipeline.format.input.coversEveryEntry
        if needsNoRichText { inputs.need = .anyRecord }
        guard let source = inputs.read() else { return }
        let isEmptySync = source.isSync && source.documents.isEmpty && source.deletedEntries.isEmpty
        guard !isEmptySync || inputs.need == .anyRecord else { return }
        var writer = FolderWriter(directory: directory)
        writer.protectedFiles = inputs.protectedFiles
        writer.temporaryFiles = Signals.temporaryFiles
        let reporter = inputs.reporter
        do {
            let outcome = try writer.write(
                source, through: pipeline, options: options, progress: reporter.progress,
                report: reporter.report)
            let unchanged = outcome.unchangedCount > 0 ? " (\(outcome.unchangedCount) unchanged)" : ""
            let documents = counted(outcome.pageCount, "document") + unchanged
            reporter.note(
                "wrote \(documents) to \(directory), with \(counted(reporter.warningCount, "warning"))")
            if let refusal = outcome.refusal { throw refusal }
        } catch let error as SettingError {
            throw UsageError("--\(error)")
        }
    }
}

extension Option {
    static let outDir: Option = Option(
        .output, "out-dir", value: .folder, "Write a file for each entry and locale, with links between them")
    static let nameTemplate: Option = Option(
        .output, "name", value: .text("TEMPLATE"),
        "The names of those files, such as '${locale}/${slug}'. Default: the slug, else the id")
    static let site: Option = Option(
        .output, "site", value: .choice(Site.Kind.all.map(\.name)),
        "Make the folder a finished site, or a project for that generator")
    static let baseURL: Option = Option(
        .output, "base-url", value: .text("URL"), "Where the site will be served, for its sitemap and feed")
    fileprivate static let prune: Option = Option(
        .output, "prune", "The input is all that there is, so remove the folder's earlier pages that it lacks")
    static let force: Option = Option(
        .output, "force",
        "Go on where a folder or an import would overwrite someone's work, or a site would lose pages")
}
