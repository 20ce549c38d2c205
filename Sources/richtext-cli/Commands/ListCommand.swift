import RichTextModel
import RichTextPublishing
import RichTextRender

extension Command {
    static let list: Command = Command(
        name: "list", synopsis: "[--json] [FILE...]", help: "List every document",
        options: Inputs.options + [.json, .output, .config], ignoredOptions: render.options,
        run: ListCommand.run)
}

/// `richtext list`: every document in the input.
private enum ListCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        let inputs = try Inputs(arguments, reporter: reporter)
        let settings = try Settings(arguments)
        inputs.usesMmap = true
        guard let documents = try inputs.read().map(inputs.allDocuments) else { return }
        let rows = stride(from: 0, to: documents.count, by: 256).lazy.flatMap { start in
            settings.configuration.settingTitles(of: documents[start...].prefix(256)).map(row)
        }
        var output = try Output(arguments, of: inputs)
        if arguments.has(.json) {
            try output.write(array: rows)
        } else {
            try output.write(lines: table(of: rows))
        }
        try output.finish()
    }

    private static func row(for document: SourceDocument) -> JSONObject {
        var row = document.summary
        row["path"] = JSONValue(document.path)
        return row
    }

    private static func table(of rows: some Sequence<JSONObject>) -> some Sequence<String> {
        let header = ["ENTRY", "CONTENT TYPE", "FIELD", "LOCALE", "TITLE", "PATH"]
        func text(of value: JSONValue) -> String {
            guard let text = value.string, !text.isEmpty else { return "-" }
            return ControlCharacters.neutralized(text)
        }
        let cells = [header] + rows.map { row in row.map { text(of: $0.value) } }
        let widths = header.indices.map { column in
            cells.reduce(0) { max($0, min(DisplayWidth.of($1[column]), 48)) }
        }
        return cells.lazy.map { row in
            zip(row, widths).map { $0 + String(repeating: " ", count: max($1 - DisplayWidth.of($0), 0) + 2) }
                .joined().trimmed
        }
    }
}
