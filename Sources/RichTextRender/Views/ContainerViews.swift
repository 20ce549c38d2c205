import RichTextModel

/// Views inside a border.
public struct CardView: BlockView {
    /// The views inside.
    public let content: ViewGroup

    /// Creates a card.
    public init(@BlockViewBuilder content: () -> ViewGroup) { self.content = content() }

    /// The primitive itself.
    public var body: ViewGroup { return ViewGroup(elements: [.card(self)]) }
}

/// Views one below the other.
public struct VerticalStack: BlockView {
    /// The blank rows between the views in the terminal. Without a number, only `TextView`s stand close.
    public let spacing: Int?
    /// The views.
    public let content: ViewGroup

    /// Creates a stack.
    public init(spacing: Int? = nil, @BlockViewBuilder content: () -> ViewGroup) {
        self.spacing = spacing
        self.content = content()
    }

    /// The primitive itself.
    public var body: ViewGroup { return ViewGroup(elements: [.verticalStack(self)]) }
}

/// Views side by side. They stand one below the other where there is no room, and in Markdown and text.
public struct HorizontalStack: BlockView {
    /// How wide a column is. Set it with `columnWidth(_:)`.
    public enum Width: Sendable, Hashable {
        /// A number of columns (`ch` in HTML).
        case fixed(Int)
        /// As wide as its content.
        case natural
        /// An equal share of what the others leave. This is the default.
        case flexible
    }

    /// One of the views, with its width.
    public struct Column: Sendable {
        /// How wide it is.
        public let width: Width
        /// What it holds.
        public let content: ViewGroup
    }

    /// The columns, from left to right.
    public let columns: [Column]

    /// Creates a stack with a column for each view.
    public init(@BlockViewBuilder content: () -> ViewGroup) {
        columns = content().elements.map { element in
            if case .column(let width, let group) = element {
                Column(width: width, content: group)
            } else {
                Column(width: .flexible, content: ViewGroup(elements: [element]))
            }
        }
    }

    /// The primitive itself.
    public var body: ViewGroup { return ViewGroup(elements: [.horizontalStack(self)]) }

    var stacked: ViewGroup { ViewGroup(elements: columns.flatMap(\.content.elements)) }
}

/// A title that opens to show more, in HTML and in the viewer. Elsewhere it is shown open.
public struct DisclosureView: BlockView {
    /// The words that are always shown.
    public let title: String
    /// What the viewer knows the disclosure by after a reload. The default is its title.
    public let key: String
    /// Whether it is open at first.
    public let isOpen: Bool
    /// The views inside.
    public let content: ViewGroup

    /// Creates a disclosure.
    public init(
        _ title: String, key: String? = nil, isOpen: Bool = false, @BlockViewBuilder content: () -> ViewGroup
    ) {
        self.title = title
        self.key = key ?? title
        self.isOpen = isOpen
        self.content = content()
    }

    /// The primitive itself.
    public var body: ViewGroup { return ViewGroup(elements: [.disclosure(self)]) }

    var opened: ViewGroup { ViewGroup(elements: [.text(TextView(title, role: .title))] + content.elements) }
}

/// A view that its placement and the `FloatPolicy` have made a float: the subject of `floatRenderer`.
public struct FloatingView: Sendable {
    /// The side that it floats on.
    public let side: Placement.Side
    /// Its width in columns, if it has one.
    public let width: Int?
    /// The view.
    public let content: ViewGroup
    let shrinksToFit: Bool
    /// The bytes of text that follow, if the float may still be given up where it would look poor.
    let textAfter: Int?
    /// Whether the text beside it runs from right to left, so that a format which mirrors takes the other side.
    var isMirrored: Bool = false
}
