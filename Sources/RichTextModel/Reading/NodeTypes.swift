// What each `nodeType` stands for. The names are compared as bytes, so that reading makes no string of them.
extension RichTextNode {
    /// Creates a node of one of the types that need nothing from their `data`.
    @inline(__always)
    init?(container type: ByteView, _ content: [RichTextNode], data: JSONObject) {
        switch type {
        case "paragraph": self = .paragraph(ParagraphNode(content, data: data))
        case "list-item": self = .listItem(ListItemNode(content, data: data))
        case "table-cell": self = .tableCell(TableCellNode(content, data: data))
        case "unordered-list": self = .list(ListNode(isOrdered: false, content, data: data))
        case "ordered-list": self = .list(ListNode(isOrdered: true, content, data: data))
        case "table-row": self = .tableRow(TableRowNode(content, data: data))
        case "heading-1", "heading-2", "heading-3", "heading-4", "heading-5", "heading-6":
            self = .heading(HeadingNode(level: Int(type[8]) - 0x30, content, data: data))
        case "table-header-cell": self = .tableCell(TableCellNode(isHeader: true, content, data: data))
        case "blockquote": self = .blockquote(BlockquoteNode(content, data: data))
        case "table": self = .table(TableNode(content, data: data))
        case "hr": self = .horizontalRule(HorizontalRuleNode(content, data: data))
        default: return nil
        }
    }

    /// Creates a node of one of the types that have a target, if `target` can give it.
    ///
    /// `target` is told what the type links to, which is nil for a resource in another space.
    @inline(never)
    init?(
        linking type: ByteView, _ content: [RichTextNode], data: JSONObject,
        target: (Resource.Kind?) -> ResourceLink?
    ) {
        enum Form { case link, block, inline }
        let (form, kind): (Form, Resource.Kind?)
        switch type {
        case "entry-hyperlink": (form, kind) = (.link, .entry)
        case "asset-hyperlink": (form, kind) = (.link, .asset)
        case "resource-hyperlink": (form, kind) = (.link, nil)
        case "embedded-entry-block": (form, kind) = (.block, .entry)
        case "embedded-asset-block": (form, kind) = (.block, .asset)
        case "embedded-resource-block": (form, kind) = (.block, nil)
        case "embedded-entry-inline": (form, kind) = (.inline, .entry)
        case "embedded-resource-inline": (form, kind) = (.inline, nil)
        default: return nil
        }
        guard let target = target(kind) else { return nil }
        switch form {
        case .link: self = .resourceHyperlink(ResourceHyperlinkNode(target: target, content, data: data))
        case .block: self = .embeddedBlock(EmbedNode(target: target, content, data: data))
        case .inline: self = .embeddedInline(EmbedNode(target: target, content, data: data))
        }
    }
}
