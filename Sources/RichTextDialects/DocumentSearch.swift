import RichTextModel

/// Finds the documents in a response, and the record that each belongs to.
struct DocumentSearch {
    let dialects: [any Dialect]
    let limits: Limits
    private(set) var findings: [Finding] = []

    init(dialects: [any Dialect], limits: Limits) {
        self.dialects = dialects
        self.limits = limits
    }

    /// The outermost object with an id is the entry of all the documents in it.
    mutating func documents(in value: JSONValue, path: String = "") throws(ReadingError) -> [SourceDocument] {
        let id = ["_id", "documentId", "uuid", "id"].lazy.compactMap { value.plainObject?[$0]?.text }.first
        guard let id, !id.isEmpty, !dialects.contains(where: { $0.recognises(value) }) else {
            if let document = try document(of: value) {
                var found = SourceDocument(
                    document, field: path.suffix(after: ".") ?? (path.isEmpty ? nil : path))
                found.path = path
                return [found]
            }
            var documents: [SourceDocument] = []
            for (step, child) in value.steps {
                documents += try self.documents(in: child, path: path.appending(step: step))
            }
            return documents
        }
        let found = try fields(in: value, path: "")
        let names = found.map { $0.path.suffix(after: ".") ?? $0.path }
        let fields = Set(names).count == names.count ? names : found.map(\.path)
        let type =
            ["_type", "__typename", "blockType", "type"].lazy.compactMap { value[$0]?.string }.first
            ?? value["content"]?["component"]?.string
        var entry = Resource(.entry, id: id, contentType: type, fields: Self.plainFields(of: value))
        for (field, found) in zip(fields, found) { entry.fields[field] = JSONValue(found.document) }
        return zip(fields, found).map { field, found in
            var document = SourceDocument(found.document, entry: entry, field: field)
            document.path = path.appending(step: found.path)
            return document
        }
    }

    private mutating func fields(in value: JSONValue, path: String) throws(ReadingError) -> [(
        path: String, document: RichTextDocument
    )] {
        if let document = try document(of: value) { return [(path, document)] }
        var found: [(path: String, document: RichTextDocument)] = []
        for (step, child) in value.steps { found += try fields(in: child, path: path.appending(step: step)) }
        return found
    }

    private mutating func document(of value: JSONValue) throws(ReadingError) -> RichTextDocument? {
        guard let dialect = dialects.first(where: { $0.recognises(value) }) else { return nil }
        let conversion = Conversion(dialect, limits: limits)
        let document = conversion.document(of: value)
        if let error = conversion.error { throw error }
        findings += conversion.findings
        return document
    }

    /// A record's texts and numbers. Each CMS has its own name for the object that holds them.
    static func plainFields(of record: JSONValue) -> JSONObject {
        var fields = JSONObject()
        for object in [record] + ["attributes", "data", "fields", "content"].compactMap({ record[$0] }) {
            for (key, value) in object.plainObject ?? [:]
            where !key.hasPrefix("_") && !["id", "type", "component"].contains(key) {
                if let plain = value.text == nil ? value["current"] : value { fields[key] = plain }
            }
        }
        return fields
    }
}

extension JSONValue {
    /// The arrays and objects in the value, each with its key or `[index]`.
    fileprivate var steps: [(String, JSONValue)] {
        let all = array?.enumerated().map { ("[\($0)]", $1) } ?? plainObject?.map { ($0.key, $0.value) } ?? []
        return all.filter { $0.1.array != nil || $0.1.plainObject != nil }
    }
}

extension String {
    fileprivate func appending(step: String) -> String {
        isEmpty || step.hasPrefix("[") ? self + step : self + "." + step
    }
}
