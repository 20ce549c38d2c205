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
    var visual: VisualLine = VisualLine()
    /// Whether the spans of a reordered line say where they came from. Without that, more of them can merge.
    var keepsReadingOrder: Bool = false

    init(_ list: DisplayList, metrics: Metrics, toggled: Set<String>? = nil) {
        self.list = list
        self.metrics = metrics
        self.toggled = toggled
    }

    /// Sets the boxes in `range` one below the other, with `spacing` rows between them or else the usual.
    mutating func flow(_ range: Range<Int>, spacing: Int? = nil, into filler: inout LineFiller) {
        var index = range.lowerBound
        while index < range.upperBound {
            let kind = list.items[index].kind
            switch kind {
            case _ where spacing != nil && index == range.lowerBound: break
            case .item, .list(isNested: true): filler.requestGap(spacing ?? metrics.spacing.line)
            case .code where filler.followsLabel: filler.requestGap(spacing ?? 0)
            case .label where filler.followsLabel: filler.requestGap(spacing ?? 0)
            default: filler.requestGap(spacing ?? metrics.spacing.block)
            }
            place(kind, at: index, into: &filler)
            if case .label = kind { filler.followsLabel = true } else { filler.followsLabel = false }
            index = list.items[index].end
        }
    }

    /// The lines of the boxes in `range`, on a page of their own.
    mutating func lines(of range: Range<Int>, width: Int) -> LineBuffer {
        var filler = LineFiller(width: max(width, 2))
        filler.overhang = filler.width - width
        flow(range, into: &filler)
        filler.finish(bottomMargin: 0)
        return filler.lines
    }

    private mutating func place(_ kind: TerminalBox.Kind, at index: Int, into filler: inout LineFiller) {
        switch kind {
        case .paragraph, .label: fill(index, into: &filler)
        case .heading(let level): placeHeading(index, level: level, into: &filler)
        case .list(let isNested):
            placeList(index, indent: isNested ? 0 : metrics.spacing.listIndent, into: &filler)
        case .item(let marker):
            hang(list.inside(index), from: self.marker(marker, ofItem: index), into: &filler)
        case .quote: placeQuote(index, into: &filler)
        case .stack(let spacing):
            filler.followsLabel = false
            flow(list.inside(index), spacing: spacing, into: &filler)
        case .row, .cell, .column: flow(list.inside(index), into: &filler)
        case .disclosure(let key, let isOpen):
            let isShown = toggled.map { $0.contains(key) != isOpen } ?? true
            let shown = isShown ? list.inside(index) : index + 1..<min(index + 2, list.items[index].end)
            hang(shown, from: marker(metrics.disclosure[isShown ? 1 : 0], ofItem: index), into: &filler)
        default: placeClear(kind, at: index, into: &filler)
        }
    }

    /// Places a box that starts below any float.
    @inline(never)
    private mutating func placeClear(_ kind: TerminalBox.Kind, at index: Int, into filler: inout LineFiller) {
        filler.clearFloat(thenGap: metrics.spacing.block)
        flushLead(into: &filler)
        switch kind {
        case .rule:
            filler.beginRow()
            filler.lines.append(metrics.rule, times: filler.room, SpanFormat(metrics.styles.rule))
            filler.endRow()
        case .code(let language): placeCode(index, language: language, into: &filler)
        case .table: placeTable(index, into: &filler)
        case .card: placeCard(index, into: &filler)
        case .columns: placeColumns(index, into: &filler)
        case .drawing(let number):
            placeDrawing(list.drawings[number], alignsRight: list.items[index].isMirrored, into: &filler)
        case .float(let float): placeFloat(index, float, into: &filler)
        default: break
        }
    }
}
