import RichTextModel
import RichTextPublishing
import RichTextRender

extension Command {
    static let list: Command = Command(
        name: "list", synopsis: "[--json] [FILE...]", help: "List every page and document",
        options: Inputs.options + [.json, .output, .config], ignoredOptions: render.options,
        run: ListCommand.run)
}

/// `richtext list`: every document in the input, and every page.
private enum ListCommand {
    static func run(_ arguments: Arguments, reporter: Reporter) throws {
        let inputs = try Inputs(arguments, reporter: reporter)
        let pipeline = inputs.pipeline(settings: try Settings(arguments))
        let coverage: Plan.Coverage = arguments.has(.json) ? .composed : .everyPage
        inputs.usesMmap = true
        inputs.hasPages = { pipeline.findsPages(in: $0, covering: coverage) }
        try inputs.expandFolders()
        guard let read = inputs.read() else { return }
        let plan = pipeline.plan(of: read, covering: coverage, rules: pipeline.pageRules)
        let context = plan.context
        var documents = try inputs.selection.allDocuments(in: plan.source)
        let pages = Pages(plan, among: documents)
        if arguments.has(.json) { documents = forScripts(documents, of: read, pages: pages) }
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

    /// Scripts take each row for a rich text field. So a page of components has a row only where no other row
    /// names it, and no other entry without rich text has one unless that is all that was selected.
    private static func forScripts(_ documents: [SourceDocument], of read: RichTextSource, pages: Pages)
        -> [SourceDocument]
    {
        let withRichText = Set(read.documents.map(\.entryNumber))
        func isField(_ document: SourceDocument) -> Bool {
            document.subject == .text && withRichText.contains(document.entryNumber)
        }
        let namedPages = Set(documents.filter(isField).compactMap(pages.page))
        let rows = documents.filter { document in
            guard document.subject == .entry, pages.plan.isOfPage(document) else { return isField(document) }
            return !namedPages.contains(document.entryID ?? "")
        }
        return rows.isEmpty ? documents : rows
    }

    private static func row(for document: SourceDocument, page: String?) -> JSONObject {
        var row = document.summary
        row["path"] = JSONValue(document.isFile ? document.origin.name : document.path)
        row["page"] = page.map { JSONValue($0) } ?? .null
        row["draft"] = JSONValue(document.isUnpublished)
        row["status"] = document.status.map { JSONValue($0.rawValue) } ?? .null
        return row
    }

    private static func table(of rows: some Sequence<JSONObject>) -> some Sequence<String> {
        let header = ["ENTRY", "CONTENT TYPE", "FIELD", "LOCALE", "TITLE", "PATH", "PAGE", "STATUS"]
        func cell(_ text: String?) -> String {
            guard let text, !text.isEmpty else { return "-" }
            return ControlCharacters.neutralized(text)
        }
        let cells =
            [header] + rows.map { row in row.filter { $0.key != "draft" }.map { cell($0.value.string) } }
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
    let plan: Plan
    /// For each component, the id of the first page that shows it.
    private let hosts: [String: String]

    init(_ plan: Plan, among documents: [SourceDocument]) {
        self.plan = plan
        hosts = documents.allSatisfy(plan.isOfPage) ? [:] : plan.hosts
    }

    func page(of document: SourceDocument) -> String? {
        document.entryID.flatMap { plan.isOfPage(document) ? $0 : hosts[$0] }
    }
}
