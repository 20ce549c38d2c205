import RichTextModel

// What the blocks after an embed mean for whether it floats.
extension Structure {
    /// How many blocks after an embed are looked at to decide whether it floats.
    static let lookahead: Int = 6

    /// The bytes of running text before the next block that would rather start below a float.
    static func flowingText(in nodes: ArraySlice<RichTextNode>) -> Int {
        let flowing = nodes.prefix(lookahead).prefix { node in
            switch node {
            case .paragraph(let paragraph): CodeView(paragraph) == nil
            case .list, .blockquote: true
            default: false
            }
        }
        // More than fills the side of any float changes nothing.
        return flowing.reduce(0) { $0 > 2_000 ? $0 : $0 + size(of: $1) }
    }

    private static func size(of node: RichTextNode) -> Int {
        switch node {
        case .text(let text): return text.pooled.count
        default:
            let children = node.content
            return children.indices.reduce(16) { $0 + children.withElement(at: $1, size) }
        }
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
