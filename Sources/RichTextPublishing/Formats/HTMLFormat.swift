import RichTextModel
import RichTextRender

/// Writes HTML: a fragment, or a whole web page with the entry's title, picture and other rich text.
public struct HTMLFormat: PageFormat {
    /// The extensions of HTML files.
    public let suffixes: [String] = ["html", "htm"]
    /// Renders the rich text.
    public var renderer: RichTextRenderer<HTMLTarget>
    /// What is added around it.
    public var options: PageOptions

    /// Creates the format.
    public init(
        renderer: RichTextRenderer<HTMLTarget> = RichTextRenderer(), options: PageOptions = PageOptions()
    ) {
        self.renderer = renderer
        self.options = options
    }

    /// One page for all documents where it is standalone or has anchors.
    public var grouping: PageGrouping { options.grouping(hasAnchors: renderer.configuration.headingAnchors) }

    /// The renderer.
    public var htmlRenderer: RichTextRenderer<HTMLTarget>? { renderer }

    /// Writes a page.
    public func write(_ page: Page, to output: inout PageOutput) throws {
        guard options.isStandalone else {
            return try page.render(with: renderer, withContents: options.hasContents, to: &output)
        }
        let renderer = page.prepared(renderer)
        let templates = page.templates()
        let hasTemplates = templates.contains { $0.html != nil || $0.markdown != nil }
        guard !hasTemplates, !page.shared.configuration.mayHideContent else {
            return try write(page, by: templates, with: renderer, to: &output)
        }
        let content = page.content(.standalone)
        let pieces = content.map(page.pieces) ?? page.pieces
        let opening = Self.opening(of: page, content, firstPiece: pieces.first, renderer.configuration)
        try output.write(opening.html)
        try page.render(
            pieces, with: renderer.inPage(of: opening.direction), withContents: options.hasContents, to: &output
        )
        try output.write(Self.closing)
    }

    private func write(
        _ page: Page, by templates: [TemplateSet.Variants], with renderer: RichTextRenderer<HTMLTarget>,
        to output: inout PageOutput
    ) throws {
        let templated = TemplatedPage(standalone: page)
        templated.shownText = {
            guard page.purpose != .trial else { return nil }
            var trial = page
            trial.purpose = .trial
            var html = ByteBuffer()
            _ = try? PageOutput.writing(
                to: { html.append($0) }, { try write(trial, by: templates, with: renderer, to: &$0) })
            return ShownText(html: html.string)
        }
        let html = templated.written(
            by: templates.compactMap(\.html), as: HTMLScope.self,
            with: renderer.inPage(of: page.direction(titled: templated.title)),
            arrangement: templates.arrangement,
            withContents: options.hasContents
        ) {
            let title = templated.heading.map { "<h1>\(HTMLTarget.escape($0))</h1>\n" } ?? ""
            let opening = Self.opening(
                of: page, templated.content, firstPiece: page.pieces.first, renderer.configuration,
                within: templated.shownText())
            return opening.html + title + templated.body.text + Self.closing
        }
        output.result.append(templated.result)
        if output.result.failure == nil { try output.write(html) }
    }

    private static let closing: String = "</main>\n</body>\n</html>\n"

    private static func opening(
        of page: Page, _ content: PageContent?, firstPiece: PagePiece?, _ configuration: RenderingConfiguration,
        within shown: ShownText? = nil
    ) -> (html: String, direction: TextDirection) {
        let head = content?.facts.head ?? PageFacts.Head()
        let start = content?.opening ?? firstPiece?.part.document ?? RichTextDocument()
        let title = head.title ?? page.title ?? start.headings.first?.text ?? "Untitled"
        let direction = page.dirAttribute(titled: title)
        let summary = content.flatMap {
            Teaser(of: $0, in: page.providerContext(configuration), within: shown).wholeSummary
        }
        let values = [("description", summary), ("robots", head.robots)]
        let meta = values.compactMap { name, value in
            value.map { "<meta name=\"\(name)\" content=\"\(HTMLTarget.escape($0))\">\n" }
        }
        let picture = head.picture.flatMap(page.shared.context(locale: page.locale).resource)?.file?.url
        let preview = picture.map {
            $0.isWebAddress ? "<meta property=\"og:image\" content=\"\(HTMLTarget.escape($0))\">\n" : ""
        }
        let html = """
            <!DOCTYPE html>
            <html lang="\(HTMLTarget.escape(page.locale ?? "und"))" dir="\(direction)">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\(HTMLTarget.escape(title))</title>
            \(meta.joined())\(preview ?? "")<style>
            \(stylesheet)\(HTMLTarget.stylesheet)</style>
            </head>
            <body>
            <main>

            """
        return (html, page.direction(titled: title))
    }
}
