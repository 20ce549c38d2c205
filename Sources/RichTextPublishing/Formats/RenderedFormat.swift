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
    /// Whether the configuration's templates for pages write the page: `.txt` ones for plain text, and else `.md` ones.
    public var isStandalone: Bool = false

    /// Creates the format.
    public init(_ renderer: RichTextRenderer<Target>, suffixes: [String], hasContents: Bool = false) {
        self.renderer = renderer
        self.suffixes = suffixes
        self.hasContents = hasContents
    }

    /// One page for all documents where it is standalone or has a table of contents.
    public var grouping: PageGrouping {
        if isStandalone { return .standalone }
        return hasContents ? .joined : .titled
    }

    /// Whole pages. The terminal is for the team, so it gets drafts too, and marks them.
    public var input: PageInput { .pages.forTeam(Target.self == TerminalTarget.self) }

    /// Writes a page.
    public func write(_ page: Page, to output: inout PageOutput) throws {
        let templates = isStandalone ? page.templates() : []
        let plain = suffixes.contains("txt") ? templates.compactMap(\.text) : []
        let arrangement = plain.isEmpty ? templates.compactMap(\.markdown).first : nil
        guard !plain.isEmpty || arrangement != nil else {
            return try page.render(with: renderer, withContents: hasContents, to: &output)
        }
        let templated = TemplatedPage(standalone: page)
        let text = templated.written(
            by: plain, as: RenderScope<Target>.self, with: page.prepared(renderer), arrangement: arrangement,
            withContents: hasContents)
        output.result.append(templated.result)
        if output.result.failure == nil { try output.write(text) }
    }
}
