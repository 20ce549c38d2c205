import RichTextModel

/// The cells of a table, each in the rows and columns that it covers.
struct TableGrid {
    struct Cell {
        /// The cell's boxes in the display list.
        let content: Range<Int>
        let isHeader: Bool
        var alignment: TableCellNode.Alignment?
        let rows: Range<Int>
        var columns: Range<Int>
    }

    /// No page has room for more, so a wider table becomes records, and spans past this are ignored.
    private static let widest: Int = 2_500

    private(set) var cells: [Cell] = []
    private(set) var rowCount: Int = 0
    private(set) var columnCount: Int = 0

    init(table: Int, in list: DisplayList) {
        let rows = Array(list.siblings(in: list.inside(table)))
        // For each column, the first row that no cell from above covers.
        var freeFrom: [Int] = []
        for (row, item) in rows.enumerated() {
            var column = 0
            // A renderer may have put other boxes in place of rows and cells. Each counts as a cell.
            let children = list.items[item].kind == .row ? list.inside(item) : item..<list.items[item].end
            for child in list.siblings(in: children) {
                var content = child..<list.items[child].end
                var isHeader = false
                var alignment: TableCellNode.Alignment?
                var width = 1
                var height = 1
                if case .cell(let header, let aligned, let columns, let rows) = list.items[child].kind {
                    content = list.inside(child)
                    isHeader = header
                    alignment = aligned
                    width = columns
                    height = rows
                }
                while column < freeFrom.count, freeFrom[column] > row { column += 1 }
                if column + width > Self.widest {
                    width = 1
                    height = 1
                }
                // A span stops short of a cell that reaches down from above.
                let wanted = column..<column + width
                let end = wanted.first { $0 < freeFrom.count && freeFrom[$0] > row } ?? wanted.upperBound
                let cell = Cell(
                    content: content, isHeader: isHeader, alignment: alignment,
                    rows: row..<min(row + height, rows.count),
                    columns: column..<end)
                if cell.rows.count > 1 {
                    freeFrom += repeatElement(0, count: max(end - freeFrom.count, 0))
                    for covered in cell.columns { freeFrom[covered] = cell.rows.upperBound }
                }
                cells.append(cell)
                column = end
            }
        }
        rowCount = rows.count
        // Columns past the last one that a cell starts in would be empty.
        columnCount = (cells.map(\.columns.lowerBound).max() ?? -1) + 1
        for index in cells.indices { cells[index].columns = cells[index].columns.clamped(to: 0..<columnCount) }
    }

    /// The grid with its first column on the right.
    var mirrored: TableGrid {
        var grid = self
        for (index, cell) in cells.enumerated() {
            grid.cells[index].columns =
                columnCount - cell.columns.upperBound..<columnCount - cell.columns.lowerBound
        }
        return grid
    }

    /// How many rows at the top hold header cells alone.
    var headerRowCount: Int { cells.first { !$0.isHeader }?.rows.lowerBound ?? rowCount }

    /// The index of the cell in each slot, row by row. An empty slot has a negative number of its own.
    var slots: [Int] {
        var slots = (0..<rowCount * columnCount).map { -2 - $0 }
        for (index, cell) in cells.enumerated() {
            for row in cell.rows {
                for column in cell.columns { slots[row * columnCount + column] = index }
            }
        }
        return slots
    }
}
