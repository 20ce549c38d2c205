import RichTextModel

/// A slot by its name, for the renderers that aren't written in Swift: templates, and a client's callbacks.
package enum Slot: String, Sendable, CaseIterable {
    case paragraph, heading, list, blockquote, hr, table, hyperlink, text
    case listItem = "list-item"
    case tableRow = "table-row"
    case tableCell = "table-cell"
    case bold, italic, underline, strikethrough, superscript, `subscript`
    case inlineCode = "inline-code"
    case code, image, media, card, disclosure
    /// An embedded asset of any kind.
    case asset
    /// An entry as a block: embedded, or a component.
    case entry
    case inlineEntry = "inline-entry"

    // These are reached by a node's own type, and get the node whether or not its target is there.
    case document, resourceLink, embed, inlineEmbed, custom, inlineCustom

    /// The slots that go by our name for a node.
    package static let nodes: [Slot] = Array(allCases.prefix { $0 != .entry })

    /// Whether the node stands within a line.
    package var isInline: Bool {
        switch self {
        case .hyperlink, .text, .inlineEntry, .resourceLink, .inlineEmbed, .inlineCustom: true
        default: mark != nil
        }
    }

    /// Whether the node's content does.
    package var hasInlineContent: Bool {
        isInline || self == .paragraph || self == .heading || self == .image || self == .media
    }

    /// Whether the node can stand only in a list or a table.
    package var isPart: Bool { self == .listItem || self == .tableRow || self == .tableCell }

    /// The names that `RenderContext.property(_:of:)` knows for this slot.
    package var properties: [String] {
        let own: [String] =
            switch self {
            case .paragraph: ["tight"]
            case .heading: ["level", "anchor"]
            case .list: ["ordered", "start", "depth"]
            case .listItem: ["number", "checked"]
            case .blockquote: ["callout"]
            case .tableCell: ["header", "colspan", "rowspan"]
            case .hyperlink: ["url", "external"]
            case .code: ["language"]
            case .image: ["url", "description", "caption", "width", "height"]
            case .media: ["url", "title", "kind"]
            case .disclosure: ["title", "open"]
            default: []
            }
        return ["type", "text"] + own
    }

    var mark: Mark? {
        switch self {
        case .bold: .bold
        case .italic: .italic
        case .underline: .underline
        case .strikethrough: .strikethrough
        case .superscript: .superscript
        case .subscript: .subscript
        case .inlineCode: .code
        default: nil
        }
    }

    /// The slot that a node of a document goes to. A text goes to those of its marks too.
    package static func all(for node: RichTextNode) -> [Slot] {
        switch node {
        case .paragraph(let paragraph): [CodeView(paragraph) == nil ? .paragraph : .code]
        case .heading: [.heading]
        case .list: [.list]
        case .listItem: [.listItem]
        case .blockquote: [.blockquote]
        case .horizontalRule: [.hr]
        case .table: [.table]
        case .tableRow: [.tableRow]
        case .tableCell: [.tableCell]
        case .hyperlink, .resourceHyperlink: [.hyperlink]
        case .embeddedBlock(let embed): embed.target.kind == .asset ? [.asset, .image, .media] : [.entry]
        case .embeddedInline: [.inlineEntry]
        case .text(let text): [.text] + allCases.filter { $0.mark.map(text.marks.contains) ?? false }
        case .unknown: []
        }
    }
}

/// What a template or a callback is for: a slot by our name, or the nodes of one type by Contentful's or the user's.
package struct NodeName: Sendable, Hashable {
    private static let slotsByType: [String: Slot] = {
        var slots: [String: Slot] = [
            "document": .document, "ordered-list": .list, "unordered-list": .list,
            "table-header-cell": .tableCell, "embedded-asset-block": .embed, "asset-hyperlink": .resourceLink,
        ]
        for level in 1...6 { slots["heading-\(level)"] = .heading }
        for noun in ["entry", "resource"] {
            slots["embedded-\(noun)-block"] = .embed
            slots["embedded-\(noun)-inline"] = .inlineEmbed
            slots["\(noun)-hyperlink"] = .resourceLink
        }
        return slots
    }()

    package static let known: [String] = Slot.nodes.map(\.rawValue) + slotsByType.keys.sorted()

    package let name: String
    package let slot: Slot
    /// Set where the name is for only some of the nodes that reach the slot.
    package let nodeType: String?

    /// A name that isn't known is a node type of the user's own.
    package init(_ name: String) {
        let ours = Slot.nodes.first { $0.rawValue == name }
        self.name = name
        slot = ours ?? Self.slotsByType[name] ?? .custom
        nodeType = ours == nil ? name : nil
    }

    /// The known name that this one is a slip for. Short names are too often a letter apart, as `cart` and `card` are.
    package var meant: String? {
        guard slot == .custom else { return nil }
        let respelled = Self.known.first { $0.contentTypeKey == name.contentTypeKey }
        return respelled ?? (name.count > 5 ? Self.known.nearest(to: name, within: 1) : nil)
    }
}

extension Sequence<NodeName> {
    /// The order to fill slots in. A later filler comes first, so `heading-2` wins over `heading`.
    package var generalFirst: [NodeName] { filter { $0.nodeType == nil } + filter { $0.nodeType != nil } }
}

/// A node, a view or an entry that has reached its slot.
package struct SlotNode: Sendable {
    enum Subject {
        case node(RichTextNode)
        indirect case marked(MarkedText)
        indirect case image(ImageView)
        indirect case code(CodeView)
        indirect case media(MediaView)
        indirect case card(CardView)
        indirect case disclosure(DisclosureView)
        indirect case embed(EmbedNode, Resource)
        indirect case document(RichTextDocument)
    }

    package let slot: Slot
    let subject: Subject

    /// The entry or the asset, in the slots for those.
    package var resource: Resource? { if case .embed(_, let resource) = subject { resource } else { nil } }

    package var node: RichTextNode? { if case .node(let node) = subject { node } else { nil } }

    /// Contentful's name for the node. A mark or a view has none.
    package var nodeType: String? {
        switch subject {
        case .node(let node): node.nodeType
        case .embed(let embed, _):
            (slot == .inlineEntry ? RichTextNode.embeddedInline(embed) : .embeddedBlock(embed)).nodeType
        case .document: "document"
        default: nil
        }
    }

    /// The node's `data` as Contentful has it, with a link's `uri` or `target`.
    package var data: JSONObject {
        if case .embed(let embed, _) = subject { return ["target": embed.target.asFieldValue] }
        guard let node else { return [:] }
        var data = node.data
        if !data.isEmpty { data[Annotation.line] = nil }
        if case .hyperlink(let link) = node { data["uri"] = JSONValue(link.uri) }
        if let target = node.target { data["target"] = target.asFieldValue }
        return data
    }
}
