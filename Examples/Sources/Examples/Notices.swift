import RichTextRender

struct Notice: Decodable {
    let title: String
}

/// A node type of one's own, whose `data` has a title.
struct Notices: NodeRenderer {
    func render(_ node: UnknownNode, in context: inout RenderContext<HTMLTarget>) throws {
        guard node.nodeType == "notice" else { return context.render(node.content) }
        let notice = try node.decodeData(as: Notice.self, in: context)
        context.render(view: DisclosureView(notice.title) { RichTextView(node.content) })
    }
}

func noticeRenderer() -> RichTextRenderer<HTMLTarget> {
    var renderer = RichTextRenderer<HTMLTarget>()
    renderer.unknownRenderer = Notices()
    renderer.override(\.markRenderer) { marked, context, next in
        guard marked.mark.name == "highlight" else { return next(marked, &context) }
        context.element("mark") { $0.renderContent(of: marked) }
    }
    return renderer
}
