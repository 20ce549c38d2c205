import RichTextModel

// Lists, quotations and all else that hangs from a marker.
extension Layout {
    mutating func placeList(_ index: Int, indent: Int, into filler: inout LineFiller) {
        let markerWidth = markerWidth(ofList: index)
        for child in list.siblings(in: list.inside(index)) {
            if child > index + 1 { filler.requestGap(metrics.spacing.line) }
            if case .item(let marker) = list.items[child].kind {
                hang(
                    list.inside(child), from: self.marker(marker, ofItem: child), column: indent + markerWidth,
                    into: &filler)
            } else {
                flow(child..<list.items[child].end, into: &filler)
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

    /// The marker of a box, on that box's side. Its style is that of a list's markers unless another is given.
    @inline(__always)
    mutating func marker(_ text: String, style: TerminalStyle? = nil, ofItem index: Int) -> LineFiller.Marker {
        let isOnRight = list.items[index].isMirrored
        return LineFiller.Marker(
            text: isOnRight ? visual.mirrorImage(of: text) : text, style: style ?? metrics.styles.listMarker,
            isOnRight: isOnRight)
    }

    /// Sets boxes that hang from a marker, which is aligned to end at `column`.
    mutating func hang(
        _ range: Range<Int>, from marker: LineFiller.Marker, column: Int? = nil, into filler: inout LineFiller
    ) {
        openHanging(marker, column: column, over: range, into: &filler)
        flow(range, into: &filler)
        flushLead(into: &filler)
        filler.pop()
    }

    mutating func openHanging(
        _ marker: LineFiller.Marker, column: Int?, over range: Range<Int>, into filler: inout LineFiller
    ) {
        let markerWidth = DisplayWidth.of(marker.text)
        let column = column ?? markerWidth
        let gap = metrics.spacing.markerGap
        flushLead(into: &filler)
        let spare = spareColumns(wanted: column + gap, for: range, in: &filler)
        if spare >= column + gap {
            filler.push(
                marker.prefix(width: column + gap, glyphWidth: markerWidth, offset: column - markerWidth))
        } else if spare > markerWidth {
            filler.push(marker.prefix(width: markerWidth + 1, glyphWidth: markerWidth))
        } else {
            filler.push(LineFiller.Prefix(width: min(spare, 1), isOnRight: marker.isOnRight))
            filler.lead = marker
        }
    }

    mutating func placeQuote(_ index: Int, into filler: inout LineFiller) {
        flushLead(into: &filler)
        let wanted = 1 + metrics.spacing.quoteInset
        let width = min(wanted, spareColumns(wanted: wanted, for: list.inside(index), in: &filler))
        let bar = marker(
            width > 0 ? metrics.quoteBar : "", style: list.items[index].accented(metrics.styles.quoteBar),
            ofItem: index)
        var prefix = bar.prefix(width: width, glyphWidth: 1)
        prefix.repeats = true
        filler.push(prefix)
        flow(list.inside(index), into: &filler)
        filler.pop()
    }

    /// How many columns an indent can take and still leave the boxes in `range` room to be read.
    mutating func spareColumns(wanted: Int, for range: Range<Int>, in filler: inout LineFiller) -> Int {
        let readable = min(max(filler.width / 2, 6), 16)
        if filler.room - wanted >= readable { return wanted }
        filler.clearFloat(thenGap: metrics.spacing.block)
        let extent = extent(of: range)
        // In a cell, the column was made wide enough for the longest word with its indents.
        let needed = max(min(readable, keepsWords ? extent.minimum : extent.natural), 2)
        return max(filler.room - needed, 0)
    }

    /// Sets a marker that is still waiting for its text on rows of its own.
    func flushLead(into filler: inout LineFiller) {
        guard let marker = filler.lead.take() else { return }
        let indent = marker.isOnRight ? filler.indent(toAlignRight: DisplayWidth.of(marker.text)) : 0
        cut(
            [TerminalLine.Span(marker.text, style: marker.style, role: .decoration)], indent: indent,
            into: &filler)
    }
}
