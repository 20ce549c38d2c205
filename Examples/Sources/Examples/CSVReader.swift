import RichTextModel

/// Reads comma-separated values as a table whose first row is its header.
struct CSVReader: SourceFormat {
    let name: String = "csv"
    let suffixes: [String] = ["csv"]

    func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError) {
        let rows = try Self.rows(in: input.text()).map { $0.map { RichTextNode.text($0) } }
        guard let header = rows.first else { throw ReadingError(.noRichText, "the file has no rows") }
        collector.add(RichTextDocument([.table(header: header, rows: Array(rows.dropFirst()))]))
    }
}

extension CSVReader {
    /// A value in quotes can hold commas and line breaks, and has two quotes for one.
    fileprivate static func rows(in text: String) throws(ReadingError) -> [[String]] {
        var rows: [[String]] = []
        var row: [String] = []
        var value = ""
        var line = 1
        var openedOn: Int?
        var previous = Character(",")
        for character in text + "\n" {
            if character == "\"" {
                if openedOn == nil, previous == "\"" { value.append("\"") }
                openedOn = openedOn == nil ? line : nil
            } else if openedOn == nil, character == "," || character.isNewline {
                row.append(exchange(&value, with: ""))
                if character.isNewline { rows.append(exchange(&row, with: [])) }
            } else {
                value.append(character)
            }
            line = character.isNewline ? line + 1 : line
            previous = character
        }
        if let openedOn { throw ReadingError(.malformed, "a quote is never closed", line: openedOn) }
        return rows.filter { $0 != [""] }
    }
}
