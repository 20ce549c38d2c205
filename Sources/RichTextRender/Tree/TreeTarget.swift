import RichTextModel

/// A format whose result is a tree of typed blocks: for an app's views, a format of your own, or a front end.
///
///     let blocks = try RichTextRenderer<TreeTarget>().renderValue(document, resources: resources).get()
///
/// Links are resolved and checked, embeds have been through the providers, and code blocks are found. All that is left
/// for you is one `switch` over `kind`.
public struct TreeTarget: ValueTarget {
    /// The children so far of the innermost node that is open.
    var siblings: [Node] = []
    /// The role of the `TextView` that is being rendered.
    var role: TextView.Role = .body

    /// Creates the target.
    public init() {}

    /// Adds a `text`, or continues the one before.
    public mutating func write(_ text: String) {
        let text = text.hasNewline ? text.lines.joined(separator: "\n") : text
        if case .text(let before)? = siblings.last?.kind {
            siblings[siblings.count - 1].kind = .text(before + text)
        } else if !text.isEmpty {
            siblings.append(Node(kind: .text(text)))
        }
    }

    /// The top-level blocks.
    public mutating func makeValue() -> [Node] {
        var blocks = Self.wrappingFloats(in: exchange(&siblings, with: []))
        var identities = Identities()
        identities.assign(to: &blocks)
        return blocks
    }

    /// Moves the running text after each float into it.
    static func wrappingFloats(in blocks: [Node]) -> [Node] {
        guard blocks.contains(where: { if case .float = $0.kind { true } else { false } }) else {
            return blocks
        }
        var result: [Node] = []
        for block in blocks {
            switch (result.last?.kind, block.kind) {
            case (.float?, .paragraph), (.float?, .list), (.float?, .quote):
                result[result.count - 1].children.append(block)
            default: result.append(block)
            }
        }
        return result
    }
}

/// Gives each node an id that depends on as little of the document as it can.
private struct Identities {
    /// How many blocks have had each hash, since two may have the same content.
    private var counts: [UInt64: UInt64] = [:]

    mutating func assign(to blocks: inout [TreeTarget.Node]) {
        for index in blocks.indices { _ = assign(to: &blocks[index]) }
    }

    /// Returns the hash of the block's content.
    private mutating func assign(to block: inout TreeTarget.Node) -> UInt64 {
        var hash = FNV1a()
        hash.add(block.type)
        if block.kind.hasInlineContent {
            hash.add(block.plainText)
            number(&block.children)
        } else {
            let inner = block.children.indices.map { assign(to: &block.children[$0]) }
            // A container is named after its first child, so that an edit of another leaves it.
            hash.add(ownName(of: block) ?? String(inner.first ?? 0))
        }
        let earlier = counts[hash.value, default: 0]
        counts[hash.value] = earlier + 1
        block.id = hash.value &+ earlier
        return hash.value
    }

    private func ownName(of block: TreeTarget.Node) -> String? {
        switch block.kind {
        case .code(let view): view.code
        case .picture(let view): view.url
        case .media(let view): view.url
        case .embed(let resource, _) where !resource.id.isEmpty: resource.id
        default: nil
        }
    }

    /// Inline nodes only need to differ from their siblings.
    private func number(_ inlines: inout [TreeTarget.Node]) {
        for index in inlines.indices {
            inlines[index].id = UInt64(index)
            number(&inlines[index].children)
        }
    }
}
