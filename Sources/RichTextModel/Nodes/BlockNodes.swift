/// A `paragraph`.
public struct ParagraphNode: Sendable, Hashable {
    /// The inline nodes.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(_ content: [RichTextNode], data: JSONObject = JSONObject()) {
        self.content = content
        self.data = data
    }
}

/// One of `heading-1` to `heading-6`.
public struct HeadingNode: Sendable, Hashable {
    /// The level, which is kept from 1 to 6.
    public var level: Int { didSet { level = min(max(level, 1), 6) } }
    /// The inline nodes.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(level: Int, _ content: [RichTextNode], data: JSONObject = JSONObject()) {
        self.level = min(max(level, 1), 6)
        self.content = content
        self.data = data
    }
}

/// An `ordered-list` or an `unordered-list`.
public struct ListNode: Sendable, Hashable {
    /// Whether the items are numbered.
    public var isOrdered: Bool
    /// The items.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(isOrdered: Bool, _ content: [RichTextNode], data: JSONObject = JSONObject()) {
        self.isOrdered = isOrdered
        self.content = content
        self.data = data
    }
}

/// A `list-item`.
public struct ListItemNode: Sendable, Hashable {
    /// The blocks.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(_ content: [RichTextNode], data: JSONObject = JSONObject()) {
        self.content = content
        self.data = data
    }
}

/// A `blockquote`.
public struct BlockquoteNode: Sendable, Hashable {
    /// The paragraphs.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(_ content: [RichTextNode], data: JSONObject = JSONObject()) {
        self.content = content
        self.data = data
    }
}

/// An `hr`.
public struct HorizontalRuleNode: Sendable, Hashable {
    /// Empty in a valid document.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(_ content: [RichTextNode] = [], data: JSONObject = JSONObject()) {
        self.content = content
        self.data = data
    }
}

/// A node that the schema doesn't have, kept as it was read.
public struct UnknownNode: Sendable, Hashable {
    /// The node's `nodeType`.
    public var nodeType: String
    /// The node's `value` and `marks`, if it has them.
    public var text: TextNode?
    /// The children.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(
        nodeType: String, text: TextNode? = nil, _ content: [RichTextNode] = [], data: JSONObject = JSONObject()
    ) {
        self.nodeType = nodeType
        self.text = text
        self.content = content
        self.data = data
    }
}
