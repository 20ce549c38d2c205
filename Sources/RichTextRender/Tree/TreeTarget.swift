import RichTextModel

/// A format whose result is a tree of plain values, to turn into your own views or to send to a front end.
///
///     let nodes = RichTextRenderer<TreeTarget>().renderValue(document, resources: resources).output
///
/// Links are resolved and checked, embeds have been through the providers, and code blocks are found. All that is left
/// for you is one `switch` over `type`.
public struct TreeTarget: ValueTarget {
    /// A block, a mark, a link or a text.
    public struct Node: Sendable, Hashable, Encodable {
        /// The name that a template for it has in `nodes/`, such as `heading`, or else `entry` or `inline-entry`.
        public var type: String
        /// What a template gets as `node`, such as `level`. An entry has `id` and `contentType`.
        public var properties: [String: JSONValue] = [:]
        /// The words of a `text` or of `code`. It is empty for any other.
        public var text: String = ""
        /// What is inside.
        public var children: [Node] = []
    }

    /// The nodes that are open, after one that holds the result.
    private var open: [Node] = [Node(type: "document")]

    /// Creates the target.
    public init() {}

    /// Sets every slot to add a node.
    public static func installRenderers(in renderer: inout RichTextRenderer<TreeTarget>) {
        // An asset shows as the picture, the video or the link that it is, and text arrives through `write`.
        for slot in Slot.allCases where slot != .asset && slot != .text {
            renderer.fill(slot, isFormatsOwn: true) { node, context, next in
                context.target.open.append(context.treeNode(for: node))
                if node.resource != nil {
                    next(node, &context)
                } else if node.slot != .code {
                    context.renderContent(of: node)
                }
                let finished = context.target.open.removeLast()
                context.target.append(finished)
            }
        }
    }

    /// Adds a `text`, or continues the one before.
    public mutating func write(_ text: String) {
        guard !text.isEmpty else { return }
        let last = open.count - 1
        if open[last].children.last?.type == Slot.text.rawValue {
            open[last].children[open[last].children.count - 1].text += text
        } else {
            append(Node(type: Slot.text.rawValue, text: text))
        }
    }

    /// The top-level blocks.
    public mutating func makeValue() -> [Node] { open[0].children }

    private mutating func append(_ node: Node) { open[open.count - 1].children.append(node) }
}

extension RenderContext<TreeTarget> {
    fileprivate func treeNode(for node: SlotNode) -> TreeTarget.Node {
        var result = TreeTarget.Node(type: node.slot.rawValue, text: node.slot == .code ? words(of: node) : "")
        for name in node.slot.properties where name != "type" && name != "text" {
            result.properties[name] = property(name, of: node)
        }
        if let entry = node.resource {
            result.properties["id"] = JSONValue(entry.id)
            result.properties["contentType"] = entry.contentType.map { JSONValue($0) }
        }
        return result
    }
}
