/// A view that draws itself in the terminal at the width that it is offered: a chart, say.
///
/// Every other format shows its `body`. Control characters in its lines are replaced, and a line that is
/// too wide is wrapped. If it is `Hashable` too, the viewer draws it again only when it changes.
public protocol TerminalView: BlockView {
    /// The width that the view would choose, or nil if it takes what it is offered.
    var naturalWidth: Int? { get }

    /// The view's rows for a width in columns. It may be called several times, with different widths.
    func lines(width: Int) -> [TerminalLine]
}

extension TerminalView {
    /// Takes the width that is offered.
    public var naturalWidth: Int? { nil }
}
