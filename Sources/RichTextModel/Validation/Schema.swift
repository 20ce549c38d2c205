/// What Contentful's Management API allows in one type of node.
struct NodeRule {
    enum Data {
        case any, uri, spans
        case link(String)
        case resourceLink
    }

    var children: Set<String> = []
    var needsChildren: Bool = false
    var data: Data = .any

    /// The rule for each node type but `text`.
    static let all: [String: NodeRule] = {
        let headings = (1...6).map { "heading-\($0)" }
        let blocks = Set(headings).union([
            "paragraph", "ordered-list", "unordered-list", "hr", "blockquote", "embedded-entry-block",
            "embedded-asset-block", "embedded-resource-block",
        ])
        let inlines: Set = [
            "text", "hyperlink", "entry-hyperlink", "asset-hyperlink", "resource-hyperlink",
            "embedded-entry-inline", "embedded-resource-inline",
        ]
        let cell = NodeRule(children: ["paragraph"], needsChildren: true, data: .spans)
        var rules: [String: NodeRule] = [
            "document": NodeRule(children: blocks.union(["table"])),
            "paragraph": NodeRule(children: inlines),
            "ordered-list": NodeRule(children: ["list-item"]),
            "unordered-list": NodeRule(children: ["list-item"]),
            "list-item": NodeRule(children: blocks),
            "blockquote": NodeRule(children: ["paragraph"]),
            "hr": NodeRule(),
            "table": NodeRule(children: ["table-row"], needsChildren: true),
            "table-row": NodeRule(children: ["table-cell", "table-header-cell"], needsChildren: true),
            "table-cell": cell,
            "table-header-cell": cell,
            "hyperlink": NodeRule(children: ["text"], data: .uri),
            "entry-hyperlink": NodeRule(children: ["text"], data: .link("Entry")),
            "asset-hyperlink": NodeRule(children: ["text"], data: .link("Asset")),
            "resource-hyperlink": NodeRule(children: ["text"], data: .resourceLink),
            "embedded-entry-block": NodeRule(data: .link("Entry")),
            "embedded-entry-inline": NodeRule(data: .link("Entry")),
            "embedded-asset-block": NodeRule(data: .link("Asset")),
            "embedded-resource-block": NodeRule(data: .resourceLink),
            "embedded-resource-inline": NodeRule(data: .resourceLink),
        ]
        for heading in headings { rules[heading] = NodeRule(children: inlines) }
        return rules
    }()
}

/// The sizes that Contentful allows in any field of a type.
package enum FieldLimits {
    package static let symbolCharacters: Int = 256
    static let textCharacters: Int = 50_000
    /// Of one content type.
    package static let fields: Int = 50
    /// Of one entry.
    package static let tags: Int = 100
    /// Of one request to the Management API.
    package static let requestBytes: Int = 1 << 20
    static let richTextCharacters: Int = 200_000
    static let richTextBytes: Int = 1 << 20
}

extension String {
    /// The Unicode scalars. Contentful doesn't say how it counts characters, and this count raises no false alarm.
    var characterCount: Int { utf8.count { $0 & 0xC0 != 0x80 } }
}

extension RichTextNode {
    /// Whether the schema allows the node directly in one of the type `parent`.
    package func isAllowed(in parent: String) -> Bool {
        NodeRule.all[parent]?.children.contains(nodeType) == true
    }
}
