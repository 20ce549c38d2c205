import RichTextModel

/// Renders documents in one format, with a replaceable `NodeRenderer` for each kind of node.
///
///     var renderer = RichTextRenderer<HTMLTarget>()
///     renderer.override(\.headingRenderer) { heading, context, next in
///         guard heading.level == 1 else { return next(heading, &context) }
///         context.element("h1", ["class": "hero"]) { $0.render(heading.content) }
///     }
///     let html = try renderer.render(document).get()
///
/// Rendering changes nothing in a renderer, so any number of tasks can share one.
public struct RichTextRenderer<Target: RenderTarget>: Sendable {
    /// What all formats have in common: providers, policies and limits.
    public var configuration: RenderingConfiguration
    /// The format with its options.
    public var target: Target

    // MARK: Nodes

    /// Renders the whole document. To render its blocks, call `context.renderContent(of:)`.
    public var documentRenderer: any NodeRenderer<RichTextDocument, Target> = NeutralDocument()
    /// Renders a paragraph that is not a code block.
    public var paragraphRenderer: any NodeRenderer<ParagraphNode, Target> = NeutralParagraph()
    /// Renders a heading of any level.
    public var headingRenderer: any NodeRenderer<HeadingNode, Target> = NeutralHeading()
    /// Renders an ordered or an unordered list.
    public var listRenderer: any NodeRenderer<ListNode, Target> = Children { $0.content }
    /// Renders an item. `environment.list` tells its place.
    public var listItemRenderer: any NodeRenderer<ListItemNode, Target> = Children { $0.content }
    /// Renders a quotation.
    public var blockquoteRenderer: any NodeRenderer<BlockquoteNode, Target> = Children { $0.content }
    /// Renders a rule.
    public var horizontalRuleRenderer: any NodeRenderer<HorizontalRuleNode, Target> = Children { _ in [] }
    /// Renders a table.
    public var tableRenderer: any NodeRenderer<TableNode, Target> = Children { $0.content }
    /// Renders a row.
    public var tableRowRenderer: any NodeRenderer<TableRowNode, Target> = Children { $0.content }
    /// Renders a cell or a header cell.
    public var tableCellRenderer: any NodeRenderer<TableCellNode, Target> = Children { $0.content }
    /// Renders a link to an address. Pass the address through `context.address(_:)` before you write it.
    public var hyperlinkRenderer: any NodeRenderer<HyperlinkNode, Target> = Children { $0.content }
    /// Renders a link to an entry or an asset. The default asks the `InlineProvider` for its address.
    public var resourceHyperlinkRenderer: any NodeRenderer<ResourceHyperlinkNode, Target> =
        ResourceHyperlinkRenderer()
    /// Renders a block embed. The default asks the `ViewProvider`.
    public var embeddedBlockRenderer: any NodeRenderer<EmbedNode, Target> = EmbeddedBlockRenderer()
    /// Renders an inline embed. The default asks the `InlineProvider`.
    public var embeddedInlineRenderer: any NodeRenderer<EmbedNode, Target> = EmbeddedInlineRenderer()
    /// Renders the value of a text, inside its marks.
    public var textRenderer: any NodeRenderer<TextNode, Target> = NeutralText()
    /// Renders one mark of a text.
    public var markRenderer: any NodeRenderer<MarkedText, Target> = NeutralMark()
    /// Renders a node that the schema doesn't have. The default keeps its text and warns.
    public var unknownRenderer: any NodeRenderer<UnknownNode, Target> = NeutralUnknown()

    // MARK: Views

    /// Renders a code block: a `CodeView`, or a paragraph of several lines that is all marked as code.
    public var codeRenderer: any NodeRenderer<CodeView, Target> = NeutralCode()
    /// Renders a `TextView`.
    public var textViewRenderer: any NodeRenderer<TextView, Target> = Children {
        [.paragraph($0.markedContent)]
    }
    /// Renders an `ImageView`.
    public var imageRenderer: any NodeRenderer<ImageView, Target> = Children {
        [.paragraph([.link(to: $0.url, [.text($0.label)])])]
    }
    /// Renders a `MediaView`.
    public var mediaRenderer: any NodeRenderer<MediaView, Target> = Subviews { $0.link }
    /// Renders a `CardView`.
    public var cardRenderer: any NodeRenderer<CardView, Target> = Subviews { $0.content }
    /// Renders a `VerticalStack`.
    public var verticalStackRenderer: any NodeRenderer<VerticalStack, Target> = Subviews { $0.content }
    /// Renders a `HorizontalStack`.
    public var horizontalStackRenderer: any NodeRenderer<HorizontalStack, Target> = Subviews { $0.stacked }
    /// Renders a `DisclosureView`.
    public var disclosureRenderer: any NodeRenderer<DisclosureView, Target> = Subviews { $0.opened }
    /// Renders a view that text should flow around.
    public var floatRenderer: any NodeRenderer<FloatingView, Target> = Subviews { $0.content }
    /// Renders a `RawView`.
    public var rawRenderer: any NodeRenderer<RawView, Target> = Subviews { $0.fallback }
    /// Renders a `TerminalView`. Other formats show its `body`.
    public var terminalViewRenderer: any NodeRenderer<any TerminalView, Target> = Subviews {
        ViewGroup(bodyOf: $0)
    }

    package var classedRenderer: any NodeRenderer<ClassedView, Target> = Subviews { $0.content }
    var inlineViewRenderer: any NodeRenderer<InlineView, Target> = Children { $0.content }

    /// Whether a pipeline has added its providers and templates already.
    package var isPreparedForPages: Bool = false

    package private(set) var isOverridden: Bool = false

    /// Creates a renderer with the format's own node renderers.
    public init(configuration: RenderingConfiguration = RenderingConfiguration(), target: Target = Target()) {
        self.configuration = configuration
        self.target = target
        Target.installRenderers(in: &self)
        isOverridden = false
    }

    /// Wraps the renderer in a slot. `body` can write the node itself, or hand it or another to `next`.
    ///
    /// Overrides stack, the latest outermost. They apply at every depth, also in cells and in the rich text
    /// of embedded entries. An error stops the render.
    public mutating func override<Subject>(
        _ slot: WritableKeyPath<Self, any NodeRenderer<Subject, Target>>,
        with body:
            @escaping @Sendable (
                _ node: Subject, _ context: inout RenderContext<Target>,
                _ next: (Subject, inout RenderContext<Target>) -> Void
            ) throws -> Void
    ) {
        isOverridden = true
        self[keyPath: slot] = Override(wrapped: self[keyPath: slot], body: body)
    }
}

private struct Override<Subject, Target: RenderTarget>: NodeRenderer {
    let wrapped: any NodeRenderer<Subject, Target>
    let body:
        @Sendable (Subject, inout RenderContext<Target>, (Subject, inout RenderContext<Target>) -> Void) throws
            -> Void

    func render(_ node: Subject, in context: inout RenderContext<Target>) throws {
        try body(node, &context) { wrapped.run($0, in: &$1) }
    }
}
