// The nodes that readers make for what Contentful lacks. Each reads well where its annotation is ignored.

extension RichTextNode {
    /// A code block. A single line keeps its newline, which is what makes a paragraph of code a block.
    package static func code(_ code: String, language: String?) -> RichTextNode {
        var lines = code.pieces(separatedBy: "\n")
        if lines.count > 2, lines.last == "" { lines.removeLast() }
        let text = lines.count == 1 ? code + "\n" : lines.joined(separator: "\n")
        var paragraph = ParagraphNode([.text(text, marks: [.code])])
        paragraph.language = language == "" ? nil : language
        return .paragraph(paragraph)
    }

    package static func callout(_ kind: String, label: String? = nil, _ blocks: [RichTextNode]) -> RichTextNode
    {
        .blockquote(BlockquoteNode(callout: kind, label: label, blocks))
    }

    package static func disclosure(title: [RichTextNode], isOpen: Bool, _ blocks: [RichTextNode])
        -> RichTextNode
    {
        let heading = Structure.paragraphs(of: .heading(level: 1, title))
        return .unknown(
            UnknownNode(nodeType: "details", heading + blocks, data: [Annotation.disclosure: JSONValue(isOpen)])
        )
    }

    package static func task(isChecked: Bool, _ blocks: [RichTextNode]) -> RichTextNode {
        var blocks = blocks.first.map(Structure.isParagraph) ?? false ? blocks : [.paragraph([])] + blocks
        blocks[0].content.insert(isChecked ? "☑ " : "☐ ", at: 0)
        var item = ListItemNode(blocks)
        item.isChecked = isChecked
        return .listItem(item)
    }

    /// Whether it is a `Resource.picture` in a line of text, or a link that ends in one.
    package var endsInPicture: Bool {
        target?.resolved?.pictureParts != nil
            || (!Structure.isText(self) && content.last?.endsInPicture ?? false)
    }

    /// The node with the line that it starts on, for findings.
    package func starting(onLine line: Int) -> RichTextNode {
        var node = self
        node.line = line
        return node
    }
}

extension BlockquoteNode {
    package init(callout kind: String, label: String?, _ blocks: [RichTextNode]) {
        let title = RichTextNode.text(label ?? kind.prefix(1).uppercased() + kind.dropFirst(), marks: [.bold])
        self.init([.paragraph([title])] + blocks)
        callout = kind
    }
}

extension ListNode {
    package init(isOrdered: Bool, start: Int, _ items: [RichTextNode] = []) {
        self.init(isOrdered: isOrdered, items)
        if isOrdered { self.start = start }
    }
}

extension ListItemNode {
    /// For a task, whether it is done, and its blocks without the box.
    package var task: (isChecked: Bool, content: [RichTextNode])? {
        guard !data.isEmpty, let isChecked,
            case .text(var text)? = content.first?.content.first,
            text.value.hasPrefix(isChecked ? "☑ " : "☐ ")
        else { return nil }
        var content = content
        text.value.removeFirst(2)
        content[0].content[0] = .text(text)
        return (isChecked, content)
    }
}

extension RichTextNode {
    /// A paragraph in italics for a picture or for code, if there is a text.
    package static func caption(_ text: String?) -> [RichTextNode] {
        text.map { [.paragraph([.text($0, marks: [.italic])])] } ?? []
    }

    /// Whether it is a paragraph or a heading.
    package var holdsText: Bool {
        switch self {
        case .paragraph, .heading: true
        default: false
        }
    }

    package var isTopHeading: Bool {
        if case .heading(let heading) = self { heading.level == 1 } else { false }
    }
}

extension [RichTextNode] {
    /// The inline nodes of these blocks, with a space between one paragraph and the next.
    package var asOneLine: [RichTextNode] {
        Array(flatMap(Structure.paragraphs).map(\.content).joined(separator: [" "]))
    }
}
