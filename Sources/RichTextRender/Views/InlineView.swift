import RichTextModel

/// A description of an entry within a line, with what HTML adds to it. It renders in every format.
///
///     InlineView([.text(price, marks: [.bold])], classes: "price")
public struct InlineView: Sendable {
    /// The inline nodes.
    public var content: [RichTextNode]
    /// The classes of a `span` around the content in HTML, with spaces between them. Without any, there is no `span`.
    public var classes: String
    /// Markup that takes the content's place in HTML. It is written as it is, so escape what you put into it.
    public var html: String?

    /// Creates a view.
    public init(_ content: [RichTextNode], classes: String = "", html: String? = nil) {
        self.content = content
        self.classes = classes
        self.html = html
    }

    var isOnlyContent: Bool { classes.isEmpty && html == nil }
}

struct HTMLInlineView: NodeRenderer {
    func render(_ view: InlineView, in context: inout RenderContext<HTMLTarget>) {
        func renderContent(in context: inout RenderContext<HTMLTarget>) {
            if let html = view.html { context.target.write(raw: html) } else { context.render(view.content) }
        }
        guard !view.classes.isEmpty else { return renderContent(in: &context) }
        context.element("span", ["class": view.classes], renderContent)
    }
}
