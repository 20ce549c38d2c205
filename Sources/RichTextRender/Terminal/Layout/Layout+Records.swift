import RichTextModel

// A table that is too wide for a grid.
extension Layout {
    /// Sets each row as lines of "header: value", with a rule between rows.
    mutating func placeRecords(_ grid: TableGrid, into filler: inout LineFiller) {
        let room = filler.room
        let headerRows = grid.headerRowCount < grid.rowCount ? grid.headerRowCount : 0
        let headers = grid.cells.prefix { $0.rows.lowerBound < headerRows }
        let body = Array(grid.cells[headers.endIndex...])
        let labels = labels(from: headers, endingAt: headerRows, for: body, into: &filler)

        let labelWidth = labels.values.map(\.widest).max().map { $0 + 2 } ?? 0
        let valueWidth = body.reduce(2) { max($0, extent(of: $1.content).minimum) }
        let isBeside = labelWidth <= room / 2 && labelWidth + valueWidth <= room
        let indent = isBeside ? labelWidth : labelWidth > 0 && valueWidth + 2 <= room ? 2 : 0
        let colon = SpanFormat(metrics.styles.tableHeader)

        var row = headerRows
        for cell in withSpansRepeated(body, room: room) {
            if exchange(&row, with: cell.rows.lowerBound) != cell.rows.lowerBound {
                filler.beginRow()
                filler.lines.append(
                    metrics.table[0], times: min(room, 40), SpanFormat(metrics.styles.tableBorder))
                filler.endRow()
            }
            let label = labels[cell.columns.lowerBound] ?? LineBuffer()
            let value = lines(of: cell.content, width: room - indent)
            let firstValueLine = isBeside ? 0 : label.count
            let headsItsRow =
                cell.isHeader && label.count == 0 && grid.headerRowCount == 0 && indent + value.widest < room
            for line in 0..<max(label.count, firstValueLine + value.count) {
                filler.beginRow()
                let start = filler.lines.column
                filler.lines.append(line: line, of: label)
                if line == label.count - 1 { filler.lines.append(":", width: 1, colon) }
                filler.lines.pad(to: start + indent)
                filler.lines.append(line: line - firstValueLine, of: value)
                if headsItsRow, line == value.count - 1 { filler.lines.append(":", width: 1, colon) }
                filler.endRow()
            }
        }
    }

    /// The label for each column, from the last row of headers.
    ///
    /// The other headers, and any that is too long to repeat, are set once on top.
    private mutating func labels(
        from headers: ArraySlice<TableGrid.Cell>, endingAt lastRow: Int, for body: [TableGrid.Cell],
        into filler: inout LineFiller
    ) -> [Int: LineBuffer] {
        let room = filler.room
        let used = Set(body.map(\.columns.lowerBound))
        var labels: [Int: LineBuffer] = [:]
        for header in headers {
            let label = lines(of: header.content, width: room - 1)
            if header.rows.upperBound >= lastRow, room > 2, label.count <= 4,
                header.columns.contains(where: used.contains)
            {
                for column in header.columns { labels[column] = label }
            } else {
                filler.addRows(label)
            }
        }
        return labels
    }

    /// A short cell that spans rows belongs to each of their records.
    private mutating func withSpansRepeated(_ cells: [TableGrid.Cell], room: Int) -> [TableGrid.Cell] {
        let spanning = cells.filter {
            $0.rows.count > 1 && $0.content.count == 1 && extent(of: $0.content).natural <= room
        }
        guard !spanning.isEmpty else { return cells }
        let repeated = spanning.prefix(1_000).flatMap { cell in
            cell.rows.dropFirst().prefix(50).map { row in
                TableGrid.Cell(
                    content: cell.content, isHeader: cell.isHeader, rows: row..<row + 1, columns: cell.columns)
            }
        }
        return (cells + repeated).sorted {
            ($0.rows.lowerBound, $0.columns.lowerBound) < ($1.rows.lowerBound, $1.columns.lowerBound)
        }
    }
}
