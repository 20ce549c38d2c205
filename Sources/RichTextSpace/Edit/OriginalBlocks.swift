import RichTextModel

/// The JSON of a document's blocks as the space has it, so that those which weren't edited stay exactly the same.
///
/// Equal blocks get the same number. A list is known by the numbers of its items, so no level is compared twice.
struct OriginalBlocks {
    private struct Shape: Hashable {
        /// In normal form, and without the blocks that it holds.
        let node: RichTextNode
        let children: [Int]
    }

    private struct NumberedNode {
        let node: RichTextNode
        let number: Int
        let children: [NumberedNode]
    }

    private var numbers: [Shape: Int] = [:]
    /// The unused originals of each number, with the first last.
    private var originals: [Int: [JSONValue]] = [:]

    init(_ value: JSONValue?) {
        guard let value, let document = value.document else { return }
        let blocks = document.content.map { numbered($0) }
        remember(blocks, in: value)
    }

    consuming func restored(in value: JSONValue) -> JSONValue {
        guard !originals.isEmpty, let document = value.document else { return value }
        let content = document.content.map { json(of: numbered($0)) }
        return ["nodeType": "document", "data": JSONValue(document.data), "content": JSONValue(content)]
    }

    private mutating func numbered(_ node: RichTextNode) -> NumberedNode {
        var shell = node
        var children: [NumberedNode] = []
        if node.content.contains(where: { Structure.isBlock($0) || $0.isPart }) {
            children = node.content.map { numbered($0) }
            shell.content = []
        }
        let shape = Shape(node: [shell].normalized.first ?? shell, children: children.map(\.number))
        let number = numbers[shape] ?? numbers.count
        numbers[shape] = number
        return NumberedNode(node: shell, number: number, children: children)
    }

    private mutating func remember(_ blocks: [NumberedNode], in parent: JSONValue) {
        guard let values = parent["content"]?.array, values.count == blocks.count else { return }
        for (block, value) in zip(blocks, values).reversed() {
            originals[block.number, default: []].append(value)
            remember(block.children, in: value)
        }
    }

    private mutating func json(of block: NumberedNode) -> JSONValue {
        if let original = originals[block.number]?.popLast() {
            useUp(block.children)
            return original
        }
        guard !block.children.isEmpty, var object = block.node.jsonValue.object else {
            return block.node.jsonValue
        }
        object["content"] = JSONValue(block.children.map { json(of: $0) })
        return JSONValue(object)
    }

    private mutating func useUp(_ blocks: [NumberedNode]) {
        for block in blocks {
            _ = originals[block.number]?.popLast()
            useUp(block.children)
        }
    }
}
