import RichTextModel

/// What renderers recorded: boxes in document order, each followed by its descendants.
struct DisplayList: Sendable {
    struct Item: Hashable {
        let kind: TerminalBox.Kind
        /// The index after the item's last descendant.
        var end: Int
        /// A text box's bytes, and the span that they start in.
        var text: Range<Int> = 0..<0
        var firstSpan: Int = 0
        var hasSoftHyphens: Bool = false
        /// The direction of the box's text.
        var direction: TextDirection = .leftToRight
        /// Whether the box is laid out from the right.
        var isMirrored: Bool = false
        /// Whether a text box's lines must be put into visual order.
        var isReordered: Bool = false
        var accent: TerminalColor?
        /// A text box's part of the list's `controls`.
        var controls: Range<Int32> = 0..<0

        /// The style of the box's border or bar.
        func accented(_ usual: TerminalStyle) -> TerminalStyle {
            accent.map { TerminalStyle(foreground: $0) } ?? usual
        }
    }

    var items: [Item] = []
    var text: StyledText = StyledText()
    var links: [String] = []
    var drawings: [any TerminalView] = []
    var controls: [DirectionControl] = []
    /// Whether any box is mirrored or reordered.
    var hasRightToLeftText: Bool = false

    /// The indices of the items that stand side by side in `range`.
    func siblings(in range: Range<Int>) -> some Sequence<Int> {
        sequence(state: range.lowerBound) { [items] index in
            guard index < range.upperBound else { return nil }
            defer { index = items[index].end }
            return index
        }
    }

    func inside(_ index: Int) -> Range<Int> { index + 1..<items[index].end }
}

extension DisplayList: Hashable {
    static func == (left: DisplayList, right: DisplayList) -> Bool {
        func same(_ one: some Hashable, _ other: Any) -> Bool { AnyHashable(one) == other as? AnyHashable }
        return left.items == right.items && left.text.spans == right.text.spans && left.links == right.links
            && left.controls == right.controls
            && left.text.bytes.withBytes { bytes in
                right.text.bytes.withBytes { bytes.buffer.elementsEqual($0.buffer) }
            }
            && zip(left.drawings, right.drawings).allSatisfy { one, other in
                (one as? any Hashable).map { same($0, other) } ?? false
            }
    }

    func hash(into hasher: inout Hasher) {
        text.bytes.withBytes { $0.hash(into: &hasher) }
    }
}
