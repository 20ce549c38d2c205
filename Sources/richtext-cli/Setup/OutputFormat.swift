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
    }

    /// The output formats.
    static let all: [OutputFormat] = [terminal, html, markdown, text, json]
    static let options: [Option] = [.standalone, .toc, .headingIDs, .highlight, .linkTarget, .linkRel, .flavor]

    let name: String
    /// The extensions that choose the format, the usual one first.
    let suffixes: [String]
    let make: @Sendable (Context) -> any PageFormat

    static let terminal: OutputFormat = OutputFormat(name: "terminal", suffixes: ["ansi"]) {
        RenderedFormat(
            $0.terminal?.renderer ?? RichTextRenderer(), suffixes: $0.suffixes,
            hasContents: $0.arguments.has(.toc))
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
        return MarkdownFormat(renderer: renderer, options: pageOptions(context.arguments))
    }

    static let text: OutputFormat = OutputFormat(name: "text", suffixes: ["txt", "text"]) {
        RenderedFormat(
            RichTextRenderer<PlainTextTarget>(configuration: $0.rendering), suffixes: $0.suffixes,
            hasContents: $0.arguments.has(.toc))
    }

    static let json: OutputFormat = OutputFormat(name: "json", suffixes: JSONFormat().suffixes) { _ in
        JSONFormat()
    }

    private static func pageOptions(_ arguments: Arguments) -> PageOptions {
        PageOptions(isStandalone: arguments.has(.standalone), hasContents: arguments.has(.toc))
    }
}

extension Option {
    fileprivate static let standalone: Option = Option(
        .markup, "standalone", "A whole HTML page, or Markdown with front matter")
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
