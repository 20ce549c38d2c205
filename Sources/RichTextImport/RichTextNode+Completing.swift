import RichTextModel

// HTML can leave a container empty, or put an item or a cell where it doesn't belong.

extension RichTextNode {

    /// The container with the children that its type needs, or nil if it is a list, table or row with none.
    var completed: RichTextNode? {
        var node = self
        switch self {
        case .list: node.content = Structure.items(content)
        case .table:
            node.content = Structure.rows(content)
            // Markdown needs a header row, so a table without one is written with an empty one.
            if node.content.count > 1, node.content[0].content.every({ $0.isEmptyHeaderCell }) {
                node.content.removeFirst()
            }
        case .tableRow: break
        case .listItem(let item) where item.isChecked != nil:
            return .task(isChecked: item.isChecked == true, content.asBlocks)
        case .blockquote where data[Annotation.callout] == nil:
            node.content = content.asBlocks
            if let alert = node.alert {
                node.content = alert.content
                node.data[Annotation.callout] = alert.data[Annotation.callout]
            }
        default: node.content = content.asBlocks
        }
        return node.content.isEmpty ? nil : node
    }

    /// The callout for a quote that starts with GitHub's `[!NOTE]` or one of its kind.
    private var alert: RichTextNode? {
        guard Structure.isParagraph(content[0]), case .text(var first)? = content[0].content.first,
            first.marks.isEmpty, first.value.hasPrefix("[!"),
            let kind = ["note", "tip", "important", "warning", "caution"].first(where: {
                first.value.lowercased().hasPrefix("[!\($0)]")
            })
        else { return nil }
        var blocks = content
        first.value = String(first.value.dropFirst(kind.count + 3).drop(while: \.isWhitespace))
        blocks[0].content.replaceSubrange(..<1, with: first.value.isEmpty ? [] : [.text(first)])
        return .callout(kind, blocks[0].content.isEmpty ? Array(blocks.dropFirst()) : blocks)
    }

    private var isEmptyHeaderCell: Bool {
        if case .tableCell(let cell) = self {
            cell.isHeader && cell.content == [.paragraph([""])]
        } else {
            false
        }
    }
}

extension [RichTextNode] {
    /// At least one block, with stray items, rows and cells as paragraphs.
    var asBlocks: [RichTextNode] {
        let blocks = every { !$0.isPart } ? self : flatMap { $0.isPart ? Structure.paragraphs(of: $0) : [$0] }
        return blocks.isEmpty ? [.paragraph([""])] : blocks
    }
}

extension Unicode.Scalar {
    /// Chinese and Japanese, with their punctuation.
    var needsNoSpace: Bool {
        isWrittenWithoutSpaces || (0x3000...0x303F).contains(value) || (0xFF01...0xFF60).contains(value)
    }
}
