import RichTextModel

extension Layout {
    /// The columns between the views of a horizontal stack.
    static let columnGap: Int = 2

    /// Where there is no room for a border, the content stands alone.
    mutating func placeCard(_ index: Int, into filler: inout LineFiller) {
        let inside = list.inside(index)
        let room = filler.room
        guard room >= 16 || room >= extent(ofItem: index).natural && room >= 6 else {
            return flow(inside, into: &filler)
        }
        let content = lines(of: inside, width: room - 4)
        guard content.count > 0 else { return }
        let glyphs = metrics.card
        let format = SpanFormat(list.items[index].accented(metrics.styles.cardBorder), role: .border)
        func edge(_ left: String, _ right: String) {
            filler.beginRow()
            filler.lines.append(left, width: 1, format)
            filler.lines.append(glyphs[0], times: room - 2, format)
            filler.lines.append(right, width: 1, format)
            filler.endRow()
        }
        edge(glyphs[2], glyphs[3])
        for row in 0..<content.count {
            filler.beginRow()
            let start = filler.lines.column
            filler.lines.append(glyphs[1], width: 1, format)
            filler.lines.pad(1)
            filler.lines.append(line: row, of: content)
            filler.lines.pad(to: start + room - 1)
            filler.lines.append(glyphs[1], width: 1, format)
            filler.endRow()
        }
        edge(glyphs[4], glyphs[5])
    }

    mutating func placeFloat(
        _ index: Int, _ float: TerminalBox.Floating, into filler: inout LineFiller
    ) {
        let inside = list.inside(index)
        let gap = metrics.spacing.floatGap
        let width = max(
            min(float.width ?? filler.room * 2 / 5, float.shrinksToFit ? extent(of: inside).natural : .max), 2)
        let roomForText = filler.room - width - gap
        guard roomForText >= Metrics.narrowestFlow else { return flow(inside, into: &filler) }
        let content = lines(of: inside, width: width)
        // A float that nobody asked for is given up where most of the space beside it would stay empty.
        if let textAfter = float.textAfter, textAfter * 3 < content.count * roomForText {
            return flow(inside, into: &filler)
        }
        guard content.count > 0 else { return }
        let hasBorder = list.items[index + 1].kind == .card && list.items[index + 1].end == inside.upperBound
        let otherSide: Placement.Side = float.side == .left ? .right : .left
        let side = float.isMirrored ? otherSide : float.side
        filler.beginFloat(content, side: side, gap: gap, margin: hasBorder ? 0 : 1)
    }

    /// Where the columns can't keep their words whole, they stand one below the other.
    mutating func placeColumns(_ index: Int, into filler: inout LineFiller) {
        let columns = Array(list.siblings(in: list.inside(index)))
        let extents = columns.map { extent(ofItem: $0).union(Extent(minimum: 2, natural: 2)) }
        let flexible = columns.indices.filter { list.items[columns[$0]].kind == .column(.flexible) }
        let room = filler.room - Self.columnGap * (columns.count - 1)
        guard extents.reduce(0, { $0 + $1.minimum }) <= room else {
            return flow(list.inside(index), into: &filler)
        }

        // Natural columns are served first, but leave each flexible one enough to be read.
        let wishes = columns.indices.map {
            flexible.contains($0)
                ? Extent(minimum: extents[$0].minimum, natural: max(extents[$0].minimum, 12)) : extents[$0]
        }
        var widths = Self.share(room, among: wishes)
        for _ in 0..<(flexible.isEmpty ? 0 : room - widths.reduce(0, +)) {
            if let narrowest = flexible.min(by: { widths[$0] < widths[$1] }) { widths[narrowest] += 1 }
        }

        var contents = zip(columns, widths).map { lines(of: $0..<list.items[$0].end, width: $1) }
        let isMirrored = list.items[index].isMirrored
        if isMirrored {
            contents.reverse()
            widths.reverse()
        }
        let totalWidth = widths.reduce(-Self.columnGap) { $0 + $1 + Self.columnGap }
        for row in 0..<(contents.map(\.count).max() ?? 0) {
            filler.beginRow()
            if isMirrored { filler.alignRight(totalWidth) }
            var start = filler.lines.column
            for (content, width) in zip(contents, widths) {
                filler.lines.pad(to: start)
                filler.lines.append(line: row, of: content)
                start += width + Self.columnGap
            }
            filler.endRow()
        }
    }

    /// Gives each column its minimum, and shares the rest so that those that need least are satisfied first.
    static func share(_ room: Int, among extents: [Extent]) -> [Int] {
        var widths = extents.map(\.minimum)
        var spare = room - widths.reduce(0, +)
        let order = extents.indices.sorted {
            extents[$0].natural - widths[$0] < extents[$1].natural - widths[$1]
        }
        for (served, column) in order.enumerated() {
            let extra = min(extents[column].natural - widths[column], spare / (order.count - served))
            widths[column] += extra
            spare -= extra
        }
        return widths
    }

    /// A drawing is never reordered. In a right-to-left block it is moved to the right as a whole.
    func placeDrawing(_ view: any TerminalView, alignsRight: Bool, into filler: inout LineFiller) {
        var lines = view.lines(width: filler.room)
        for row in lines.indices {
            for (index, span) in lines[row].spans.enumerated()
            where span.role != .picture && span.role != .escape {
                lines[row].spans[index].text = ControlCharacters.neutralized(span.text)
            }
        }
        let indent = alignsRight ? filler.indent(toAlignRight: lines.map(\.width).max() ?? 0) : 0
        for line in lines {
            cut(line.spans, indent: indent, into: &filler)
        }
    }
}
