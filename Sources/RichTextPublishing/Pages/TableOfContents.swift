import RichTextModel
import RichTextRender

/// A nested list of links to a page's headings. It is rich text, so every format can write it.
enum TableOfContents {
    /// Puts the list after the page's title, if it has one, and else at the top.
    static func insert(
        _ headings: [OutlineHeading], into pieces: inout [PagePiece], isLinked: Bool, locale: String?
    ) {
        let titleCount = pieces.count(where: \.isTitle)
        let hasTitle = titleCount == 1 && pieces[0].isTitle
        var rest = headings.dropFirst(hasTitle ? 1 : 0).filter { !$0.text.trimmed.isEmpty }[...]
        guard !rest.isEmpty else { return }
        let list = ListNode(isOrdered: false, items(from: &rest, deeperThan: 0, isLinked: isLinked))
        var contents = ClassedView("rt-contents", element: "nav") { RichTextView([.list(list)]) }
        contents.label = "Contents"
        pieces.insert(
            PagePiece(part: DocumentPart(contents.body, locale: locale, owner: nil)), at: hasTitle ? 1 : 0)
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
