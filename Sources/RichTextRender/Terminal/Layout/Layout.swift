import RichTextModel

/// The last step of layout: fills rows with the boxes of a display list.
struct Layout {
    let list: DisplayList
    let metrics: Metrics
    /// The disclosures that the reader has toggled, or nil where all are shown open.
    let toggled: Set<String>?
    /// What is added to the numbers of the list's links and items, where several lists share one page.
    var offsets: (link: Int32, item: Int32) = (0, 0)
    /// Each item's extent, once it has been measured.
    var extents: [Extent?] = []
    var keepsWords: Bool = false

    init(_ list: DisplayList, metrics: Metrics, toggled: Set<String>? = nil) {
        self.list = list
        self.metrics = metrics
        self.toggled = toggled

    }

    /// Sets the boxes in `range` one below the other, with `spacing` rows between them or else the usual.
    mutating func flow(_ range: Range<Int>, spacing: Int? = nil, into page: inout LineFiller) {
        var index = range.lowerBound
        while index < range.upperBound {
            let kind = list.items[index].kind
            switch kind {
            case _ where spacing != nil && index == range.lowerBound: break
            case .item, .list(isNested: true): page.requestGap(spacing ?? metrics.spacing.line)
            case .code where page.followsLabel: page.requestGap(spacing ?? 0)
            case .label where page.followsLabel: page.requestGap(spacing ?? 0)
            default: page.requestGap(spacing ?? metrics.spacing.block)
            }
            place(kind, at: index, into: &page)
            if case .label = kind { page.followsLabel = true } else { page.followsLabel = false }
            index = list.items[index].end
        }
    }

    /// The lines of the boxes in `range`, on a page of their own.
    mutating func lines(of range: Range<Int>, width: Int) -> LineBuffer {
        var page = LineFiller(width: max(width, 2))
        flow(range, into: &page)
        page.endPage(bottomMargin: 0)
        return page.lines
    }

    private mutating func place(_ kind: TerminalBox.Kind, at index: Int, into page: inout LineFiller) {
        switch kind {
        case .paragraph, .label: fill(index, into: &page)
        case .heading(let level): placeHeading(index, level: level, into: &page)
        case .list(let isNested):
            placeList(index, indent: isNested ? 0 : metrics.spacing.listIndent, into: &page)
        case .item(let marker):
            hang(list.inside(index), from: marker, style: metrics.styles.listMarker, into: &page)
        case .quote: placeQuote(index, into: &page)
        case .stack(let spacing):
            page.followsLabel = false
            flow(list.inside(index), spacing: spacing, into: &page)
        case .row, .cell, .column: flow(list.inside(index), into: &page)
        case .disclosure(let key, let isOpen):
            let isShown = toggled.map { $0.contains(key) != isOpen } ?? true
            let shown = isShown ? list.inside(index) : index + 1..<min(index + 2, list.items[index].end)
            hang(
                shown, from: metrics.disclosure[isShown ? 1 : 0], style: metrics.styles.listMarker, into: &page)
        default: placeClear(kind, at: index, into: &page)
        }
    }

    /// Places a box that starts below any float.
    @inline(never)
    private mutating func placeClear(_ kind: TerminalBox.Kind, at index: Int, into page: inout LineFiller) {
        page.clearFloat(thenGap: metrics.spacing.block)
        flushLead(into: &page)
        switch kind {
        case .rule:
            page.beginRow()
            page.lines.append(metrics.rule, times: page.room, SpanFormat(metrics.styles.rule))
            page.endRow()
        case .code(let language): placeCode(index, language: language, into: &page)
        case .table: placeTable(index, into: &page)
        case .card: placeCard(index, into: &page)
        case .columns: placeColumns(index, into: &page)
        case .drawing(let number): placeDrawing(list.drawings[number], into: &page)
        case .float(let float): placeFloat(index, float, into: &page)
        default: break
        }
    }

    // MARK: Indents

    private mutating func placeList(_ index: Int, indent: Int, into page: inout LineFiller) {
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
    private mutating func hang(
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

    private mutating func placeQuote(_ index: Int, into page: inout LineFiller) {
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
