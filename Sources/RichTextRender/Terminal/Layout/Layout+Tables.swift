import RichTextModel

extension Layout {
    /// The columns that a border and the padding on both sides of it take.
    static let tableChrome: Int = 3

    /// A table takes its natural width, or else wraps its cells between words, or else becomes records.
    mutating func placeTable(_ index: Int, into filler: inout LineFiller) {
        let grid = TableGrid(table: index, in: list)
        guard grid.columnCount > 0 else { return }
        let outer = exchange(&keepsWords, with: true)
        defer { keepsWords = outer }
        let room = filler.room - grid.columnCount * Self.tableChrome - 1
        guard room >= grid.columnCount, case let columns = columnExtents(of: grid),
            columns.reduce(0, { $0 + $1.minimum }) <= room
        else {
            return placeRecords(grid, isMirrored: list.items[index].isMirrored, into: &filler)
        }
        let widths = Self.share(room, among: columns)
        guard list.items[index].isMirrored else { return draw(grid, widths: widths, indent: 0, into: &filler) }
        draw(grid.mirrored, widths: widths.reversed(), indent: room - widths.reduce(0, +), into: &filler)
    }

    mutating func measureTable(_ index: Int) -> Extent {
        let columns = columnExtents(of: TableGrid(table: index, in: list))
        return columns.reduce(Extent(minimum: 1, natural: 1)) {
            Extent(minimum: $0.minimum + $1.minimum, natural: $0.natural + $1.natural).widened(
                by: Self.tableChrome)
        }
    }

    private mutating func columnExtents(of grid: TableGrid) -> [Extent] {
        var columns = [Extent](repeating: Extent(minimum: 1, natural: 1), count: grid.columnCount)
        func extent(of cell: TableGrid.Cell) -> Extent {
            let extent = self.extent(of: cell.content)
            // Anything but a line of text needs two columns to be set in.
            return cell.content.count > 1 ? extent.union(Extent(minimum: 2, natural: 2)) : extent
        }
        for cell in grid.cells where cell.columns.count == 1 {
            columns[cell.columns.lowerBound] = columns[cell.columns.lowerBound].union(extent(of: cell))
        }
        // What a spanning cell still lacks is spread over its columns.
        for cell in grid.cells where cell.columns.count > 1 {
            let wanted = extent(of: cell).widened(by: -Self.tableChrome * (cell.columns.count - 1))
            for measure in [\Extent.minimum, \.natural] {
                let lack = max(
                    wanted[keyPath: measure] - columns[cell.columns].reduce(0) { $0 + $1[keyPath: measure] }, 0)
                for (offset, column) in cell.columns.enumerated() {
                    columns[column][keyPath: measure] += (lack + offset) / cell.columns.count
                    columns[column].natural = max(columns[column].natural, columns[column].minimum)
                }
            }
        }
        return columns
    }

    // MARK: Grids

    private mutating func draw(_ grid: TableGrid, widths: [Int], indent: Int, into filler: inout LineFiller) {
        let edges = widths.reduce(into: [indent]) { $0.append($0[$0.count - 1] + $1 + Self.tableChrome) }
        let contents = grid.cells.map {
            lines(
                of: $0.content,
                width: edges[$0.columns.upperBound] - edges[$0.columns.lowerBound] - Self.tableChrome
            )
        }

        // Rows of one line each read well without rules between them.
        let isRuled =
            contents.contains { $0.count > 1 }
            || grid.cells.contains { $0.rows.count > 1 || $0.columns.count > 1 }
        let headerRows = grid.headerRowCount
        func hasRule(above row: Int) -> Bool {
            isRuled || row == 0 || row == headerRows || row == grid.rowCount
        }

        // The first line of each row, counted from the table's top border.
        var tops = [Int](repeating: 1, count: grid.rowCount + 1)
        var endingAt = [[Int]](repeating: [], count: grid.rowCount + 1)
        for (index, cell) in grid.cells.enumerated() where contents[index].count > 1 {
            endingAt[cell.rows.upperBound].append(index)
        }
        for row in 1...grid.rowCount {
            let end = endingAt[row].reduce(tops[row - 1] + 1) {
                max($0, tops[grid.cells[$1].rows.lowerBound] + contents[$1].count)
            }
            tops[row] = end + (hasRule(above: row) ? 1 : 0)
        }

        let drawing = TableDrawing(
            grid: grid, slots: grid.slots, edges: edges, tops: tops, contents: contents, glyphs: metrics.table,
            style: metrics.styles.tableBorder)
        for row in 0...grid.rowCount {
            if hasRule(above: row) {
                drawing.drawLine(tops[row] - 1, between: row - 1, and: row, into: &filler)
            }
            guard row < grid.rowCount else { break }
            for line in tops[row]..<tops[row + 1] - (hasRule(above: row + 1) ? 1 : 0) {
                drawing.drawLine(line, between: row, and: row, into: &filler)
            }
        }
    }
}
