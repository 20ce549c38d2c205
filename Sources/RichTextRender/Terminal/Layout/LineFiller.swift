import RichTextModel

/// Hands out rows. The room on a row is the width, less the prefixes and any float on that row.
///
/// It owns the live float, since that outlasts the paragraph that it began beside.
struct LineFiller {
    /// The columns that an item, a quotation or a code block takes at the start of each row.
    struct Prefix {
        let width: Int
        var glyph: String = ""
        /// The columns before the glyph, and the glyph's own.
        var offset: Int = 0
        var glyphWidth: Int = 0
        var style: TerminalStyle = TerminalStyle()
        /// Whether the glyph stands on every row, and not only on the first.
        var repeats: Bool = false
        /// Whether it stands at the right edge, as in a right-to-left block. `offset` then counts from there.
        var isOnRight: Bool = false
    }

    /// A bullet, a number, a bar or the hashes of a heading.
    struct Marker {
        let text: String
        let style: TerminalStyle
        let isOnRight: Bool

        func prefix(width: Int, glyphWidth: Int, offset: Int = 0) -> Prefix {
            Prefix(
                width: width, glyph: text, offset: offset, glyphWidth: glyphWidth, style: style,
                isOnRight: isOnRight)
        }
    }

    private struct Float {
        let lines: LineBuffer
        let side: Placement.Side
        let width: Int
        let gap: Int
        /// The rows that it takes, with any blank one that keeps the text off its lower edge.
        let height: Int
        /// How many prefixes stand outside it.
        let depth: Int
        var row: Int = 0
    }

    let width: Int
    var lines: LineBuffer = LineBuffer()
    /// Whether the last block that was set here is a label.
    var followsLabel: Bool = false
    /// A marker that found no room for a prefix of its own, and goes before the next text instead.
    var lead: Marker?
    /// The columns of `width` that the page doesn't really have. A cell of one column is filled as one of two.
    var overhang: Int = 0

    private var prefixes: [Prefix] = []
    private var prefixWidth: Int = 0
    /// The part of `prefixWidth` that is at the right edge.
    private var rightWidth: Int = 0
    /// How many prefixes the current row shows.
    private var shownPrefixes: Int = 0
    private var float: Float?
    /// The blank rows that are due before the next row, and how many prefixes they show.
    private var gap: (rows: Int, depth: Int) = (0, 0)
    /// Whether a row has been set since the innermost prefix was pushed.
    private(set) var hasContent: Bool = false

    init(width: Int) { self.width = width }

    var hasFloat: Bool { float != nil }
    /// The room where there is no float.
    var fullRoom: Int { width - prefixWidth }
    var room: Int { fullRoom - (float.map { $0.width + $0.gap } ?? 0) }

    /// The spaces that make something of this width end where the room does.
    func indent(toAlignRight width: Int) -> Int { max(room - overhang - width, 0) }

    /// Pads a row that has just begun in that way.
    mutating func alignRight(_ width: Int) { lines.pad(indent(toAlignRight: width)) }

    // MARK: Prefixes and gaps

    mutating func push(_ prefix: Prefix) {
        prefixes.append(prefix)
        prefixWidth += prefix.width
        if prefix.isOnRight { rightWidth += prefix.width }
        hasContent = false
    }

    /// Ends the innermost prefix, and a float that began inside it.
    mutating func pop() {
        if float?.depth == prefixes.count { clearFloat() }
        // An empty item still shows its marker.
        if !hasContent { emptyRow() }
        let prefix = prefixes.removeLast()
        prefixWidth -= prefix.width
        if prefix.isOnRight { rightWidth -= prefix.width }
        if gap.depth > prefixes.count { gap = (0, 0) }
    }

    mutating func setInnermostGlyph(_ glyph: String) { prefixes[prefixes.count - 1].glyph = glyph }

    /// Asks for blank rows before the next row. Requests merge, and none counts at the start of a container.
    mutating func requestGap(_ rows: Int) {
        if hasContent, rows > gap.rows { gap = (rows, prefixes.count) }
    }

    mutating func requestTopMargin(_ rows: Int) { gap = (rows, 0) }
    mutating func dropGap() { gap = (0, 0) }

    // MARK: Rows

