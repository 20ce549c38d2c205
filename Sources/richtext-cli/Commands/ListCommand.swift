import RichTextModel
import RichTextRender

/// `richtext list`: every document in the input.
struct ListCommand {
    private let job: Job

    init(_ job: Job) { self.job = job }

    func run() throws {
        guard let documents = try job.everyDocument() else { return }
        let rows = documents.map { document in
            var row = document.summary(job.configuration)
            row["path"] = JSONValue(document.path)
            return row
        }
        var output = try Output(job)
        try output.write(job.invocation.writesJSON ? rows.jsonArray : table(of: rows))
        try output.finish()
    }

    private func table(of rows: [JSONObject]) -> String {
        let header = ["ENTRY", "CONTENT TYPE", "FIELD", "LOCALE", "TITLE", "PATH"]
        let cells =
            [header]
            + rows.map {
                $0.map {
                    $0.value.string.flatMap { $0.isEmpty ? nil : ControlCharacters.neutralized($0) } ?? "-"
                }
            }
        let widths = header.indices.map { column in
            cells.reduce(0) { max($0, min(DisplayWidth.of($1[column]), 48)) }
        }
        return cells.map { row in
            zip(row, widths).map { $0 + String(repeating: " ", count: max($1 - DisplayWidth.of($0), 0) + 2) }
                .joined().trimmed + "\n"
        }.joined()
    }
}

extension Job {
    /// The documents of all locales and of linked entries too, unless the options choose among them.
    func everyDocument() throws -> [SourceDocument]? {
        var selection = invocation.selection
        (selection.includesLinked, selection.includesAllLocales) = (true, true)
        return try Inputs(job: self).read().map(selection.documents)
    }
}

extension [JSONObject] {
    /// A JSON array with each object on a line of its own.
    var jsonArray: String {
        isEmpty ? "[]\n" : "[\n" + map { JSONValue($0).json }.joined(separator: ",\n") + "\n]\n"
    }
}
