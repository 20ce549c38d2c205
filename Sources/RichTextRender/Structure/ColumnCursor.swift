/// Finds the columns of a table's cells, which come in reading order and may span rows.
struct ColumnCursor {
    /// No page has room for more columns, so spans past this are ignored.
    private static let widest: Int = 2_500

    private var row: Int = -1
    private var column: Int = 0
    /// For each column, the first row that no cell from above covers.
    private var freeFrom: [Int] = []

    private let rowCount: Int

    init(rowCount: Int) { self.rowCount = rowCount }

    mutating func beginRow() {
        row += 1
        column = 0
    }

    /// The rows and the columns that the next cell covers.
    mutating func place(columnSpan: Int, rowSpan: Int) -> (rows: Range<Int>, columns: Range<Int>) {
        while column < freeFrom.count, freeFrom[column] > row { column += 1 }
        let fits = column + columnSpan <= Self.widest
        let rows = row..<min(row + (fits ? rowSpan : 1), rowCount)
        // A span stops short of a cell that reaches down from above.
        let wanted = column..<column + (fits ? columnSpan : 1)
        let end = wanted.first { $0 < freeFrom.count && freeFrom[$0] > row } ?? wanted.upperBound
        let columns = column..<end
        if rows.count > 1 {
            freeFrom += repeatElement(0, count: max(end - freeFrom.count, 0))
            for covered in columns { freeFrom[covered] = rows.upperBound }
        }
        column = end
        return (rows, columns)
    }
}