    /// Sets the blank rows that are due. After that, `room` is the room on the next row.
    @inline(__always)
    mutating func settle() {
        while gap.rows > 0 {
            gap.rows -= 1
            writePrefixes(upTo: gap.depth)
            finishRow()
        }
    }

    @inline(__always)
    mutating func beginRow() {
        settle()
        if !prefixes.isEmpty || float != nil { writePrefixes(upTo: prefixes.count) }
    }

    @inline(__always)
    mutating func endRow() {
        finishRow()
        hasContent = true
    }

    mutating func emptyRow() {
        beginRow()
        endRow()
    }

    /// Sets the lines of another buffer, a row for each.
    mutating func addRows(_ other: LineBuffer, alignsRight: Bool) {
        let widest = other.widest
        for index in 0..<other.count {
            beginRow()
            if alignsRight { alignRight(widest) }
            lines.append(line: index, of: other)
            endRow()
        }
    }

    private mutating func writePrefixes(upTo depth: Int) {
        shownPrefixes = depth
        for index in 0...depth {
            if float?.depth == index, float?.side == .left, let float {
                let start = lines.column
                lines.append(line: float.row, of: float.lines)
                lines.pad(to: start + float.width + float.gap)
            }
            guard index < depth, !prefixes[index].isOnRight else { continue }
            let end = lines.column + prefixes[index].width
            if !prefixes[index].glyph.isEmpty {
                lines.pad(prefixes[index].offset)
                lines.append(
                    prefixes[index].glyph, width: prefixes[index].glyphWidth, SpanFormat(prefixes[index].style))
                if !prefixes[index].repeats { prefixes[index].glyph = "" }
            }
            lines.pad(to: end)
        }
    }

    @inline(__always)
    private mutating func finishRow() {
        if rightWidth > 0 || float != nil { writeRightEdge() }
        lines.endLine()
    }

    /// Sets the prefixes and the float that stand at the right, from the innermost outwards.
    private mutating func writeRightEdge() {
        var column = width - rightWidth
        if let float, float.side == .right { column -= float.width + float.gap }
        for index in (0...prefixes.count).reversed() {
            if index < prefixes.count, prefixes[index].isOnRight {
                column += prefixes[index].width
                if index < shownPrefixes { writeGlyph(ofPrefix: index, rightEdge: column) }
            }
            guard float?.depth == index, float?.side == .right, let float else { continue }
            column += float.gap
            if float.row < float.lines.count, float.lines.lines[float.row].width > 0 {
                lines.pad(to: column - 1)
                lines.append(" ", width: 1, SpanFormat(role: .border))
                lines.append(line: float.row, of: float.lines)
            }
            column += float.width
        }
        passFloatRow()
    }

    private mutating func writeGlyph(ofPrefix index: Int, rightEdge: Int) {
        let prefix = prefixes[index]
        guard !prefix.glyph.isEmpty else { return }
        lines.pad(to: rightEdge - prefix.offset - prefix.glyphWidth)
        lines.append(prefix.glyph, width: prefix.glyphWidth, SpanFormat(prefix.style, role: .border))
        if !prefix.repeats { prefixes[index].glyph = "" }
    }

    private mutating func passFloatRow() {
        guard var live = float.take() else { return }
        live.row += 1
        if live.row < live.height { float = live }
    }

    // MARK: Floats

    mutating func beginFloat(_ content: LineBuffer, side: Placement.Side, gap: Int, margin: Int) {
        settle()
        float = Float(
            lines: content, side: side, width: content.widest, gap: gap, height: content.count + margin,
            depth: prefixes.count)
        // The text beside the float starts level with it.
        hasContent = false
    }

    /// Sets the rest of the float with nothing beside it. Blank rows that are due come after it.
    mutating func clearFloat(thenGap rows: Int = 0) {
        guard let live = float else { return }
        for _ in live.row..<max(live.row, live.lines.count) {
            writePrefixes(upTo: gap.rows > 0 ? gap.depth : hasContent ? prefixes.count : live.depth)
            finishRow()
        }
        float = nil
        if live.depth == prefixes.count { hasContent = true }
        if rows > gap.rows { gap = (rows, gap.rows > 0 ? gap.depth : hasContent ? prefixes.count : live.depth) }
    }

    mutating func finish(bottomMargin: Int) {
        clearFloat()
        if hasContent { for _ in 0..<bottomMargin { lines.endLine() } }
    }
}
