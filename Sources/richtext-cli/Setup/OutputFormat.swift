import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem

/// One of the formats that `--to` names, and how the options set it up.
struct OutputFormat: Sendable {
    /// What a format is made from.
    struct Context {
        let arguments: Arguments
        let rendering: RenderingConfiguration
        let terminal: TerminalSetup?
        let suffixes: [String]
        let templates: Templates?

        /// `--standalone` changes nothing in the terminal and in plain text, unless there is a template for pages.
        func format<Target>(_ renderer: RichTextRenderer<Target>, isText: Bool) -> any PageFormat {
            var format = RenderedFormat(renderer, suffixes: suffixes, hasContents: arguments.has(.toc))
            format.isStandalone = arguments.has(.standalone) && templates?.hasPages(isText: isText) ?? false
            return format
        }
    }

    /// The output formats.
    static let all: [OutputFormat] = [terminal, html, markdown, text, json, hast]
    static let options: [Option] = [.standalone, .toc, .headingIDs, .highlight, .linkTarget, .linkRel, .flavor]

    let name: String
    /// The extensions that choose the format, the usual one first.
    let suffixes: [String]
    let make: @Sendable (Context) -> any PageFormat

    static let terminal: OutputFormat = OutputFormat(name: "terminal", suffixes: ["ansi"]) {
        $0.format($0.terminal?.renderer ?? RichTextRenderer(), isText: false)
    }

    static let html: OutputFormat = OutputFormat(name: "html", suffixes: ["html", "htm"]) { context in
        let arguments = context.arguments
        var renderer: RichTextRenderer<HTMLTarget> =
            arguments[.flavor] == "contentful"
            ? .contentfulFlavor(configuration: context.rendering)
            : RichTextRenderer(configuration: context.rendering)
        if arguments.has(.headingIDs) { renderer.configuration.headingAnchors = true }
        if arguments.has(.highlight) { renderer.configuration.highlighter = BuiltInHighlighter() }
        renderer.target.externalLinkTarget = arguments[.linkTarget]
        renderer.target.externalLinkRel =
            arguments[.linkRel] ?? (arguments[.linkTarget] == "_blank" ? "noopener" : nil)
        return HTMLFormat(renderer: renderer, options: pageOptions(arguments))
    }

    static let markdown: OutputFormat = OutputFormat(name: "markdown", suffixes: ["md", "markdown", "mdx"]) {
        context in
        if context.arguments.isLossless {
            return LosslessFormat(isStandalone: context.arguments.has(.standalone))
        }
        var renderer = RichTextRenderer<MarkdownTarget>(configuration: context.rendering)
        renderer.configuration.headingAnchors = context.arguments.has(.headingIDs)
        renderer.target.isForGenerator = context.arguments.outputFile != nil && !context.arguments.has(.jsonl)
        return MarkdownFormat(renderer: renderer, options: pageOptions(context.arguments))
    }

    static let text: OutputFormat = OutputFormat(name: "text", suffixes: ["txt", "text"]) {
        $0.format(RichTextRenderer<PlainTextTarget>(configuration: $0.rendering), isText: true)
    }

    static let json: OutputFormat = OutputFormat(name: "json", suffixes: JSONFormat().suffixes) { _ in
        JSONFormat()
    }

    static let hast: OutputFormat = OutputFormat(name: "hast", suffixes: HastFormat.suffixes) {
        HastFormat(html: html.make($0))
    }

    /// The same format in passages of at most `length` characters.
    func chunks(of length: Int, _ arguments: Arguments, _ rendering: RenderingConfiguration) throws(UsageError)
        -> any PageFormat
    {
        guard !arguments.has(.outDir), !arguments.isLossless else {
            throw UsageError("--chunks can't be combined with --out-dir or --flavor lossless")
        }
        switch name {
        case "markdown":
            return ChunkFormat(RichTextRenderer<MarkdownTarget>(configuration: rendering), length: length)
        case "text":
            return ChunkFormat(RichTextRenderer<PlainTextTarget>(configuration: rendering), length: length)
        default: throw UsageError("--chunks goes with --to text or --to markdown")
        }
    }

    private static func pageOptions(_ arguments: Arguments) -> PageOptions {
        PageOptions(isStandalone: arguments.has(.standalone), hasContents: arguments.has(.toc))
    }
}

extension Option {
    fileprivate static let standalone: Option = Option(
        .markup, "standalone",
        "A whole HTML page, Markdown with front matter, or what a template for pages writes")
    fileprivate static let toc: Option = Option(.markup, "toc", "Add a table of contents")
    fileprivate static let headingIDs: Option = Option(
        .markup, "heading-ids", "Give headings the anchors that GitHub would")
    fileprivate static let highlight: Option = Option(
        .markup, "highlight", "Syntax colours in HTML, as classes")
    fileprivate static let linkTarget: Option = Option(
        .markup, "link-target", value: .text("NAME", suggestions: ["_blank"]),
        "The target of external links in HTML")
    fileprivate static let linkRel: Option = Option(
        .markup, "link-rel", value: .text("WORDS", suggestions: ["noopener", "nofollow"]),
        "The rel of external links in HTML")
    static let flavor: Option = Option(
        .markup, "flavor", value: .choice(["contentful", "lossless"]),
        "contentful is HTML exactly as Contentful's JavaScript renderer writes it. lossless is Markdown, written or read, that comes back as the same rich text"
    )
}

extension Arguments {
    var isLossless: Bool { self[.flavor] == "lossless" }
}
