import RichTextModel

/// The direction that a block is read in: that of its first strong letter, else that of its surroundings.
///
/// In a right-to-left locale, a Latin word at the start doesn't turn a sentence, a list or a table.
package enum TextDirection: UInt8, Sendable {
    case leftToRight, rightToLeft

    /// How deep a block is searched for a letter. Nodes that are built in code can nest without limit.
    private static let searchDepth: Int = 32

    /// The value of HTML's `dir`.
    package var attribute: String { self == .rightToLeft ? "rtl" : "ltr" }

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

    /// Whether a text that starts with a Latin word is a right-to-left sentence all the same, as "GPS הוא מכשיר" is.
    static func isMostlyRightToLeft(_ text: ByteView) -> Bool {
        // A left-to-right mark at the start is the author's own word on it.
        guard text.hasRightToLeftText, !text.has("\u{200E}", at: 0) else { return false }
        let words = text.string.words.compactMap(of)
        // Names of products can be most of a short sentence, while an English one that quotes a few words ends in English.
        return words.last == .rightToLeft || words.count { $0 == .rightToLeft } * 3 >= words.count
    }

    /// The direction of some nodes in a locale that runs in the direction `locale`.
    @inline(__always)
    package static func of(_ nodes: [RichTextNode], in locale: TextDirection) -> TextDirection? {
        let first = of(nodes)
        guard locale == .rightToLeft, first == .leftToRight else { return first }
        return hasRightToLeftSentence(nodes, depth: 0) ? .rightToLeft : .leftToRight
    }

    private static func hasRightToLeftSentence(_ nodes: [RichTextNode], depth: Int) -> Bool {
        guard Structure.areInline(nodes) else {
            return depth < searchDepth
                && nodes.contains { hasRightToLeftSentence($0.content, depth: depth + 1) }
        }
        let prose = nodes.filter { !Structure.isCode($0) }.plainText
        return of(nodes) == .rightToLeft || prose.withBytes(isMostlyRightToLeft)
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

    /// The direction of a view's first words, as far as they are known before it is rendered.
    static func of(_ view: ViewGroup, in locale: TextDirection) -> TextDirection? {
        view.elements.lazy.compactMap { of($0, in: locale) }.first
    }

    private static func of(_ element: ViewGroup.Element, in locale: TextDirection) -> TextDirection? {
        switch element {
        case .text(let view): of(view.content, in: locale)
        case .image(let view): of([.text(view.caption ?? view.description)], in: locale)
        case .media(let view): of([.text(view.title)], in: locale)
        case .richText(let view): of(view.document.content, in: locale)
        case .card(let view): of(view.content, in: locale)
        case .verticalStack(let view): of(view.content, in: locale)
        case .horizontalStack(let view): of(view.stacked, in: locale)
        case .disclosure(let view): of(view.opened, in: locale)
        case .classed(let view): of(view.content, in: locale)
        case .placed(_, let view), .column(_, let view): of(view, in: locale)
        case .code, .raw, .terminal, .deferred, .component, .endless: nil
        }
    }
}

extension RenderContext {
    /// The direction of a block's content. It is nil where that has no letter.
    @inline(__always)
    package func direction(of nodes: [RichTextNode]) -> TextDirection? {
        .of(nodes, in: environment.localeDirection)
    }

    func direction(of view: ViewGroup) -> TextDirection? { .of(view, in: environment.localeDirection) }
}

extension TextNode {
    @inline(__always)
    var isCode: Bool { storedMarks != nil && marks.contains(.code) }
}
