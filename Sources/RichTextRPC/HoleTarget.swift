import RichTextModel
import RichTextPublishing
import RichTextRender

/// A format that a client can fill holes in.
protocol HoleTarget: RenderTarget {
    static func write(token: String, for node: SlotNode, in context: inout RenderContext<Self>)

    /// What `body` writes, in place of its being written.
    static func capture(
        isInline: Bool, in context: inout RenderContext<Self>, _ body: (inout RenderContext<Self>) -> Void
    ) -> String

    static func renderContent(
        of node: SlotNode, in context: inout RenderContext<Self>, next: RichTextRenderer<Self>.Next)
}

extension HoleTarget {
    static func capture(
        isInline: Bool, in context: inout RenderContext<Self>, _ body: (inout RenderContext<Self>) -> Void
    ) -> String {
        context.capture(body)
    }

    /// Outside HTML, there are no items or rows apart from their list or table.
    static func renderContent(
        of node: SlotNode, in context: inout RenderContext<Self>, next: RichTextRenderer<Self>.Next
    ) {
        if node.slot == .list || node.slot == .table {
            next(node, &context)
        } else {
            context.renderContent(of: node)
        }
    }
}

extension HTMLTarget: HoleTarget {
    static func write(token: String, for node: SlotNode, in context: inout RenderContext<HTMLTarget>) {
        let isOnOwnLines = context.isOnOwnLines(node)
        if isOnOwnLines { context.target.endLine() }
        context.target.write(raw: "<!--\(token)-->")
        if isOnOwnLines { context.target.endLine() }
    }

    static func renderContent(
        of node: SlotNode, in context: inout RenderContext<HTMLTarget>, next: RichTextRenderer<HTMLTarget>.Next
    ) {
        context.renderHTMLContent(of: node)
    }
}

extension MarkdownTarget: HoleTarget {
    static func write(token: String, for node: SlotNode, in context: inout RenderContext<MarkdownTarget>) {
        context.target.forgetColumnWidths()
        context.write(markup: token, inPlaceOf: node)
    }

    static func capture(
        isInline: Bool, in context: inout RenderContext<MarkdownTarget>,
        _ body: (inout RenderContext<MarkdownTarget>) -> Void
    ) -> String {
        context.captureInPlace(isInline: isInline, body)
    }
}

extension PlainTextTarget: HoleTarget {
    static func write(token: String, for node: SlotNode, in context: inout RenderContext<PlainTextTarget>) {
        if !node.slot.isInline { context.target.endLine() }
        context.write(token)
        // Capturing has dropped the line break at the end of the content.
        if !node.slot.isInline || context.words(of: node).hasSuffix("\n") { context.target.endLine() }
    }
}
