import RichTextModel

/// Writes one kind of node in one format.
///
///     struct LeadParagraphs: NodeRenderer {
///         func render(_ paragraph: ParagraphNode, in context: inout RenderContext<HTMLTarget>) {
///             context.element("p", ["class": "lead"]) { $0.render(paragraph.content) }
///         }
///     }
///     renderer.paragraphRenderer = LeadParagraphs()
///
/// One value serves every render, on any thread. Keep what changes in the context's `state`.
public protocol NodeRenderer<Subject, Target>: Sendable {
    /// The node or view that is rendered.
    associatedtype Subject
    /// The format that is written.
    associatedtype Target: RenderTarget

    /// Writes `node`. Hand its children to `context.render(_:)`, so that every override applies to them.
    ///
    /// An error stops the render, as `context.fail(with:)` does.
    func render(_ node: Subject, in context: inout RenderContext<Target>) throws
}

extension NodeRenderer {
    /// Renders a node, and hands an error to the context.
    @inline(__always)
    func run(_ node: Subject, in context: inout RenderContext<Target>) {
        do { try render(node, in: &context) } catch { context.fail(with: error) }
    }
}

/// A text with one of its marks: the subject of the `markRenderer` slot.
///
/// The marks of a text nest, the first outermost. Call `context.renderContent(of:)` for what is inside.
public struct MarkedText: Sendable {
    /// The text, with all its marks.
    public internal(set) var text: TextNode
    let index: Int

    /// The text's value, which a renderer can change before it passes the text on.
    public var value: String {
        get { text.value }
        set { text.value = newValue }
    }

    /// The mark to apply.
    public var mark: Mark { text.marks[index] }
}
