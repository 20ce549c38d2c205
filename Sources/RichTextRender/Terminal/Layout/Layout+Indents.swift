import RichTextModel

// Lists, quotations and all else that hangs from a marker.
extension Layout {
    mutating func placeList(_ index: Int, indent: Int, into page: inout LineFiller) {
        let markerWidth = markerWidth(ofList: index)
        for child in list.siblings(in: list.inside(index)) {
            if child > index + 1 { page.requestGap(metrics.spacing.line) }
            if case .item(let marker) = list.items[child].kind {
                hang(
                    list.inside(child), from: marker, column: indent + markerWidth,
                    style: metrics.styles.listMarker, into: &page)
            } else {
                flow(child..<list.items[child].end, into: &page)
            }
        }
    }

    func markerWidth(ofList index: Int) -> Int {
        list.siblings(in: list.inside(index)).reduce(0) { widest, child in
            if case .item(let marker) = list.items[child].kind {
                max(widest, DisplayWidth.of(marker))
            } else {
                widest
            }
        }
    }

    /// Sets boxes that hang from a marker, which is aligned to end at `column`.
    mutating func hang(
        _ range: Range<Int>, from marker: String, column: Int? = nil, style: TerminalStyle,
        into page: inout LineFiller
    ) {
        openHanging(marker, column: column, style: style, over: range, into: &page)
        flow(range, into: &page)
        flushLead(into: &page)
        page.pop()
    }

    mutating func openHanging(
        _ marker: String, column: Int?, style: TerminalStyle, over range: Range<Int>,
        into page: inout LineFiller
    ) {
        let markerWidth = DisplayWidth.of(marker)
        let (column, gap) = (column ?? markerWidth, metrics.spacing.markerGap)
        flushLead(into: &page)
        let spare = spareColumns(wanted: column + gap, for: range, in: &page)
        if spare >= column + gap {
            page.push(
                LineFiller.Prefix(
                    width: column + gap, glyph: marker, offset: column - markerWidth, glyphWidth: markerWidth,
                    style: style))
        } else if spare > markerWidth {
            page.push(
                LineFiller.Prefix(width: markerWidth + 1, glyph: marker, glyphWidth: markerWidth, style: style))
        } else {
            page.push(LineFiller.Prefix(width: min(spare, 1)))
            page.lead = (marker, style)
        }
    }

    mutating func placeQuote(_ index: Int, into page: inout LineFiller) {
        flushLead(into: &page)
        let wanted = 1 + metrics.spacing.quoteInset
        let width = min(wanted, spareColumns(wanted: wanted, for: list.inside(index), in: &page))
        page.push(
            LineFiller.Prefix(
                width: width, glyph: width > 0 ? metrics.quoteBar : "", glyphWidth: 1,
                style: metrics.styles.quoteBar, repeats: true))
        flow(list.inside(index), into: &page)
        page.pop()
    }

    /// How many columns an indent can take and still leave the boxes in `range` room to be read.
    mutating func spareColumns(wanted: Int, for range: Range<Int>, in page: inout LineFiller) -> Int {
        let readable = min(max(page.width / 2, 6), 16)
        if page.room - wanted >= readable { return wanted }
        page.clearFloat(thenGap: metrics.spacing.block)
        let extent = extent(of: range)
        // In a cell, the column was made wide enough for the longest word with its indents.
        let needed = max(min(readable, keepsWords ? extent.minimum : extent.natural), 2)
        return max(page.room - needed, 0)
    }

    /// Sets a marker that is still waiting for its text on rows of its own.
    func flushLead(into page: inout LineFiller) {
        guard let (text, style) = page.lead.take() else { return }
        cut([TerminalLine.Span(text, style: style, role: .decoration)], into: &page)
    }
}
