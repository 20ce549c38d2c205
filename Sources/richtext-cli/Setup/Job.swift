import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

/// A call with its settings read: what every command starts from.
struct Job {
    let invocation: Invocation
    let reporter: Reporter
    let limits: Limits = Limits()
    /// The inputs that are read in place, and must be unchanged at the end.
    let mappedFiles: Monitor<[MappedFile]> = Monitor([])
    private(set) var configuration: ProjectConfiguration = ProjectConfiguration()
    private(set) var theme: Theme = .default

    init(_ invocation: Invocation, reporter: Reporter) throws {
        self.invocation = invocation
        self.reporter = reporter
        if let path = invocation.configurationFile {
            configuration = try Self.settings(in: path, ProjectConfiguration.init)
        }
        theme = try invocation.theme.map(Self.theme) ?? configuration.theme ?? .default
        if let folder = invocation.assetFolder, FileStatus(path: folder)?.isFolder != true {
            throw Failure("--assets: there is no folder \(folder)")
        }
    }

    private static func theme(named name: String) throws -> Theme {
        if let theme = Theme.named(name) { return theme }
        guard FileStatus(path: name) != nil else {
            let names = Theme.builtIn.map(\.key).joined(separator: ", ")
            throw UsageError("--theme takes \(names) or a file, and not \"\(name)\"")
        }
        return try settings(in: name, Theme.init)
    }

    private static func settings<Settings>(in path: String, _ read: (JSONValue) throws -> Settings) throws
        -> Settings
    {
        let bytes = try File.contents(of: path, limit: 16 << 20)
        do { return try read(JSONValue(json: bytes.array)) } catch { throw Failure("\(path): \(error)") }
    }

    /// Every file that the job reads, with `-` for standard input.
    var inputPaths: [String] {
        let themeFile = invocation.theme.flatMap { Theme.named($0) == nil ? $0 : nil }
        return invocation.files + invocation.linkedFiles
            + [invocation.configurationFile, themeFile].compactMap(\.self)
    }

    var inputStatuses: [FileStatus?] { inputPaths.map { $0 == "-" ? File.input.status : FileStatus(path: $0) } }

    /// The files that no output may replace.
    var protectedFiles: Set<FileStatus.Identity> {
        Set(inputStatuses.compactMap { $0?.isRegular == true ? $0?.identity : nil })
    }

    /// The documents that the options choose, with their titles.
    func documents(in source: RichTextSource) throws(DocumentSelection.NoMatch) -> [SourceDocument] {
        var selection = invocation.selection
        if invocation.command == .list || invocation.command == .validate {
            (selection.includesLinked, selection.includesAllLocales) = (true, true)
        }
        return configuration.settingTitles(of: try selection.documents(in: source))
    }

    func isMarkdown(_ path: String) -> Bool {
        invocation.inputFormat ?? Invocation.Format(file: path) == .markdown
    }

    var renderingConfiguration: RenderingConfiguration {
        var rendering = RenderingConfiguration()
        rendering.floats = invocation.floats
        rendering.headingAnchors = invocation.hasHeadingIDs || invocation.hasContents
        rendering.allowedSchemes.formUnion(invocation.allowedSchemes)
        if configuration.describesContentTypes {
            var provider = ConfiguredProvider(configuration, allowedSchemes: rendering.allowedSchemes)
            provider.markup =
                invocation.format == .html ? .html : invocation.format == .markdown ? .markdown : nil
            (rendering.viewProvider, rendering.inlineProvider) = (provider, provider)
        }
        return rendering
    }

    func pageWriter(_ rendering: RenderingConfiguration, terminal: TerminalSetup?) -> PageWriter {
        var writer = PageWriter(format: format(rendering, terminal: terminal))
        writer.isStandalone = invocation.isStandalone
        writer.hasContents = invocation.hasContents
        return writer
    }

    private func format(_ rendering: RenderingConfiguration, terminal: TerminalSetup?) -> PageWriter.Format {
        switch invocation.format {
        case .terminal: return .terminal((terminal ?? TerminalSetup(self)).renderer(rendering))
        case .markdown: return .markdown(RichTextRenderer(configuration: rendering))
        case .text: return .text(RichTextRenderer(configuration: rendering))
        case .json: return .json
        case .html:
            var renderer =
                invocation.isContentfulFlavor
                ? RichTextRenderer.contentfulFlavor(configuration: rendering)
                : RichTextRenderer<HTMLTarget>(configuration: rendering)
            renderer.target.externalLinkTarget = invocation.linkTarget
            renderer.target.externalLinkRel =
                invocation.linkRel ?? (invocation.linkTarget == "_blank" ? "noopener" : nil)
            return .html(renderer)
        }
    }
}
