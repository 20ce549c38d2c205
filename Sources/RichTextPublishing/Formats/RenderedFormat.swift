import RichTextModel
import RichTextRender

/// Writes what a renderer writes, and nothing around it: for the terminal, plain text or a target of your own.
///
///     let format = RenderedFormat(RichTextRenderer<PlainTextTarget>(), suffixes: ["txt"])
public struct RenderedFormat<Target: RenderTarget>: PageFormat {
    /// Renders the rich text.
    public var renderer: RichTextRenderer<Target>
    /// The extensions of its files.
    public var suffixes: [String]
    /// Whether a table of contents comes first.
    public var hasContents: Bool

    /// Creates the format.
    public init(_ renderer: RichTextRenderer<Target>, suffixes: [String], hasContents: Bool = false) {
        self.renderer = renderer
        self.suffixes = suffixes
        self.hasContents = hasContents
    }

    /// One page for all documents where it has a table of contents.
    public var grouping: PageGrouping { hasContents ? .joined : .titled }

    /// Writes a page.
    public func write(_ page: Page, to output: inout PageOutput) throws {
        try page.render(with: renderer, withContents: hasContents, to: &output)
    }
}
