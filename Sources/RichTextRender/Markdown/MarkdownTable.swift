import RichTextModel

/// Collects the cells of a table, and writes it once all are known.
struct MarkdownTable {
    private struct Cell {
        var text: String = ""
        var isHeader: Bool = false
        var spans: String = ""
        var width: Int = 0
    }

    /// Whether the cells hold HTML, in which Markdown isn't read.
    let isHTML: Bool
    /// The cell that is being written.
    var cell: ByteBuffer = ByteBuffer()
    var alignments: [ColumnAlignment] = []
    /// False where a cell holds a stand-in, whose width is not that of what will be there.
    var knowsWidths: Bool = true
    private var rows: [[Cell]] = []

    init(isHTML: Bool) { self.isHTML = isHTML }

    var isEmpty: Bool { rows.allSatisfy(\.isEmpty) }

    mutating func beginRow() {
        endStrayText()
        rows.append([])
    }

    /// Makes a cell of what a renderer wrote outside any.
    mutating func endStrayText() {
        if !cell.isEmpty { endCell(like: TableCellNode([])) }
    }

    mutating func endCell(like node: TableCellNode) {
        if rows.isEmpty { rows.append([]) }
        let spans =
            (node.columnSpan > 1 ? " colspan=\"\(node.columnSpan)\"" : "")
            + (node.rowSpan > 1 ? " rowspan=\"\(node.rowSpan)\"" : "")
        rows[rows.count - 1].append(
            cell.withBytes {
                Cell(
                    text: $0.validatedString(), isHeader: node.isHeader, spans: spans,
                    width: DisplayWidth.of($0))
            })
        cell.truncate(to: 0)
    }

    /// The table with pipes. Its columns are aligned where that keeps the lines short enough to read.
    var pipes: String {
        var widths = [Int](repeating: 3, count: rows.map(\.count).max() ?? 0)
        for row in rows {
            for (index, cell) in row.enumerated() { widths[index] = max(widths[index], cell.width) }
        }
        let isAligned = knowsWidths && widths.reduce(1) { $0 + $1 + 3 } <= 120
        let hasHeader = rows[0].allSatisfy(\.isHeader)

        var text = ByteBuffer()
        func write(_ row: [Cell], columns: Int) {
            text.append(literal: text.isEmpty ? "|" : "\n|")
            for index in 0..<columns {
                let cell = index < row.count ? row[index] : Cell()
                text.append(literal: " ")
                text.append(cell.text)
                if isAligned { text.append(spaces: widths[index] - cell.width) }
                text.append(literal: " |")
            }
        }
        write(hasHeader ? rows[0] : [], columns: widths.count)
        let rules = widths.enumerated().map {
            Cell(text: rule(ofColumn: $0, width: isAligned ? $1 : 3), width: $1)
        }
        write(rules, columns: widths.count)
        for row in rows.dropFirst(hasHeader ? 1 : 0) {
            write(row, columns: isAligned ? widths.count : max(row.count, 1))
        }
        return text.withBytes { $0.validatedString() }
    }

    private func rule(ofColumn column: Int, width: Int) -> String {
        let alignment = column < alignments.count ? alignments[column] : .leading
        let start = alignment == .center ? ":" : "-"
        let end = alignment == .leading ? "-" : ":"
        return start + String(repeating: "-", count: width - 2) + end
    }

    var html: String {
        let lines = rows.flatMap { row in
            ["<tr>"]
                + row.map { $0.isHeader ? "<th\($0.spans)>\($0.text)</th>" : "<td\($0.spans)>\($0.text)</td>" }
                + ["</tr>"]
        }
        return (["<table>", "<tbody>"] + lines + ["</tbody>", "</table>"]).joined(separator: "\n")
    }
}
