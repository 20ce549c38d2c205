import RichTextModel

extension TableNode {
    /// How many rows at the top hold header cells alone, and span no row below them.
    public var headerRowCount: Int {
        var count = 0
        var reach = 0
        for (index, row) in content.enumerated() {
            for node in row.content {
                guard case .tableCell(let cell) = node, cell.isHeader else { return count }
                reach = max(reach, index + cell.rowSpan)
            }
            if reach == index + 1 { count = reach }
        }
        return count
    }

    /// The table with its columns' alignments on its cells, since a cell's renderer doesn't know its column.
    var withAlignedCells: TableNode {
        var table = self
        for (column, alignment) in alignments.enumerated() where alignment != .leading {
            for row in table.content.indices where column < table.content[row].content.count {
                guard case .tableCell(var cell) = table.content[row].content[column] else { continue }
                cell.alignment = alignment
                table.content[row].content[column] = .tableCell(cell)
            }
        }
        return table
    }
}
