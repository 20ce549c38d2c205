import RichTextModel
import RichTextRender

extension RichTextRenderer<MarkdownTarget> {
    /// The renderer for a page's copy, which leaves out each block, link and picture that the page's `html` doesn't have.
    func limited(to html: String, by omissions: Omissions) -> Self {
        guard omissions != .nowhere else { return self }
        let page = ShownText(html: html)
        var renderer = self
        func keep<Subject>(
            _ slot: WritableKeyPath<Self, any NodeRenderer<Subject, MarkdownTarget>>,
            where isShown: @escaping @Sendable (Subject) -> Bool
        ) {
            renderer.override(slot) { subject, context, next in
                if !omissions.reach(context) || isShown(subject) { next(subject, &context) }
            }
        }
        keep(\.paragraphRenderer) { page.showsAllTexts(in: $0.content) }
        keep(\.headingRenderer) { page.showsAllTexts(in: $0.content) }
        keep(\.listRenderer) { page.showsAnyText(in: $0.content) }
        keep(\.listItemRenderer) { page.showsAnyText(in: $0.content) }
        keep(\.blockquoteRenderer) { page.showsAnyText(in: $0.content) }
        keep(\.tableRenderer) { page.showsAnyText(in: $0.content) }
        keep(\.codeRenderer) { page.shows($0.code) }
        keep(\.imageRenderer) { page.mentions($0.url.withoutQuery) }
        // An inline entry's words exist only once it is rendered.
        keep(\.textRenderer) { page.shows($0.value) }
        renderer.override(\.hyperlinkRenderer) { link, context, next in
            let isShown = !omissions.reach(context) || page.mentions(link.uri.withoutQuery)
            if isShown { next(link, &context) } else { context.render(link.content) }
        }
        return renderer
    }
}

extension Omissions {
    fileprivate func reach(_ context: borrowing RenderContext<MarkdownTarget>) -> Bool {
        self == .anywhere || context.environment.embeds.first?.kind == .entry
    }
}

extension ShownText {
    fileprivate func showsAllTexts(in nodes: [RichTextNode]) -> Bool {
        nodes.every { node in
            if case .text(let text) = node { shows(text.value) } else { showsAllTexts(in: node.content) }
        }
    }

    /// A word or two of a paragraph may be on the page by chance, so only whole paragraphs count.
    fileprivate func showsAnyText(in nodes: [RichTextNode]) -> Bool {
        let withText = nodes.lazy.filter(\.hasWords)
        return withText.isEmpty
            || withText.contains { node in
                node.holdsText || node.isInline ? showsAllTexts(in: [node]) : showsAnyText(in: node.content)
            }
    }
}

extension RichTextNode {
    fileprivate var hasWords: Bool {
        if case .text(let text) = self {
            !text.value.trimmed.isEmpty
        } else {
            content.contains(where: \.hasWords)
        }
    }
}
