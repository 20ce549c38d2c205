import RichTextModel

/// The widths that a box can be set at.
struct Extent {
    /// The narrowest that keeps its words whole.
    var minimum: Int = 0
    /// The width at which nothing wraps.
    var natural: Int = 0

    /// More than any page has, and small enough to add up safely.
    static let unbounded: Int = 1 << 20

    func widened(by columns: Int) -> Extent { Extent(minimum: minimum + columns, natural: natural + columns) }
    func union(_ other: Extent) -> Extent {
        Extent(minimum: max(minimum, other.minimum), natural: max(natural, other.natural))
    }
}

// The second step of layout. It depends on no width, so each box is measured once.
extension Layout {
    /// The extent of boxes that stand one below the other.
    mutating func extent(of range: Range<Int>) -> Extent {
        list.siblings(in: range).reduce(Extent()) { $0.union(extent(ofItem: $1)) }
    }

    mutating func extent(ofItem index: Int) -> Extent {
        if extents.isEmpty { extents = Array(repeating: nil, count: list.items.count) }
        if let known = extents[index] { return known }
        let measured = measure(index)
        extents[index] = measured
        return measured
    }

    private mutating func measure(_ index: Int) -> Extent {
        let inside = list.inside(index)
        switch list.items[index].kind {
        case .paragraph, .label: return measureText(index)
        case .heading(let level):
            return measureText(index).widened(by: level > 2 ? level + metrics.spacing.markerGap : 0)
        case .code(let language):
            return measureText(index).union(Extent(minimum: 4, natural: language?.utf8.count ?? 0)).widened(
                by: 2)
        case .list(let isNested):
            return extent(of: inside).widened(
                by: markerWidth(ofList: index) + (isNested ? 0 : metrics.spacing.listIndent))
        case .item:
            return extent(of: inside).union(Extent(minimum: 2, natural: 2)).widened(
                by: metrics.spacing.markerGap)
        case .disclosure: return extent(of: inside).widened(by: 1 + metrics.spacing.markerGap)
        case .quote: return extent(of: inside).widened(by: 1 + metrics.spacing.quoteInset)
        case .card: return extent(of: inside).widened(by: 4)
        case .rule: return Extent(minimum: 3, natural: 3)
        case .table: return measureTable(index)
        case .drawing(let number):
            let natural = min(max(list.drawings[number].naturalWidth ?? Extent.unbounded, 2), Extent.unbounded)
            return Extent(minimum: min(natural, 10), natural: natural)
        case .columns:
            let columns = list.siblings(in: inside).map { extent(ofItem: $0) }
            return Extent(
                minimum: columns.map(\.minimum).max() ?? 0,
                natural: columns.reduce(-Self.columnGap) { $0 + $1.natural + Self.columnGap })
        case .column(.fixed(let width)):
            let width = min(max(width, 2), Extent.unbounded)
            return Extent(minimum: width, natural: width)
        case .row, .cell, .stack, .column, .float: return extent(of: inside)
        }
    }

    private func measureText(_ index: Int) -> Extent {
        list.text.bytes.withBytes { bytes in
            let breaker = LineBreaker(text: bytes[list.items[index].text], keepsWords: true)
            let natural = breaker.naturalWidth
            return Extent(minimum: min(breaker.widestWord(limit: 10_000), natural), natural: natural)
        }
    }
}
