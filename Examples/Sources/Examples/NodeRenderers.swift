import RichTextModel
import RichTextRender

/// The class for paragraphs, which a request or an enclosing node can set.
enum ParagraphClass: RenderEnvironmentKey {
    static let defaultValue: String = "prose"
}

struct ClassedParagraphs: NodeRenderer {
    func render(_ paragraph: ParagraphNode, in context: inout RenderContext<HTMLTarget>) {
        // The only paragraph of an item or a cell needs no element of its own.
        if context.environment.isOnlyParagraph { return context.render(paragraph.content) }
        context.element("p", ["class": context.environment[ParagraphClass.self]]) {
            $0.render(paragraph.content)
        }
    }
}

/// A renderer with one replaced slot, stacked overrides, and a hook for a mark of its own.
func houseStyle() -> RichTextRenderer<HTMLTarget> {
    var renderer = RichTextRenderer<HTMLTarget>()
    renderer.paragraphRenderer = ClassedParagraphs()

    renderer.override(\.headingRenderer) { heading, context, next in
        guard heading.level == 1 else { return next(heading, &context) }
        let id = context.environment.headingAnchor
        context.element("h1", ["class": "hero", "id": id]) { $0.render(heading.content) }
    }
    renderer.override(\.headingRenderer) { heading, context, next in
        context.element("header") { next(heading, &$0) }
    }

    renderer.override(\.markRenderer) { marked, context, next in
        guard marked.mark.name == "highlight" else { return next(marked, &context) }
        context.element("mark") { $0.renderContent(of: marked) }
    }

    renderer.override(\.blockquoteRenderer) { quote, context, next in
        context.withEnvironment(ParagraphClass.self, "quoted") { next(quote, &$0) }
    }
    return renderer
}
