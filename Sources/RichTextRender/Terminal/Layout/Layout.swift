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
}
