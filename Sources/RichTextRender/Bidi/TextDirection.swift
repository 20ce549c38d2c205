import RichTextModel

/// The direction that a block is read in: that of its first strong letter, else that of its surroundings.
package enum TextDirection: UInt8, Sendable {
    case leftToRight, rightToLeft

    /// How deep a block is searched for a letter. Nodes that are built in code can nest without limit.
    private static let searchDepth: Int = 32

    /// The value of HTML's `dir`.
    package var attribute: String { self == .rightToLeft ? "rtl" : "ltr" }

    /// The direction of a locale's script. With no locale, it is left to right.
    package init(locale: String?) {
        self = locale?.isRightToLeftLocale ?? false ? .rightToLeft : .leftToRight
    }

    /// The direction of the first strong letter, if there is one.
    package static func of(_ text: String) -> TextDirection? { text.withBytes { of($0) } }

    @inline(__always)
    static func of(_ text: ByteView) -> TextDirection? { text[0].isLetter ? .leftToRight : searched(text) }

    private static func searched(_ text: ByteView) -> TextDirection? {
        if text.hasHebrewLetter(at: 0) { return .rightToLeft }
        var index = 0
        var isolates = 0
        while index < text.count {
            let (scalar, length) = text.scalar(at: index)
            let kind = BidiProperties(scalar).bidiClass
            if isolates == 0, let direction = kind.direction { return direction }
            if kind.opensIsolate { isolates += 1 }
            if kind == .pdi, isolates > 0 { isolates -= 1 }
            index += length
        }
        return nil
    }

    /// The direction of the first strong letter in some nodes. Code and embedded entries have no say.
    package static func of(_ nodes: [RichTextNode]) -> TextDirection? { of(nodes, depth: 0) }

    private static func of(_ nodes: [RichTextNode], depth: Int) -> TextDirection? {
        guard depth < searchDepth else { return nil }
        for index in nodes.indices {
            if let direction = nodes.withElement(at: index, { of($0, depth: depth + 1) }) { return direction }
        }
        return nil
    }

    @inline(__always)
    private static func of(_ node: RichTextNode, depth: Int) -> TextDirection? {
        switch node {
        case .text(let text): text.isCode ? nil : text.pooled.withBytes { of($0) }
        case .paragraph(let paragraph): of(paragraph.content, depth: depth)
        case .listItem(let item): of(item.content, depth: depth)
        default: of(node.content, depth: depth)
        }
    }

    /// The direction of the first strong letter in a view, as far as that is known before it is rendered.
    static func of(_ view: ViewGroup) -> TextDirection? {
        for element in view.elements {
            if let direction = of(element) { return direction }
        }
        return nil
    }

    private static func of(_ element: ViewGroup.Element) -> TextDirection? {
        switch element {
        case .text(let view): of(view.content)
        case .image(let view): of(view.caption ?? view.description)
        case .media(let view): of(view.title)
        case .richText(let view): of(view.document.content)
        case .card(let view): of(view.content)
        case .verticalStack(let view): of(view.content)
        case .horizontalStack(let view): view.columns.lazy.compactMap { of($0.content) }.first
        case .disclosure(let view): of(view.title) ?? of(view.content)
        case .classed(let view): of(view.content)
        case .placed(_, let view), .column(_, let view): of(view)
        case .code, .raw, .terminal, .deferred, .component, .endless: nil
        }
    }
}

extension TextNode {
    @inline(__always)
    var isCode: Bool { storedMarks != nil && marks.contains(.code) }
}
