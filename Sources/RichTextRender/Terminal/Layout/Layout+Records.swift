import RichTextModel

// A table that is too wide for a grid.
extension Layout {
    /// Sets each row as lines of "header: value", with a rule between rows.
    mutating func placeRecords(_ grid: TableGrid, isMirrored: Bool, into filler: inout LineFiller) {
        let room = filler.room
        let headerRows = grid.headerRowCount < grid.rowCount ? grid.headerRowCount : 0
        let headers = grid.cells.prefix { $0.rows.lowerBound < headerRows }
        let body = Array(grid.cells[headers.endIndex...])
        let labels = labels(
            from: headers, endingAt: headerRows, for: body, isMirrored: isMirrored, into: &filler)

        let labelWidth = labels.values.map(\.widest).max().map { $0 + 2 } ?? 0
        let valueWidth = body.reduce(2) { max($0, extent(of: $1.content).minimum) }
        let isBeside = labelWidth <= room / 2 && labelWidth + valueWidth <= room
        let indent = isBeside ? labelWidth : labelWidth > 0 && valueWidth + 2 <= room ? 2 : 0

        var row = headerRows
        for cell in withSpansRepeated(body, room: room) {
            if exchange(&row, with: cell.rows.lowerBound) != cell.rows.lowerBound {
                filler.beginRow()
                if isMirrored { filler.alignRight(min(room, 40)) }
                filler.lines.append(
                    metrics.table[0], times: min(room, 40), SpanFormat(metrics.styles.tableBorder))
                filler.endRow()
            }
            let label = labels[cell.columns.lowerBound] ?? LineBuffer()
            let value = tightLines(of: cell.content, width: room - indent)
            let headsItsRow =
                cell.isHeader && label.count == 0 && grid.headerRowCount == 0 && indent + value.widest < room
            let field = Field(
                label: label, value: value, indent: indent, firstValueLine: isBeside ? 0 : label.count,
                valueHasColon: headsItsRow, colon: SpanFormat(metrics.styles.tableHeader))
            if isMirrored { field.drawMirrored(into: &filler) } else { field.draw(into: &filler) }
        }
    }

    /// The lines of a cell. Those that are aligned right lose the room on their left, to stay near their header.
    private mutating func tightLines(of content: Range<Int>, width: Int) -> LineBuffer {
        let lines = lines(of: content, width: width)
        let isMirrored = list.hasRightToLeftText && content.contains { list.items[$0].isMirrored }
        return isMirrored ? lines.withoutCommonIndent : lines
    }

    /// The label for each column, from the last row of headers.
    ///
    /// The other headers, and any that is too long to repeat, are set once on top.
    private mutating func labels(
        from headers: ArraySlice<TableGrid.Cell>, endingAt lastRow: Int, for body: [TableGrid.Cell],
        isMirrored: Bool,
        into filler: inout LineFiller
    ) -> [Int: LineBuffer] {
        let room = filler.room
        let used = Set(body.map(\.columns.lowerBound))
        var labels: [Int: LineBuffer] = [:]
        for header in headers {
            let label = tightLines(of: header.content, width: room - 1)
            if header.rows.upperBound >= lastRow, room > 2, label.count <= 4,
                header.columns.contains(where: used.contains)
            {
                for column in header.columns { labels[column] = label }
            } else {
                filler.addRows(label, alignsRight: isMirrored)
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

/// One "header: value" of a record.
private struct Field {
    let label: LineBuffer
    let value: LineBuffer
    /// The columns before the value.
    let indent: Int
    let firstValueLine: Int
    /// Whether the value is the header of its row.
    let valueHasColon: Bool
    let colon: SpanFormat

    private var lines: Range<Int> { 0..<max(label.count, firstValueLine + value.count) }

    func draw(into filler: inout LineFiller) {
        for line in lines {
            filler.beginRow()
            let start = filler.lines.column
            filler.lines.append(line: line, of: label)
            if line == label.count - 1 { filler.lines.append(":", width: 1, colon) }
            filler.lines.pad(to: start + indent)
            filler.lines.append(line: line - firstValueLine, of: value)
            if valueHasColon, line == value.count - 1 { filler.lines.append(":", width: 1, colon) }
            filler.endRow()
        }
    }

    func drawMirrored(into filler: inout LineFiller) {
        let valueWidth = indent + value.widest
        let labelWidth = label.widest
        for line in lines {
            filler.beginRow()
            let end = filler.lines.column + filler.room
            drawMirrored(
                line - firstValueLine, of: value, at: end - valueWidth, hasColon: valueHasColon,
                to: &filler.lines)
            drawMirrored(line, of: label, at: end - labelWidth, hasColon: true, to: &filler.lines)
            filler.endRow()
        }
    }

    /// Sets a line of a block that starts at `column`, if it has that line. A colon stands left of the last.
    private func drawMirrored(
        _ line: Int, of block: LineBuffer, at column: Int, hasColon: Bool, to row: inout LineBuffer
    ) {
        guard (0..<block.count).contains(line) else { return }
        let indent = block.indent(ofLine: line)
        if hasColon, line == block.count - 1 {
            row.pad(to: column + indent - 1)
            row.append(":", width: 1, colon)
        }
        row.pad(to: column + indent)
        row.append(line: line, of: block, droppingIndent: indent)
    }
}
