import RichTextModel
import RichTextPublishing
import RichTextRender

extension Command {
    static let list: Command = Command(
        name: "list", synopsis: "[--json] [FILE...]", help: "List every page and document",
        options: Inputs.options + [.json, .output, .config], ignoredOptions: render.options,
        run: ListCommand.run)
}

/// `richtext list`: every document in the input, and every page that is made of components.
private enum ListCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        let inputs = try Inputs(arguments, reporter: reporter)
        let pipeline = inputs.pipeline(settings: try Settings(arguments))
        inputs.usesMmap = true
        inputs.hasPages = { pipeline.findsPages(in: $0, scope: .composed) }
        guard let read = inputs.read() else { return }
        let rules = pipeline.pageRules
        let source = pipeline.withPages(read, scope: .composed, rules: rules)
        let context = PageContext(resources: source.resources, locale: nil, rules: rules)
        var documents = try inputs.selection.allDocuments(in: source)
        let pages = Pages(source, index: PageIndex(read, rules: rules), in: context)
        if arguments.has(.json) {
            // Scripts take each row for a field. So a page of components has a row only where none names it.
            let named = Set(documents.filter { !$0.isComposed }.compactMap(pages.page))
            documents.removeAll { $0.isComposed && named.contains($0.entryID ?? "") }
        }
        let rows = stride(from: 0, to: documents.count, by: 256).lazy.flatMap { [documents] start in
            context.titled(documents[start...].prefix(256)).map { row(for: $0, page: pages.page(of: $0)) }
        }

        var output = try Output(arguments, of: inputs)
        if arguments.has(.json) {
            try output.write(array: rows)
        } else {
            try output.write(lines: table(of: rows))
        }
        try output.finish()
    }

    private static func row(for document: SourceDocument, page: String?) -> JSONObject {
        var row = document.summary
        row["path"] = JSONValue(document.path)
        row["page"] = page.map { JSONValue($0) } ?? .null
        row["draft"] = JSONValue(document.isDraft)
        return row
    }

    private static func table(of rows: some Sequence<JSONObject>) -> some Sequence<String> {
        let header = ["ENTRY", "CONTENT TYPE", "FIELD", "LOCALE", "TITLE", "PATH", "PAGE", "STATUS"]
        func cell(_ text: String?) -> String {
            guard let text, !text.isEmpty else { return "-" }
            return ControlCharacters.neutralized(text)
        }
        let cells =
            [header] + rows.map { row in row.map { cell($0.value.bool ?? false ? $0.key : $0.value.string) } }
        let widths = header.indices.map { column in
            cells.reduce(0) { max($0, min(DisplayWidth.of($1[column]), 48)) }
        }
        return cells.lazy.map { row in
            zip(row, widths).map { $0 + String(repeating: " ", count: max($1 - DisplayWidth.of($0), 0) + 2) }
                .joined().trimmed
        }
    }
}

/// Which page each document is on.
private struct Pages {
    private let index: PageIndex
    /// For each component, the id of the first page that shows it.
    private var hosts: [String: String] = [:]

    init(_ source: RichTextSource, index: PageIndex, in context: PageContext) {
        self.index = index
        for page in source.entries where index.composed.contains(page.number) {
            for component in context.components(reachedFrom: source.resources.withAllFields(page.record)) {
                hosts[component.id] = hosts[component.id] ?? page.record.id
            }
        }
    }

    func page(of document: SourceDocument) -> String? {
        document.entryID.flatMap { index.pages.contains(document.entryNumber) ? $0 : hosts[$0] }
    }
}
