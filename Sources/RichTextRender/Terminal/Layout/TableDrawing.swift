/// Draws the lines of a table whose cells are laid out. A border runs wherever two slots hold different cells.
struct TableDrawing {
    let grid: TableGrid
    let slots: [Int]
    /// The column of each vertical border.
    let edges: [Int]
    /// The first line of each row.
    let tops: [Int]
    let contents: [LineBuffer]
    let glyphs: [String]
    let style: TerminalStyle

    private func cell(_ row: Int, _ column: Int) -> Int {
        (0..<grid.rowCount).contains(row) && (0..<grid.columnCount).contains(column)
            ? slots[row * grid.columnCount + column] : -1
    }

    /// Draws one line: a rule between two rows, or a line of text where both are the same row.
    func drawLine(_ line: Int, between above: Int, and below: Int, into filler: inout LineFiller) {
        let format = SpanFormat(style, role: .border)
        filler.beginRow()
        let start = filler.lines.column
        var column = 0
        while true {
            let upperLeft = cell(above, column - 1)
            let upperRight = cell(above, column)
            let lowerLeft = cell(below, column - 1)
            let lowerRight = cell(below, column)
            filler.lines.pad(to: start + edges[column])
            let glyph = junction(
                up: upperLeft != upperRight, down: lowerLeft != lowerRight, left: upperLeft != lowerLeft,
                right: upperRight != lowerRight)
            filler.lines.append(glyphs[glyph], width: 1, format)
            guard column < grid.columnCount else { break }
            if upperRight != lowerRight {
                filler.lines.append(glyphs[0], times: edges[column + 1] - edges[column] - 1, format)
            } else if upperRight >= 0 {
                drawText(line, ofCell: upperRight, into: &filler)
                column = grid.cells[upperRight].columns.upperBound - 1
            }
            column += 1
        }
        filler.endRow()
    }

    private func drawText(_ line: Int, ofCell index: Int, into filler: inout LineFiller) {
        let cell = grid.cells[index]
        let own = line - tops[cell.rows.lowerBound]
        guard contents[index].lines.indices.contains(own) else { return }
        let width = edges[cell.columns.upperBound] - edges[cell.columns.lowerBound] - Layout.tableChrome
        let spare = max(width - contents[index].lines[own].width, 0)
        let indent =
            switch cell.alignment {
            case .leading: 0
            case .center: spare / 2
            case .trailing: spare
            }
        filler.lines.pad(1 + indent)
        filler.lines.append(line: own, of: contents[index])
    }

    /// The index of the glyph that has lines in these directions.
    private func junction(up: Bool, down: Bool, left: Bool, right: Bool) -> Int {
        guard up || down else { return 0 }
        guard left || right else { return 1 }
        return 2 + (up ? (down ? 3 : 6) : 0) + (left ? (right ? 1 : 2) : 0)
    }
}
