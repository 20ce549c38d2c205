import RichTextImages
import RichTextModel
import RichTextPublishing
import RichTextRender

/// Points links at a site's new host, and says which it changed.
struct MoveHost: DocumentTransform {
    let old: String
    let new: String

    func apply(to document: inout RichTextDocument, in context: inout TransformContext) {
        document = document.rewritten { node in
            guard case .hyperlink(var link) = node, link.uri.hasPrefix(old) else { return [node] }
            context.report(Finding(Finding.Rule("moved-link"), "\(link.uri) has moved", severity: .note))
            link.uri = new + link.uri.dropFirst(old.count)
            return [.hyperlink(link)]
        }
    }
}

/// A plain-text email, with the entry's title as its subject.
struct EmailFormat: PageFormat {
    let suffixes: [String] = ["eml"]
    let grouping: PageGrouping = .standalone
    let renderer: RichTextRenderer<TerminalTarget> = RichTextRenderer(target: TerminalTarget(width: 72))

    func write(_ page: Page, to output: inout PageOutput) throws {
        let subject = (page.title ?? "Untitled").filter { !$0.isNewline }
        try output.write("Subject: \(subject)\nContent-Type: text/plain; charset=utf-8\n\n")
        try page.render(with: renderer, to: &output)
    }
}

func emailPipeline() -> Pipeline {
    var pipeline = Pipeline(format: EmailFormat())
    pipeline.sourceFormats.append(CSVReader())
    pipeline.transforms = [MoveHost(old: "https://old.example.com/", new: "https://example.com/")]
    return pipeline
}

/// Makes the page that `richtext --config FILE --standalone --to html --entry ID` makes.
struct PageService: Sendable {
    private let pipeline: Pipeline
    private let source: RichTextSource

    init(configuration: [UInt8], export: [UInt8]) throws {
        pipeline = Pipeline(
            format: HTMLFormat(options: PageOptions(isStandalone: true)),
            configuration: try ProjectConfiguration(json: JSONValue(json: configuration)))
        source = try pipeline.read([SourceInput(bytes: export)])
    }

    func page(entry: String, locale: String?) throws -> [UInt8] {
        var pipeline = pipeline
        var body: [UInt8] = []
        pipeline.selection = DocumentSelection(entry: entry, locale: locale)
        try pipeline.write(source, to: &body)
        return body
    }
}

func publish(_ source: RichTextSource, upload: (String, [UInt8]) throws -> Void) throws -> [Finding] {
    var options = Folder.Options()
    options.name = "${locale}/${slug}"
    let pipeline = Pipeline(format: MarkdownFormat(options: PageOptions(isStandalone: true)))
    return try Folder(of: source, pipeline: pipeline, options: options).forEachFile(upload)
}

func pictureRenderer(assetFolder: String) -> RichTextRenderer<TerminalTarget> {
    var renderer = RichTextRenderer(target: TerminalTarget(width: 80, colors: .trueColor))
    PictureLibrary(style: PictureStyle(.blocks), columns: 80, assetFolder: assetFolder).install(in: &renderer)
    return renderer
}
