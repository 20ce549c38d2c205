import RichTextModel

/// The plainer forms of what Contentful's schema doesn't allow where it stands.
enum Conformance {
    static func holdsText(_ node: RichTextNode) -> Bool {
        switch node {
        case .paragraph, .heading: true
        default: false
        }
    }

    static func mayHoldEmbeds(_ node: RichTextNode) -> Bool {
        switch node {
        case .heading, .blockquote, .table: false
        default: true
        }
    }

    /// The warning for a block that must become paragraphs in `parent`, or nil if it may stay.
    static func change(for block: RichTextNode, in parent: RichTextNode) -> String? {
        let place: String
        switch (parent, block) {
        case (_, .paragraph): return nil
        case (.blockquote, _): place = "a quote"
        case (.tableCell, _): place = "a table cell"
        case (.listItem, .table): place = "a list"
        default: return nil
        }
        let name =
            switch block {
            case .heading: "a heading"
            case .list: "a list"
            case .blockquote: "a quote"
            case .horizontalRule: "a rule"
            case .table: "a table"
            default: "a \(block.nodeType)"
            }
        return "rich text can't hold \(name) in \(place), so it becomes paragraphs"
    }

    /// A container with the children that its type needs, or nil if it is a table or a row with none.
    static func completed(_ container: RichTextNode) -> RichTextNode? {
        var node = container
        func wrapped(unless fits: (RichTextNode) -> Bool, in parent: ([RichTextNode]) -> RichTextNode)
            -> [RichTextNode]
        {
            container.content.map { fits($0) ? $0 : parent(nonEmpty(paragraphs(of: $0))) }
        }
        switch container {
        case .list:
            node.content = wrapped(unless: { $0.nodeType == "list-item" }, in: { .listItem(ListItemNode($0)) })
        case .table:
            node.content = wrapped(
                unless: { $0.nodeType == "table-row" },
                in: { .tableRow(TableRowNode([.tableCell(TableCellNode($0))])) })
        case .tableRow:
            node.content = wrapped(
                unless: { $0.nodeType.hasSuffix("-cell") }, in: { .tableCell(TableCellNode($0)) })
        default: node.content = nonEmpty(container.content.flatMap { $0.isPart ? paragraphs(of: $0) : [$0] })
        }
        // Markdown needs a header row, so a table without one is written with an empty one.
        if case .table = node, node.content.count > 1,
            node.content[0].content.allSatisfy({ $0.nodeType == "table-header-cell" && isEmpty($0) })
        {
            node.content.removeFirst()
        }
        return node.content.isEmpty ? nil : node
    }

    private static func isEmpty(_ cell: RichTextNode) -> Bool { cell.content == [.paragraph([""])] }
    private static func nonEmpty(_ blocks: [RichTextNode]) -> [RichTextNode] {
        blocks.isEmpty ? [.paragraph([""])] : blocks
    }

    /// A block as paragraphs: a heading in bold, items after their markers, and a row's cells between bars.
    static func paragraphs(of block: RichTextNode) -> [RichTextNode] {
        switch block {
        case .paragraph: return [block]
        case .heading(let heading): return [.paragraph(heading.content.map(bold))]
        case .horizontalRule: return [.paragraph(["* * *"])]
        case .embeddedBlock(let embed): return [.paragraph([.link(to: embed.target, [.text(embed.target.id)])])]
        case .list(let list):
            return list.content.enumerated().flatMap { index, item in
                var paragraphs = nonEmpty(paragraphs(of: item))
                paragraphs[0].content.insert(.text(list.isOrdered ? "\(index + 1). " : "• "), at: 0)
                return paragraphs
            }
        case .tableRow(let row):
            let cells = row.content.map { Array(paragraphs(of: $0).map(\.content).joined(separator: ["\n"])) }
            return [.paragraph(Array(cells.joined(separator: [" | "])))]
        default: return block.content.flatMap(paragraphs)
        }
    }

    private static func bold(_ node: RichTextNode) -> RichTextNode {
        if case .text(let text) = node {
            return .text(text.value, marks: text.marks.contains(.bold) ? text.marks : [.bold] + text.marks)
        }
        var link = node
        link.content = node.content.map(bold)
        return link
    }
}
