/// One node of a rich text document.
///
/// Node types that differ in one property share a case: the six headings, the two lists, the two cells,
/// and the links and embeds for entries, assets and resources in other spaces.
public enum RichTextNode: Sendable, Hashable {
    case text(TextNode)
    case paragraph(ParagraphNode)
    case heading(HeadingNode)
    case list(ListNode)
    case listItem(ListItemNode)
    case blockquote(BlockquoteNode)
    case horizontalRule(HorizontalRuleNode)
    case table(TableNode)
    case tableRow(TableRowNode)
    case tableCell(TableCellNode)
    case hyperlink(HyperlinkNode)
    indirect case resourceHyperlink(ResourceHyperlinkNode)
    indirect case embeddedBlock(EmbedNode)
    indirect case embeddedInline(EmbedNode)
    /// A type that the schema doesn't have, or a link or an embed without a target.
    indirect case unknown(UnknownNode)

    /// The node's `nodeType` in JSON, such as `heading-2`.
    public var nodeType: String {
        switch self {
        case .text: "text"
        case .paragraph: "paragraph"
        case .heading(let node): "heading-\(node.level)"
        case .list(let node): node.isOrdered ? "ordered-list" : "unordered-list"
        case .listItem: "list-item"
        case .blockquote: "blockquote"
        case .horizontalRule: "hr"
        case .table: "table"
        case .tableRow: "table-row"
        case .tableCell(let node): node.isHeader ? "table-header-cell" : "table-cell"
        case .hyperlink: "hyperlink"
        case .resourceHyperlink(let node): "\(node.target.noun)-hyperlink"
        case .embeddedBlock(let node): "embedded-\(node.target.noun)-block"
        case .embeddedInline(let node): "embedded-\(node.target.noun)-inline"
        case .unknown(let node): node.nodeType
        }
    }

    /// The node's children. Text has none, and ignores any that are set.
    public var content: [RichTextNode] {
        get {
            switch self {
            case .text: []
            case .paragraph(let node): node.content
            case .heading(let node): node.content
            case .list(let node): node.content
            case .listItem(let node): node.content
            case .blockquote(let node): node.content
            case .horizontalRule(let node): node.content
            case .table(let node): node.content
            case .tableRow(let node): node.content
            case .tableCell(let node): node.content
            case .hyperlink(let node): node.content
            case .resourceHyperlink(let node): node.content
            case .embeddedBlock(let node), .embeddedInline(let node): node.content
            case .unknown(let node): node.content
            }
        }
        set {
            func with<Node>(_ node: Node, _ content: WritableKeyPath<Node, [RichTextNode]>) -> Node {
                var node = node
                node[keyPath: content] = newValue
                return node
            }
            switch self {
            case .text: break
            case .paragraph(let node): self = .paragraph(with(node, \.content))
            case .heading(let node): self = .heading(with(node, \.content))
            case .list(let node): self = .list(with(node, \.content))
            case .listItem(let node): self = .listItem(with(node, \.content))
            case .blockquote(let node): self = .blockquote(with(node, \.content))
            case .horizontalRule(let node): self = .horizontalRule(with(node, \.content))
            case .table(let node): self = .table(with(node, \.content))
            case .tableRow(let node): self = .tableRow(with(node, \.content))
            case .tableCell(let node): self = .tableCell(with(node, \.content))
            case .hyperlink(let node): self = .hyperlink(with(node, \.content))
            case .resourceHyperlink(let node): self = .resourceHyperlink(with(node, \.content))
            case .embeddedBlock(let node): self = .embeddedBlock(with(node, \.content))
            case .embeddedInline(let node): self = .embeddedInline(with(node, \.content))
            case .unknown(let node): self = .unknown(with(node, \.content))
            }
        }
    }

    /// The node's `data`, less the `uri` or `target` that has a property of its own.
    public var data: JSONObject {
        get {
            switch self {
            case .text(let node): node.data
            case .paragraph(let node): node.data
            case .heading(let node): node.data
            case .list(let node): node.data
            case .listItem(let node): node.data
            case .blockquote(let node): node.data
            case .horizontalRule(let node): node.data
            case .table(let node): node.data
            case .tableRow(let node): node.data
            case .tableCell(let node): node.data
            case .hyperlink(let node): node.data
            case .resourceHyperlink(let node): node.data
            case .embeddedBlock(let node), .embeddedInline(let node): node.data
            case .unknown(let node): node.data
            }
        }
        set {
            func with<Node>(_ node: Node, _ data: WritableKeyPath<Node, JSONObject>) -> Node {
                var node = node
                node[keyPath: data] = newValue
                return node
            }
            switch self {
            case .text(let node): self = .text(with(node, \.data))
            case .paragraph(let node): self = .paragraph(with(node, \.data))
            case .heading(let node): self = .heading(with(node, \.data))
            case .list(let node): self = .list(with(node, \.data))
            case .listItem(let node): self = .listItem(with(node, \.data))
            case .blockquote(let node): self = .blockquote(with(node, \.data))
            case .horizontalRule(let node): self = .horizontalRule(with(node, \.data))
            case .table(let node): self = .table(with(node, \.data))
            case .tableRow(let node): self = .tableRow(with(node, \.data))
            case .tableCell(let node): self = .tableCell(with(node, \.data))
            case .hyperlink(let node): self = .hyperlink(with(node, \.data))
            case .resourceHyperlink(let node): self = .resourceHyperlink(with(node, \.data))
            case .embeddedBlock(let node): self = .embeddedBlock(with(node, \.data))
            case .embeddedInline(let node): self = .embeddedInline(with(node, \.data))
            case .unknown(let node): self = .unknown(with(node, \.data))
            }
        }
    }

    /// The entry or asset that the node embeds or links to.
    public var target: ResourceLink? {
        switch self {
        case .resourceHyperlink(let node): node.target
        case .embeddedBlock(let node), .embeddedInline(let node): node.target
        default: nil
        }
    }
}
