extension RichTextNode: ExpressibleByStringInterpolation {
    /// Creates text without marks.
    public init(stringLiteral value: String) { self = .text(TextNode(value)) }

    /// A run of text.
    public static func text(_ value: String, marks: [Mark] = []) -> RichTextNode {
        .text(TextNode(value, marks: marks))
    }

    /// A paragraph of inline nodes.
    public static func paragraph(_ content: [RichTextNode]) -> RichTextNode {
        .paragraph(ParagraphNode(content))
    }

    /// A heading of inline nodes.
    public static func heading(level: Int, _ content: [RichTextNode]) -> RichTextNode {
        .heading(HeadingNode(level: level, content))
    }

    /// A list, given the blocks of each item.
    public static func list(ordered: Bool = false, items: [[RichTextNode]]) -> RichTextNode {
        .list(ListNode(isOrdered: ordered, items.map { .listItem(ListItemNode($0)) }))
    }

    /// A quotation of paragraphs.
    public static func blockquote(_ content: [RichTextNode]) -> RichTextNode {
        .blockquote(BlockquoteNode(content))
    }

    /// A horizontal rule.
    public static var rule: RichTextNode { .horizontalRule(HorizontalRuleNode()) }

    /// A table whose cells each hold one inline node.
    public static func table(header: [RichTextNode] = [], rows: [[RichTextNode]]) -> RichTextNode {
        func row(_ cells: [RichTextNode], isHeader: Bool) -> RichTextNode {
            .tableRow(
                TableRowNode(cells.map { .tableCell(TableCellNode(isHeader: isHeader, [.paragraph([$0])])) }))
        }
        let head = header.isEmpty ? [] : [row(header, isHeader: true)]
        return .table(TableNode(head + rows.map { row($0, isHeader: false) }))
    }

    /// Text that links to an address.
    public static func link(to uri: String, _ content: [RichTextNode]) -> RichTextNode {
        .hyperlink(HyperlinkNode(uri: uri, content))
    }

    /// Text that links to an entry or an asset.
    public static func link(to target: ResourceLink, _ content: [RichTextNode]) -> RichTextNode {
        .resourceHyperlink(ResourceHyperlinkNode(target: target, content))
    }

    /// An entry or an asset as a block of its own.
    public static func embed(_ target: ResourceLink) -> RichTextNode {
        .embeddedBlock(EmbedNode(target: target))
    }

    /// An entry within a line of text.
    public static func inlineEmbed(_ target: ResourceLink) -> RichTextNode {
        .embeddedInline(EmbedNode(target: target))
    }
}
