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
        let templated = TemplatedPage(standalone: page)
        let inPage = renderer.inPage(of: page.direction(titled: templated.title))
        if page.shared.configuration.omissions != .nowhere || !templates.isEmpty {
            templated.shownText = { shownText(of: page) }
        }
        guard templates.contains(where: { $0.html != nil || $0.markdown != nil }) else {
            // The body isn't put into the template's output, so that a long one is never held whole.
            let frame = templated.frame(by: Look.standalone, with: inPage)
            try output.write(frame.opening)
            try page.render(templated.allPieces, with: inPage, withContents: options.hasContents, to: &output)
            return try output.write(frame.closing)
        }
        let html = templated.written(
            by: templates.compactMap(\.html), as: HTMLScope.self, with: inPage,
            arrangement: templates.arrangement,
            withContents: options.hasContents
        ) {
            let frame = templated.frame(by: Look.standalone, with: inPage)
            let title = templated.heading.map { "<h1>\(HTMLTarget.escape($0))</h1>\n" } ?? ""
            return frame.opening + title + templated.body.text + frame.closing
        }
        output.result.append(templated.result)
        if output.result.failure == nil { try output.write(html) }
    }

    /// What the page shows, found by writing it once more.
    private func shownText(of page: Page) -> ShownText? {
        guard page.purpose != .trial else { return nil }
        var trial = page
        trial.purpose = .trial
        var ignored = PageResult()
        let html = try? PageOutput.collecting(reportingTo: &ignored) { try write(trial, to: &$0) }
        return ShownText(html: html?.string ?? "")
    }
}
