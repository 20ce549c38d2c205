import RichTextModel

// HTML can leave a container empty, or put an item or a cell where it doesn't belong.

extension RichTextNode {
    var holdsText: Bool {
        switch self {
        case .paragraph, .heading: true
        default: false
        }
    }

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
        default: node.content = content.asBlocks
        }
        return node.content.isEmpty ? nil : node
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
