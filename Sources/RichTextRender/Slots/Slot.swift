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

    /// The slots that are not for entries, which go by their content type.
    package static let nodes: [Slot] = allCases.filter { $0 != .entry && $0 != .inlineEntry }

    /// Whether the node stands within a line.
    package var isInline: Bool { self == .hyperlink || self == .text || self == .inlineEntry || mark != nil }

    /// Whether the node's content does.
    package var hasInlineContent: Bool { isInline || [.paragraph, .heading, .image, .media].contains(self) }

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
    }

    package let slot: Slot
    let subject: Subject

    /// The entry or the asset, in the slots for those.
    package var resource: Resource? { if case .embed(_, let resource) = subject { resource } else { nil } }

    var node: RichTextNode? { if case .node(let node) = subject { node } else { nil } }
}
