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

    /// Writes a page.
    public func write(_ page: Page, to output: inout PageOutput) throws {
        guard options.isStandalone else {
            return try page.render(with: renderer, withContents: options.hasContents, to: &output)
        }
        let frame = HTMLPage(page)
        let renderer = page.prepared(renderer)
        try output.write(frame.opening)
        let parts = frame.parts(in: page.providerContext(renderer.configuration))
        try page.render(parts, with: renderer, withContents: options.hasContents, to: &output)
        try output.write(HTMLPage.closing)
    }
}
