import RichTextModel

/// The cells of a table, each in the rows and columns that it covers.
struct TableGrid {
    struct Cell {
        /// The cell's boxes in the display list.
        let content: Range<Int>
        let isHeader: Bool
        var alignment: ColumnAlignment = .leading
        let rows: Range<Int>
        var columns: Range<Int>
    }

    private(set) var cells: [Cell] = []
    private(set) var rowCount: Int = 0
    private(set) var columnCount: Int = 0

    init(table: Int, in list: DisplayList) {
        let rows = Array(list.siblings(in: list.inside(table)))
        var cursor = ColumnCursor(rowCount: rows.count)
        for item in rows {
            cursor.beginRow()
            // A renderer may have put other boxes in place of rows and cells. Each counts as a cell.
            let children = list.items[item].kind == .row ? list.inside(item) : item..<list.items[item].end
            for child in list.siblings(in: children) {
                var content = child..<list.items[child].end
                var isHeader = false
                var alignment: ColumnAlignment = .leading
                var width = 1
                var height = 1
                if case .cell(let header, let aligned, let columns, let rows) = list.items[child].kind {
                    content = list.inside(child)
                    isHeader = header
                    alignment = aligned
                    width = columns
                    height = rows
                }
                let place = cursor.place(columnSpan: width, rowSpan: height)
                cells.append(
                    Cell(
                        content: content, isHeader: isHeader, alignment: alignment, rows: place.rows,
                        columns: place.columns))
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
