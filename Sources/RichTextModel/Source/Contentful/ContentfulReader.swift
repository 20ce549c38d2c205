/// Reads Contentful's JSON in any of its shapes, as one value or as JSON Lines.
///
/// A value that can't be read is reported, and those after it still count.
public struct ContentfulReader: SourceFormat {
    /// The name `json`.
    public let name: String = "json"
    /// The extensions of JSON and JSON Lines.
    public let suffixes: [String] = ["json", "jsonl", "ndjson"]

    /// Creates the reader.
    public init() {}

    /// Searches each JSON value for documents, entries and assets.
    public func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError) {
        let limits = collector.limits
        var values = try JSONValues(JSONText(input.buffer, limits: limits))
        let skippedLines = (input.firstLine ?? 1) - 1
        while let result = values.next() {
            let line = (values.line ?? (input.firstLine == nil ? nil : 1)).map { $0 + skippedLines }
            do {
                add(try unquoted(result.get(), limits), from: input, line: line, to: &collector)
            } catch var error {
                error.line = error.line.map { $0 + skippedLines } ?? line
                collector.report(error)
            }
        }
    }

    private func add(
        _ value: JSONValue, from input: SourceInput, line: Int?, to collector: inout SourceCollector
    ) {
        collector.builder.begin(input.name, line: line)
        let before = (documents: collector.builder.documentCount, resources: collector.builder.resourceCount)
        collector.builder.visit(value, at: JSONPosition(listsDocuments: collector.listsDocuments))
        if collector.listsDocuments, collector.builder.documentCount == before.documents {
            if collector.firstShape == nil { collector.firstShape = Self.shape(of: value) }
            if line != nil, collector.builder.errors.isEmpty {
                // Entries and assets without rich text are still of use, as the targets of links.
                let isUsed = collector.builder.resourceCount > before.resources || collector.builder.hasSyncPage
                let message =
                    isUsed
                    ? "the value has no rich text, and serves only for links"
                    : "no rich text: the value is \(Self.shape(of: value))"
                collector.report(
                    Finding(
                        .noRichText, message, severity: isUsed ? .note : .warning, at: Finding.Place(line: line)
                    ))
            }
        }
        for error in exchange(&collector.builder.errors, with: []) {
            collector.report(ReadingError(error.kind, error.message, line: line))
        }
    }

    /// The JSON inside a value that is a string of JSON, as database exports and logs have them.
    private func unquoted(_ value: JSONValue, _ limits: Limits) throws(ReadingError) -> JSONValue {
        guard let text = value.string, let first = text.utf8.first(where: { !$0.isWhitespace }),
            first == "{" || first == "[" || first == "\""
        else { return value }
        let inner: JSONValue
        do { inner = try JSONValue(ByteBuffer(text.utf8), limits: limits, storesDocuments: true) } catch {
            throw ReadingError(error.kind, "in the JSON that the string holds, \(error)")
        }
        return try unquoted(inner, limits)
    }

    private static func shape(of value: JSONValue) -> String {
        if let array = value.array { return array.isEmpty ? "an empty array" : "an array of other values" }
        guard let object = value.plainObject else {
            return value.string == nil ? "the value \(value.json)" : "a plain string"
        }
        if let type = object["nodeType"]?.string { return "a single \(type) node, not a document" }
        if let items = (object["items"] ?? object["entries"])?.array {
            return items.isEmpty
                ? "a collection without items"
                : "a collection whose items have no rich text field (long text fields are Markdown)"
        }
        let resource = object.system["type"]?.string
        let keys = ((resource == nil ? nil : object["fields"]?.plainObject) ?? object).map(\.key)
        let list =
            keys.isEmpty ? "none" : keys.prefix(8).joined(separator: ", ") + (keys.count > 8 ? ", …" : "")
        return resource.map { "a Contentful \($0) with these fields: \(list)" }
            ?? "a JSON object with these keys: \(list)"
    }
}
