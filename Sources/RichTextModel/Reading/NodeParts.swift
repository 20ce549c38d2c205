/// The keys of a node, gathered in any order. Both the byte reader and `Codable` build nodes from these.
struct NodeParts {
    enum Key {
        case nodeType, data, content, value, marks

        init?(_ name: String) {
            switch name {
            case "nodeType", "NodeType", "node_type": self = .nodeType
            case "data", "Data": self = .data
            case "content", "Content": self = .content
            case "value", "Value": self = .value
            case "marks", "Marks": self = .marks
            default: return nil
            }
        }
    }

    var type: String = ""
    var data: JSONObject = JSONObject()
    var content: [RichTextNode] = []
    var value: String?
    var marks: [Mark] = []

    /// Sets any key but `content`, and makes the best of a value of the wrong type.
    mutating func set(_ key: Key, to json: JSONValue) {
        switch key {
        case .nodeType: type = json.text ?? ""
        case .data: data = json.object ?? JSONObject()
        case .value: value = json.isNull ? nil : json.text ?? json.json
        case .marks: marks = (json.array ?? [json]).compactMap(Mark.init)
        case .content: break
        }
    }

    var document: RichTextDocument? { type == "document" ? RichTextDocument(content, data: data) : nil }

    func node() -> RichTextNode {
        if value == nil, let known = knownNode(content) { return known }
        if type == "text", content.isEmpty { return .text(TextNode(value ?? "", marks: marks, data: data)) }
        let text = value.map { TextNode($0, marks: marks) }
        let children = text.map { $0.value.isEmpty ? content : [.text($0)] + content } ?? content
        if let known = knownNode(children) { return known }
        if type.isEmpty, let text, content.isEmpty { return .text(text) }
        return .unknown(UnknownNode(nodeType: type, text: text, content, data: data))
    }

    private func knownNode(_ content: [RichTextNode]) -> RichTextNode? {
        func without(_ key: String) -> JSONObject {
            guard data.count > 1 || data[key] == nil else { return JSONObject() }
            var rest = data
            rest[key] = nil
            return rest
        }
        func target(_ kind: Resource.Kind?) -> ResourceLink? {
            data["target"].flatMap { ResourceLink(target: $0, kind: kind) }
        }
        func embed(_ kind: Resource.Kind?) -> EmbedNode? {
            target(kind).map { EmbedNode(target: $0, content, data: without("target")) }
        }
        func link(_ kind: Resource.Kind?) -> RichTextNode? {
            target(kind).map {
                .resourceHyperlink(ResourceHyperlinkNode(target: $0, content, data: without("target")))
            }
        }

        // The cases are compared one by one, so the common ones come first.
        switch type {
        case "list-item": return .listItem(ListItemNode(content, data: data))
        case "hyperlink":
            return .hyperlink(HyperlinkNode(uri: data["uri"]?.text ?? "", content, data: without("uri")))
        case "table-cell": return .tableCell(TableCellNode(content, data: data))
        case "unordered-list": return .list(ListNode(isOrdered: false, content, data: data))
        case "ordered-list": return .list(ListNode(isOrdered: true, content, data: data))
        case "table-row": return .tableRow(TableRowNode(content, data: data))
        case "heading-2", "heading-3", "heading-4", "heading-1", "heading-5", "heading-6":
            return .heading(HeadingNode(level: Int(type.utf8.last ?? 0) - 0x30, content, data: data))
        case "table-header-cell": return .tableCell(TableCellNode(isHeader: true, content, data: data))
        case "blockquote": return .blockquote(BlockquoteNode(content, data: data))
        case "table": return .table(TableNode(content, data: data))
        case "hr": return .horizontalRule(HorizontalRuleNode(content, data: data))
        case "paragraph": return .paragraph(ParagraphNode(content, data: data))
        case "entry-hyperlink": return link(.entry)
        case "asset-hyperlink": return link(.asset)
        case "resource-hyperlink": return link(nil)
        case "embedded-entry-block": return embed(.entry).map(RichTextNode.embeddedBlock)
        case "embedded-asset-block": return embed(.asset).map(RichTextNode.embeddedBlock)
        case "embedded-resource-block": return embed(nil).map(RichTextNode.embeddedBlock)
        case "embedded-entry-inline": return embed(.entry).map(RichTextNode.embeddedInline)
        case "embedded-resource-inline": return embed(nil).map(RichTextNode.embeddedInline)
        default: return nil
        }
    }
}
