/// A `text` node: a run of text with the same marks throughout.
public struct TextNode: Sendable, Hashable {
    /// The text. A newline in it is a line break.
    ///
    /// Each read may make a new string. A renderer that only writes the text passes on the node itself.
    public var value: String {
        get { pooled.string }
        _modify {
            var value = exchange(&pooled, with: .empty).string
            defer { pooled = PooledText(value) }
            yield &value
        }
    }
    /// The marks, in the order in which they were written.
    @inlinable public var marks: [Mark] {
        get { storedMarks ?? [] }
        set { storedMarks = Self.stored(newValue) }
    }
    /// The node's `data`.
    public var data: JSONObject

    @usableFromInline package private(set) var pooled: PooledText
    /// Nil where there are none, which is the cheapest to copy.
    @usableFromInline package internal(set) var storedMarks: [Mark]?

    /// Creates the node.
    public init(_ value: String, marks: [Mark] = [], data: JSONObject = JSONObject()) {
        self.init(pooled: PooledText(value), marks: Self.stored(marks))
        self.data = data
    }

    @usableFromInline static func stored(_ marks: [Mark]) -> [Mark]? {
        marks.isEmpty ? nil : marks.map(\.normalized)
    }

    init(pooled: PooledText, marks: [Mark]?) {
        self.pooled = pooled
        storedMarks = marks
        data = JSONObject()
    }
}

/// A `hyperlink` to an address.
public struct HyperlinkNode: Sendable, Hashable {
    /// The address as it was written, not yet checked for safety.
    public var uri: String
    /// The text of the link.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(uri: String, _ content: [RichTextNode], data: JSONObject = JSONObject()) {
        self.uri = uri
        self.content = content
        self.data = data
    }
}

/// An `entry-hyperlink`, an `asset-hyperlink` or a `resource-hyperlink`.
public struct ResourceHyperlinkNode: Sendable, Hashable {
    /// What is linked to.
    public var target: ResourceLink
    /// The text of the link.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(target: ResourceLink, _ content: [RichTextNode], data: JSONObject = JSONObject()) {
        self.target = target
        self.content = content
        self.data = data
    }
}

/// An embedded entry, asset or resource, as a block or inline.
public struct EmbedNode: Sendable, Hashable {
    /// What is embedded.
    public var target: ResourceLink
    /// Empty in a valid document.
    public var content: [RichTextNode]
    /// The node's `data`.
    public var data: JSONObject

    /// Creates the node.
    public init(target: ResourceLink, _ content: [RichTextNode] = [], data: JSONObject = JSONObject()) {
        self.target = target
        self.content = content
        self.data = data
    }
}
