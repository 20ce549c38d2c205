/// Reads Contentful's JSON in any of its shapes, as one value or as JSON Lines.
///
/// A value that can't be read is reported, and those after it still count.
public struct ContentfulReader: SourceFormat {
    /// The name `json`.
    public let name: String = "json"
    /// The extensions of JSON and JSON Lines.
    public let suffixes: [String] = ["json", "jsonl", "ndjson"]

    /// It is tried only where an input has none of Contentful's rich text.
    package var otherSearch: (any RichTextSearch)?
    /// False where only the other search is wanted.
    package var readsContentful: Bool = true

    /// A value without Contentful's rich text, and whether it has entries or assets.
    private typealias Leftover = (value: JSONValue, line: Int?, isUsed: Bool)

    /// Creates the reader.
    public init() {}

    /// Searches each JSON value for documents, entries and assets.
    public func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError) {
        let limits = collector.limits
        if let value = input.parsed {
            let leftover = add(value, from: input, line: nil, to: &collector)
            return search(leftover.map { [$0] } ?? [], of: input, into: &collector)
        }
        var values = try JSONValues(JSONText(input.buffer, limits: limits), jobs: collector.jobs)
        let skippedLines = (input.firstLine ?? 1) - 1
        var leftovers: [Leftover] = []
        var hasDocuments = false
        while let result = values.next() {
            let line = (values.line ?? (input.firstLine == nil ? nil : 1)).map { $0 + skippedLines }
            do {
                let value = try unquoted(result.get(), limits)
                let count = collector.builder.documentCount
                if let leftover = add(value, from: input, line: line, to: &collector) {
                    leftovers.append(leftover)
                }
                hasDocuments = hasDocuments || collector.builder.documentCount > count
                if hasDocuments || otherSearch == nil {
                    for leftover in leftovers { report(leftover, to: &collector) }
                    leftovers = []
                }
            } catch var error {
                error.line = error.line.map { $0 + skippedLines } ?? line
                collector.report(error)
            }
        }
        search(leftovers, of: input, into: &collector)
    }

    /// Looks for another CMS's rich text, and reports the values that have none.
    private func search(_ leftovers: [Leftover], of input: SourceInput, into collector: inout SourceCollector) {
        let isSpace = readsContentful && collector.builder.resources.isWholeSpace
        let search = isSpace ? nil : otherSearch
        let countBefore = collector.builder.documentCount
        var withOnlyRecords: [Leftover] = []
        for leftover in leftovers {
            collector.builder.begin(input, line: leftover.line)
            let count = collector.builder.documentCount
            do throws(ReadingError) {
                let isKnown = try search?.add(from: leftover.value, named: input.name, to: &collector) ?? false
                if !isKnown {
                    report(leftover, to: &collector)
                } else if collector.builder.documentCount == count {
                    withOnlyRecords.append((leftover.value, leftover.line, isUsed: true))
                }
            } catch var error {
                error.line = leftover.line
                collector.report(error)
            }
        }
        // In an export, the authors and categories beside the posts are no surprise.
        guard collector.builder.documentCount == countBefore else { return }
        for leftover in withOnlyRecords { report(leftover, to: &collector) }
    }

    private func add(
        _ value: JSONValue, from input: SourceInput, line: Int?, to collector: inout SourceCollector
    ) -> Leftover? {
        collector.builder.begin(input, line: line)
        let before = (documents: collector.builder.documentCount, resources: collector.builder.resourceCount)
        if readsContentful {
            collector.builder.visit(value, at: JSONPosition(listsDocuments: collector.listsDocuments))
        }
        let errors = exchange(&collector.builder.errors, with: [])
        for error in errors { collector.report(ReadingError(error.kind, error.message, line: line)) }
        guard collector.listsDocuments, collector.builder.documentCount == before.documents else { return nil }
        if collector.firstShape == nil {
            collector.firstShape = Self.shape(of: value)
            collector.hasOnlyEmptyCollection = Self.isEmptyCollection(value)
        }
        // Entries and assets without rich text are still of use, as the targets of links.
        return errors.isEmpty
            ? (value, line, collector.builder.resourceCount > before.resources || collector.builder.hasSyncPage)
            : nil
    }

    private func report(_ leftover: Leftover, to collector: inout SourceCollector) {
        guard let line = leftover.line else { return }
        let message =
            leftover.isUsed
            ? "the value has no rich text, and serves only for links"
            : "no rich text: the value is \(Self.shape(of: leftover.value))"
        collector.report(
            Finding(
                .noRichText, message, severity: leftover.isUsed ? .note : .warning,
                at: Finding.Place(line: line)))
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

    /// Whether the value is what REST or GraphQL answers where a query matches nothing.
    private static func isEmptyCollection(_ value: JSONValue) -> Bool {
        if let items = value.array ?? value.plainObject?["items"]?.array { return items.isEmpty }
        guard let answers = value.plainObject?["data"]?.plainObject, !answers.isEmpty else { return false }
        return answers.allSatisfy { $0.value.isNull || isEmptyCollection($0.value) }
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

/// Looks for another kind of rich text in JSON.
package protocol RichTextSearch: Sendable {
    /// Adds the documents and records that the value holds, and returns whether there were any. `name` is the input's.
    func add(from value: JSONValue, named name: String, to collector: inout SourceCollector)
        throws(ReadingError) -> Bool
}
