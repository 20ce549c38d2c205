import RichTextModel

/// A description of a block embed, composed of other views. It renders in every format.
///
///     struct ProductCard: BlockView {
///         let name: String
///         var placement: Placement { Placement(surroundingTextShouldWrap: true, width: 30) }
///         var body: some BlockView {
///             CardView { TextView(name, role: .title) }
///         }
///     }
public protocol BlockView: Sendable {
    /// The type of the views that this one is made of.
    associatedtype Body: BlockView
    /// The views that this one is made of.
    @BlockViewBuilder var body: Body { get }
    /// Where the view stands among the text. By default it is a block of its own.
    var placement: Placement { get }
}

extension BlockView {
    /// A block of its own.
    public var placement: Placement { .block }

    /// The view with another placement.
    public func placed(_ placement: Placement) -> ViewGroup { ViewGroup(unplaced: self).with(placement) }

    /// The view in a `div` with these classes, which have spaces between them. Formats other than HTML show only the view.
    public func classed(_ classes: String) -> ViewGroup {
        ClassedView(classes) { placed(.block) }.placed(placement)
    }

    /// The view with a width, as a column of a `HorizontalStack`.
    public func columnWidth(_ width: HorizontalStack.Width) -> ViewGroup {
        ViewGroup(elements: [.column(width, ViewGroup(self))])
    }
}

/// Where a view stands among the text.
public struct Placement: Sendable, Hashable {
    /// A side of the page.
    public enum Side: Sendable, Hashable {
        case left, right
    }

    /// Whether the text after the view may flow around it, in HTML and in the terminal.
    public var surroundingTextShouldWrap: Bool
    /// The side to float on. Without one, the view floats right if it has a width and enough text follows.
    public var side: Side?
    /// The width while it floats, in columns (`ch` in HTML). Without one, it takes two fifths of the page.
    public var width: Int?

    /// Whether the width is only an upper bound, as it is for the default views.
    var shrinksToFit: Bool = false

    /// Creates a placement.
    public init(surroundingTextShouldWrap: Bool, side: Side? = nil, width: Int? = nil) {
        self.surroundingTextShouldWrap = surroundingTextShouldWrap
        self.side = side
        self.width = width
    }

    /// The placement of a default view: one that is narrow floats by itself, no wider than it needs to be.
    package static func fitting(isNarrow: Bool, side: Side? = nil) -> Placement {
        var placement = Placement(surroundingTextShouldWrap: true, side: side, width: isNarrow ? 32 : nil)
        placement.shrinksToFit = true
        return placement
    }

    /// A block of its own, with no text beside it.
    public static let block: Placement = Placement(surroundingTextShouldWrap: false)
}

/// Lets views be listed one after another, with `if`, `switch` and `for` among them.
@resultBuilder
public enum BlockViewBuilder {
    /// Makes one element of a view, however many it is made of.
    public static func buildExpression(_ view: some BlockView) -> ViewGroup {
        let group = ViewGroup(view)
        return group.elements.count > 1 ? ViewGroup(elements: [.column(.flexible, group)]) : group
    }

    /// Joins views.
    public static func buildBlock(_ groups: ViewGroup...) -> ViewGroup { buildArray(groups) }
    /// Joins the views of a loop.
    public static func buildArray(_ groups: [ViewGroup]) -> ViewGroup {
        ViewGroup(elements: groups.flatMap(\.elements))
    }
    /// Gives the views of an `if`, or none.
    public static func buildOptional(_ group: ViewGroup?) -> ViewGroup { group ?? ViewGroup() }
    /// Gives the views of one branch.
    public static func buildEither(first group: ViewGroup) -> ViewGroup { group }
    /// Gives the views of the other branch.
    public static func buildEither(second group: ViewGroup) -> ViewGroup { group }
}
