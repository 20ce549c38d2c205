import RichTextModel
import RichTextRender

/// A nested list of links to a page's headings. It is rich text, so every format can write it.
enum TableOfContents {
    /// Puts the list after the page's title, if it has one, and else at the top.
    static func insert<Target>(
        _ headings: [OutlineHeading], into parts: inout [Page.Part], renderer: inout RichTextRenderer<Target>
    ) {
        var hasTitle = false
        if case .added(let blocks)? = parts.first, case .heading? = blocks.first {
            hasTitle = headings.count { $0.level == 1 } == 1 || parts.count == 2
        }
        var rest = headings.dropFirst(hasTitle ? 1 : 0).filter { !$0.text.trimmed.isEmpty }[...]
        guard !rest.isEmpty else { return }
        let isLinked = Target.self == HTMLTarget.self || Target.self == MarkdownTarget.self
        let contents = ListNode(
            isOrdered: false, items(from: &rest, deeperThan: 0, isLinked: isLinked), data: ["contents": true])
        parts.insert(.added([.list(contents)]), at: hasTitle ? 1 : 0)

        guard var html = renderer as? RichTextRenderer<HTMLTarget> else { return }
        html.override(\.listRenderer) { list, context, next in
            guard list.data == contents.data else { return next(list, &context) }
            context.element("nav", ["class": "rt-contents", "aria-label": "Contents"]) { next(list, &$0) }
        }
        renderer = html as? RichTextRenderer<Target> ?? renderer
    }

    private static func items(
        from headings: inout ArraySlice<OutlineHeading>, deeperThan level: Int, isLinked: Bool
    ) -> [RichTextNode] {
        var items: [RichTextNode] = []
        while let heading = headings.first, heading.level > level {
            headings.removeFirst()
            let words = RichTextNode.text(heading.text.lines.joined(separator: " ").trimmed)
            let children = self.items(from: &headings, deeperThan: heading.level, isLinked: isLinked)
            var blocks: [RichTextNode] = [
                .paragraph([isLinked ? .link(to: "#" + heading.anchor, [words]) : words])
            ]
            if !children.isEmpty { blocks.append(.list(ListNode(isOrdered: false, children))) }
            items.append(.listItem(ListItemNode(blocks)))
        }
        return items
    }
}
