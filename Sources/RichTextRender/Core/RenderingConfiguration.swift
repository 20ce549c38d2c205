import RichTextModel

/// The settings that all formats share. Those of one format are properties of its target.
public struct RenderingConfiguration: Sendable {
    /// Gives the views for block embeds.
    public var viewProvider: (any ViewProvider)?
    /// Gives the nodes for inline embeds, and the addresses of entries and assets.
    public var inlineProvider: (any InlineProvider)?
    /// The schemes, in lower case, that may be linked. Relative addresses always may.
    public var allowedSchemes: Set<String> = ["http", "https", "mailto", "tel"]
    /// Which views float, in HTML and in the terminal.
    public var floats: FloatPolicy = .automatic
    /// Whether headings get anchors, which HTML writes as `id`.
    public var headingAnchors: Bool = false
    /// Whether renderers get the nodes exactly as they were written.
    ///
    /// By default, empty paragraphs at the end are dropped, paragraphs of code become code blocks, and
    /// misplaced nodes get the parents that they lack.
    public var rendersAsWritten: Bool = false
    /// Whether runs of spaces stay visible in HTML and Markdown, by way of no-break spaces.
    public var keepsSpaces: Bool = false
    /// Whether to remove the invisible characters that Contentful's live preview adds to texts and fields.
    public var stripsSourceMaps: Bool = false
    /// Colours code blocks in HTML and in the terminal, as `BuiltInHighlighter` does.
    public var highlighter: (any SyntaxHighlighter)?
    /// The bounds on depth, tables and embeds.
    public var limits: Limits = Limits()

    package var pageRules: PageRules = PageRules()
    /// The slots that templates or callbacks have filled.
    package var filledSlots: Set<Slot> = []
    /// Whether the first mark is the innermost, and empty texts have marks too, as in Contentful's own renderer.
    var marksAsContentful: Bool = false

    /// Creates the default configuration.
    public init() {}
}

/// Which of the views that allow it get text flowing around them.
public enum FloatPolicy: Sendable, Hashable {
    /// Those that name a side, and narrow ones that have enough text after them.
    case automatic
    /// All of them, on one side.
    case always(Placement.Side)
    /// None.
    case never
}
