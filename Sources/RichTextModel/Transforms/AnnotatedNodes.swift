// The nodes that readers make for what Contentful lacks. Each reads well where its annotation is ignored.

extension RichTextNode {
    /// A code block. A single line keeps its newline, which is what makes a paragraph of code a block.
    package static func code(_ code: String, language: String?) -> RichTextNode {
        var lines = code.pieces(separatedBy: "\n")
        if lines.count > 2, lines.last == "" { lines.removeLast() }
        let data: JSONObject =
            language.flatMap { $0.isEmpty ? nil : [Annotation.language: JSONValue($0)] } ?? [:]
        return .paragraph(
            ParagraphNode(
                [.text(lines.count == 1 ? code + "\n" : lines.joined(separator: "\n"), marks: [.code])],
                data: data))
    }

    package static func callout(_ kind: String, label: String? = nil, _ blocks: [RichTextNode]) -> RichTextNode
    {
        let title = RichTextNode.text(label ?? kind.prefix(1).uppercased() + kind.dropFirst(), marks: [.bold])
        return .blockquote(
            BlockquoteNode([.paragraph([title])] + blocks, data: [Annotation.callout: JSONValue(kind)]))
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
        return .listItem(ListItemNode(blocks, data: [Annotation.checked: JSONValue(isChecked)]))
    }

    /// Whether it is a `Resource.picture` in a line of text, or a link that ends in one.
    package var endsInPicture: Bool {
        target?.resolved?.pictureParts != nil
            || (!Structure.isText(self) && content.last?.endsInPicture ?? false)
    }

    /// The node with the line that it starts on, for findings.
    package func starting(onLine line: Int) -> RichTextNode {
        var node = self
        node.data[Annotation.line] = JSONValue(line)
        return node
    }
}

extension ListItemNode {
    /// For a task, whether it is done, and its blocks without the box.
    package var task: (isChecked: Bool, content: [RichTextNode])? {
        guard !data.isEmpty, let isChecked = data[Annotation.checked]?.bool,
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

extension TableNode {
    /// `left`, `center` or `right` for each column. It is empty where the source didn't say.
    package var alignments: [String] {
        guard !data.isEmpty, let names = data[Annotation.alignments]?.array else { return [] }
        return names.map { name in ["center", "right"].first { $0 == name.string } ?? "left" }
    }

    /// The table with its columns' alignments on its cells, since a cell's renderer doesn't know its column.
    package var withAlignedCells: TableNode {
        var table = self
        for (column, alignment) in alignments.enumerated() where alignment != "left" {
            for row in table.content.indices where column < table.content[row].content.count {
                table.content[row].content[column].data[Annotation.alignments] = JSONValue(alignment)
            }
        }
        return table
    }
}

extension TableCellNode {
    /// Where a cell's text stands, if not at its start.
    package enum Alignment: String {
        case center, right
    }

    /// Only the cells of `withAlignedCells` have one.
    package var alignment: Alignment? {
        data.isEmpty ? nil : data[Annotation.alignments]?.string.flatMap(Alignment.init)
    }
}

extension BlockquoteNode {
    /// The kind of callout that the quote is, reduced to letters and digits.
    package var callout: String? {
        guard !data.isEmpty, !content.isEmpty, let kind = data[Annotation.callout]?.string, !kind.isEmpty,
            kind.utf8.allSatisfy(\.isAlphanumeric)
        else { return nil }
        return kind.lowercased()
    }
}
