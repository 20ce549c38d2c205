import RichTextModel

/// Some views, one below the other, reduced to the primitives that they are made of.
public struct ViewGroup: BlockView {
    indirect enum Element: Sendable {
        case text(TextView)
        case image(ImageView)
        case media(MediaView)
        case code(CodeView)
        case richText(RichTextView)
        case card(CardView)
        case verticalStack(VerticalStack)
        case horizontalStack(HorizontalStack)
        case disclosure(DisclosureView)
        case raw(RawView)
        case terminal(any TerminalView)
        case classed(ClassedView)
        case deferred(DeferredView)
        /// An entry that a field refers to. It goes the way of an embed, so every provider and override applies.
        case component(ResourceLink, ComponentPosition)
        case placed(Placement, ViewGroup)
        case column(HorizontalStack.Width, ViewGroup)
        /// Stands for the rest of a view whose `body` holds the view itself.
        case endless
    }

    let elements: [Element]

    init(elements: [Element]) { self.elements = elements }

    /// Creates a group that shows nothing.
    public init() { elements = [] }

    /// Creates a group of views.
    public init(@BlockViewBuilder _ content: () -> ViewGroup) { self = content() }

    /// Creates a group of one view.
    public init(_ view: some BlockView) { self = ViewGroup(unplaced: view).with(view.placement) }

    init<View: BlockView>(unplaced view: View) {
        if View.self == ViewGroup.self, let group = view as? ViewGroup {
            self = group
        } else if View.self is any TerminalView.Type, let drawn = view as? any TerminalView {
            self.init(elements: [.terminal(drawn)])
        } else {
            self = BodyNesting.entering { ViewGroup(view.body) } ?? ViewGroup(elements: [.endless])
        }
    }

    init(bodyOf view: some BlockView) { self.init(view.body) }

    /// The group itself.
    public var body: ViewGroup { return self }

    /// The placement that `placed(_:)` gave the group.
    package var innerPlacement: Placement? {
        if elements.count == 1, case .placed(let placement, _) = elements[0] { placement } else { nil }
    }

    package var isEmpty: Bool { elements.isEmpty }

    func with(_ placement: Placement) -> ViewGroup {
        placement.surroundingTextShouldWrap && !elements.isEmpty
            ? ViewGroup(elements: [.placed(placement, self)]) : self
    }
}
