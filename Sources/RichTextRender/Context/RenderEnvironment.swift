import RichTextModel

/// The key of a value of your own that flows down the tree.
public protocol RenderEnvironmentKey {
    /// The type of the value.
    associatedtype Value: Sendable
    /// The value where none is set.
    static var defaultValue: Value { get }
}

/// What a node can know about its surroundings. It flows down: a change holds for the nodes inside.
public struct RenderEnvironment: Sendable {
    /// A place in a list.
    public struct ListPosition: Sendable, Hashable {
        /// Whether the list is numbered.
        public let isOrdered: Bool
        /// How many lists enclose this one.
        public let depth: Int
        /// How many of those are of the same kind, which is what markers vary by.
        let depthOfKind: Int
        /// The number of items.
        public let count: Int
        /// The index of the current item, from 0.
        public internal(set) var index: Int = -1
        /// The number of the first item: the list's `start`.
        public let start: Int

        /// The number of the current item.
        public var number: Int { start + index }

        var numbering: ListNode.Numbering?
    }

    /// The locale in which entries and assets are shown.
    public internal(set) var locale: String?
    /// The entry that has the document as a field, where a `SourceDocument` is rendered.
    public internal(set) var entry: Resource?
    /// The innermost list, if there is one.
    public internal(set) var list: ListPosition?
    /// How many quotations enclose the node.
    public internal(set) var quoteDepth: Int = 0
    /// Whether the node is in a table.
    public internal(set) var isInTable: Bool = false
    /// Whether the node is in a link.
    public internal(set) var isInLink: Bool = false
    /// Whether the node is the only paragraph of its item or cell.
    public internal(set) var isOnlyParagraph: Bool = false
    /// The anchor of the heading that is being rendered, if the configuration asks for anchors.
    public internal(set) var headingAnchor: String?
    /// The entries that are being embedded, outermost first.
    public internal(set) var embeds: [Resource] = []

    /// Set while an entry is rendered that a field refers to, and that no rich text embeds.
    package internal(set) var component: ComponentPosition?
    /// Set where a page is rendered in several steps.
    package var memory: PageMemory?
    /// Set by a pipeline, whose renders share what has been worked out about the entries.
    package var pages: PageContext?
    package internal(set) var isInline: Bool = false
    /// The direction of the locale's script.
    package internal(set) var localeDirection: TextDirection = .leftToRight
    /// The direction that an enclosing HTML element has stated.
    var statedDirection: TextDirection?
    private var values: KeyedValues = KeyedValues()

    /// Creates an environment with no values set.
    public init() {}

    /// A value of your own.
    public subscript<Key: RenderEnvironmentKey>(key: Key.Type) -> Key.Value {
        get { values[key, default: Key.defaultValue] }
        set { values[key, default: Key.defaultValue] = newValue }
    }
}
