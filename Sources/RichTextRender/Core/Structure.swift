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

    static func areBlocks(_ nodes: [RichTextNode]) -> Bool {
        nodes.indices.allSatisfy { nodes.kind(at: $0).isBlock || isBlock(nodes[$0]) }
    }

    /// Whether the nodes are all inline, and the first has words without marks: what most paragraphs hold.
    @inline(__always)
    static func isPlain(_ nodes: [RichTextNode]) -> Bool {
        nodes.startsWithUnmarkedText
            && nodes.indices.dropFirst().allSatisfy { nodes.kind(at: $0) == .text || nodes[$0].isInline }
    }

    @inline(__always)
    static func areInline(_ nodes: [RichTextNode]) -> Bool {
        nodes.indices.allSatisfy { nodes.kind(at: $0) == .text || nodes[$0].isInline }
    }

    static func isEmptyText(_ node: RichTextNode) -> Bool {
        if case .text(let text) = node { text.value.isEmpty } else { false }
    }

    /// Whether the node is a paragraph of nothing but white space.
    static func isBlank(_ node: RichTextNode) -> Bool {
        guard case .paragraph(let paragraph) = node else { return false }
        return paragraph.content.allSatisfy {
            if case .text(let text) = $0 { text.value.utf8.allSatisfy(\.isWhitespace) } else { false }
        }
    }

    /// The bytes of running text before the next block that would rather start below a float.
    static func flowingText(in nodes: ArraySlice<RichTextNode>) -> Int {
        func size(_ node: RichTextNode) -> Int {
            if case .text(let text) = node {
                text.value.utf8.count
            } else {
                node.content.reduce(16) { $0 + size($1) }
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
        var count = nodes.count
        if let embed = nodes.suffix(lookahead).lastIndex(where: { $0.target != nil }) { count = embed }
        while count > 0, !isBlock(nodes[count - 1]) || isBlank(nodes[count - 1]) { count -= 1 }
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
