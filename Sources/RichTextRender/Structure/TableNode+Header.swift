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
}
