/// Reads inputs one after another into one `RichTextSource`, and carries on after those that fail.
package struct SourceReader {
    private var builder: SourceBuilder
    /// What the first value seemed to be, to say so where there is no rich text.
    private var firstShape: String?

    package init(limits: Limits) { builder = SourceBuilder(limits: limits) }

    package var source: RichTextSource { builder.finish() }

    /// The error for inputs that held no document.
    package var noRichText: ReadingError {
        ReadingError(.noRichText, "no rich text: the input is \(firstShape ?? "empty")")
    }

    /// Adds every value of `input`, and returns an error for each that can't be read.
    ///
    /// `firstLine` numbers the lines of an input that is one part of a longer stream.
    package mutating func read(
        _ input: ByteBuffer, name: String = "", firstLine: Int? = nil, listsDocuments: Bool = true,
        lookahead: Lookahead.Cursor? = nil
    ) -> [ReadingError] {
        var values: JSONValues
        do {
            let text = try JSONText(input, limits: builder.limits)
            // The lookahead's positions mean nothing in text that was converted from UTF-16.
            values = try JSONValues(
                text, lookahead: text.buffer.withBytes(\.start) == input.withBytes(\.start) ? lookahead : nil)
        } catch {
            return [error]
        }
        let skippedLines = (firstLine ?? 1) - 1
        var errors: [ReadingError] = []
        while let result = values.next() {
            let line = (values.line ?? (firstLine == nil ? nil : 1)).map { $0 + skippedLines }
            switch result.flatMap({ value in Result { () throws(ReadingError) in try unquoted(value) } }) {
            case .success(let value):
                builder.origin = SourceDocument.Origin(
                    name: name, line: line, number: builder.origin.number + 1)
                builder.visit(value, at: Place(listsDocuments: listsDocuments))
                if listsDocuments, firstShape == nil, builder.documentCount == 0 {
                    firstShape = Self.shape(of: value)
                }
                errors += builder.takeErrors().map { ReadingError($0.kind, $0.message, line: line) }
            case .failure(var error):
                error.line = error.line.map { $0 + skippedLines } ?? line
                errors.append(error)
            }
        }
        return errors
    }

    /// Adds a document that came in another format, with the resources that it embeds.
    package mutating func add(_ document: RichTextDocument, name: String) {
        document.walk { if let resource = $0.target?.resolved { builder.resources.insert(resource) } }
        builder.origin = SourceDocument.Origin(name: name)
        builder.visit(JSONValue(document), at: Place())
    }

    /// The JSON inside a value that is a string of JSON, as database exports and logs have them.
    private func unquoted(_ value: JSONValue) throws(ReadingError) -> JSONValue {
        guard let text = value.string, let first = text.utf8.first(where: { !$0.isWhitespace }),
            first == "{" || first == "[" || first == "\""
        else { return value }
        let inner: JSONValue
        do { inner = try JSONValue(ByteBuffer(text.utf8), limits: builder.limits, storesDocuments: true) } catch
        {
            throw ReadingError(error.kind, "in the JSON that the string holds, \(error)")
        }
        return try unquoted(inner)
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
