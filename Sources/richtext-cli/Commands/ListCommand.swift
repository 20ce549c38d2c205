import RichTextModel
import RichTextRender

/// `richtext list`: every document in the input.
struct ListCommand {
    private let job: Job

    init(_ job: Job) { self.job = job }

    func run() throws {
        guard let documents = try Inputs(job: job).read().map(job.documents) else { return }
        let rows = documents.map { document in
            var row = document.summary
            row["path"] = JSONValue(document.path)
            return row
        }
        var output = try Output(job)
        try output.write(job.invocation.writesJSON ? rows.jsonArray : table(of: rows))
        try output.finish()
    }

    private func table(of rows: [JSONObject]) -> String {
        let header = ["ENTRY", "CONTENT TYPE", "FIELD", "LOCALE", "TITLE", "PATH"]
        func text(of value: JSONValue) -> String {
            guard let text = value.string, !text.isEmpty else { return "-" }
            return ControlCharacters.neutralized(text)
        }
        let cells = [header] + rows.map { row in row.map { text(of: $0.value) } }
        let widths = header.indices.map { column in
            cells.reduce(0) { max($0, min(DisplayWidth.of($1[column]), 48)) }
        }
        return cells.map { row in
            zip(row, widths).map { $0 + String(repeating: " ", count: max($1 - DisplayWidth.of($0), 0) + 2) }
                .joined().trimmed + "\n"
        }.joined()
    }
}
