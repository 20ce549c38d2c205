import RichTextModel

// A node as plain values, under the names that templates use, for a front end.

extension TreeTarget.Node: Encodable, Hashable {
    /// The name of the kind, such as `heading`. A custom node or mark has its own name.
    public var type: String {
        switch kind {
        case .paragraph: "paragraph"
        case .heading: "heading"
        case .list: "list"
        case .item: "list-item"
        case .quote: "blockquote"
        case .rule: "hr"
        case .code: "code"
        case .table: "table"
        case .row: "table-row"
        case .cell: "table-cell"
        case .picture: "image"
        case .media: "media"
        case .embed(let resource, _): resource.kind.rawValue
        case .float: "float"
        case .card: "card"
        case .columns: "columns"
        case .column: "column"
        case .disclosure: "disclosure"
        case .custom(let node): node.nodeType
        case .text: "text"
        case .mark(let mark): mark == .code ? "inline-code" : mark.name
        case .link: "hyperlink"
        case .inlineEmbed: "inline-entry"
        }
    }

    /// The words of a `text` or of `code`. It is empty for any other.
    public var text: String {
        switch kind {
        case .text(let text): text
        case .code(let view): view.code
        default: ""
        }
    }

    /// The values of the kind, such as `level`.
    public var properties: [String: JSONValue] {
        Dictionary(members.filter { !$0.value.isNull }.map { ($0.key, $0.value) }) { first, _ in first }
    }

    private var members: JSONObject {
        func json(_ text: String?) -> JSONValue { text.map { JSONValue($0) } ?? .null }
        func json(_ number: Int?) -> JSONValue { number.map { JSONValue($0) } ?? .null }
        func json(_ flag: Bool?) -> JSONValue { flag.map { JSONValue($0) } ?? .null }
        return switch kind {
        case .heading(let level, let anchor): ["level": json(level), "anchor": json(anchor)]
        case .list(let list):
            ["ordered": json(list.isOrdered), "start": json(list.start), "depth": json(list.depth)]
        case .item(let item):
            ["number": json(item.number), "marker": json(item.marker), "checked": json(item.isChecked)]
        case .quote(let callout): ["callout": json(callout)]
        case .code(let view): ["language": json(view.language)]
        case .cell(let cell):
            [
                "header": json(cell.isHeader), "colspan": json(cell.columns.count),
                "rowspan": json(cell.rows.count),
            ]
        case .picture(let view):
            [
                "url": json(view.url), "description": json(view.description), "caption": json(view.caption),
                "width": json(view.width), "height": json(view.height),
            ]
        case .media(let view):
            ["url": json(view.url), "title": json(view.title), "kind": view.kind == .video ? "video" : "audio"]
        case .embed(let resource, _), .inlineEmbed(let resource):
            ["id": json(resource.id), "contentType": json(resource.contentType)]
        case .float(let placement):
            ["side": placement.side == .left ? "left" : "right", "width": json(placement.columns)]
        case .disclosure(let isOpen): ["title": json(children.first?.plainText), "open": json(isOpen)]
        case .custom(let node): node.data
        case .mark(.custom(_, let keys)): keys
        case .link(let address): ["url": json(address), "external": json(address.isWebAddress)]
        default: [:]
        }
    }

    private enum CodingKeys: CodingKey { case type, properties, text, children }

    /// Encodes `type`, `properties`, `text` and `children`.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(type, forKey: .type)
        try container.encode(properties, forKey: .properties)
        try container.encode(text, forKey: .text)
        try container.encode(children, forKey: .children)
    }

    /// Compares all that would be encoded, and the entries of embeds.
    public static func == (left: Self, right: Self) -> Bool {
        left.type == right.type && left.text == right.text && left.members == right.members
            && left.resource == right.resource && left.children == right.children
    }

    /// Hashes the type and the text.
    public func hash(into hasher: inout Hasher) { hasher.combine([type, text]) }

    var resource: Resource? {
        switch kind {
        case .embed(let resource, _), .inlineEmbed(let resource): resource
        default: nil
        }
    }
}
