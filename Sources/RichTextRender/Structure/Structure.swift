import RichTextModel

/// What all formats need to know about the shape of a tree.
enum Structure {
    /// How many blocks after an embed are looked at to decide whether it floats.
    private static let lookahead: Int = 6

    @inline(__always)
    static func isBlock(_ node: RichTextNode) -> Bool {
        switch node {
        case .paragraph, .heading, .list, .blockquote, .horizontalRule, .table, .embeddedBlock: true
        case .unknown(let node): node.text == nil
        default: false
        }
    }

    @inline(__always)
    static func areInline(_ nodes: [RichTextNode]) -> Bool { nodes.every { $0.isInline } }

    static func isText(_ node: RichTextNode) -> Bool { if case .text = node { true } else { false } }

    @inline(__always)
    static func isParagraph(_ node: RichTextNode) -> Bool { if case .paragraph = node { true } else { false } }

    @inline(__always)
    static func isEmptyText(_ node: RichTextNode) -> Bool {
        switch node {
        case .text(let text): text.pooled.isEmpty
        default: false
        }
    }

    /// Whether the node may be part of a code block: it is empty text, or text marked as code and nothing else.
    @inline(__always)
    static func isCode(_ node: RichTextNode) -> Bool {
        switch node {
        case .text(let text): text.pooled.isEmpty || (text.storedMarks != nil && text.marks == [.code])
        default: false
        }
    }

    /// Whether the node is a paragraph of nothing but white space.
    static func isBlank(_ node: RichTextNode) -> Bool {
        func isWhitespace(_ node: RichTextNode) -> Bool {
            switch node {
            case .text(let text): text.pooled.withBytes { $0.trimmedRange.isEmpty }
            default: false
            }
        }
        switch node {
        case .paragraph(let paragraph): return paragraph.content.every(isWhitespace)
        default: return false
        }
    }

    /// The bytes of running text before the next block that would rather start below a float.
    static func flowingText(in nodes: ArraySlice<RichTextNode>) -> Int {
        func size(_ node: RichTextNode) -> Int {
            switch node {
            case .text(let text): text.pooled.count
            default: node.content.reduce(16) { $0 + size($1) }
            }
        }
        let flowing = nodes.prefix(lookahead).prefix { node in
            switch node {
            case .paragraph(let paragraph): CodeView(paragraph) == nil
            case .list, .blockquote: true
            default: false
            }
        }
        // More than fills the side of any float changes nothing.
        return flowing.reduce(0) { $0 > 2_000 ? $0 : $0 + size($1) }
    }

    /// How many of a batch's nodes render the same whatever the next batch holds.
    static func settledCount(of nodes: [RichTextNode]) -> Int {
        let lastEmbed = nodes.indices.suffix(lookahead).last { index in
            nodes.withElement(at: index) { if case .embeddedBlock = $0 { true } else { false } }
        }
        var count = lastEmbed ?? nodes.count
        while count > 0, nodes.withElement(at: count - 1, { !isBlock($0) || isBlank($0) }) { count -= 1 }
        return count
    }
}

extension TableNode {

    /// How many rows at the top hold header cells alone, and span no row below them.
    public var headerRowCount: Int {
        var (count, reach) = (0, 0)
        for (index, row) in content.enumerated() {
            for node in row.content {
                guard case .tableCell(let cell) = node, cell.isHeader else { return count }
                reach = max(reach, index + cell.rowSpan)
            }
            if reach == index + 1 { count = reach }
        }
        return count
    }
}
