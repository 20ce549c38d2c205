import RichTextModel

/// Finds the records in a response, and the documents in and outside them.
final class RecordSearch {
    enum Item {
        case document(SourceDocument)
        case record(Resource, [SourceDocument])
        case asset(Resource)
    }

    /// The keys that APIs put around any list, and that say nothing about its records.
    private static let wrappers: Set<String> = [
        "data", "docs", "result", "results", "items", "edges", "node", "nodes", "story", "stories",
    ]

    private let dialects: [any Dialect]
    private let limits: Limits
    /// The input's name without its folder, its extension and a page's number.
    private let inputStem: String?
    private(set) var findings: [Finding] = []
    private(set) var error: ReadingError?
    /// Whether something was left out because it is the system's own, such as an account or a plug-in's keys.
    private(set) var hasSystemRows: Bool = false

    init(dialects: [any Dialect], limits: Limits, inputName: String) {
        self.dialects = dialects
        self.limits = limits
        let stem = (inputName.suffix(after: "/") ?? inputName).prefix { $0 != "." }
        inputStem = stem.isEmpty ? nil : String(stem)
    }

    /// The outermost object with an id is the record of all the documents in it.
    func items(in row: JSONValue, path: String = "", collection: String? = nil) -> [Item] {
        let value = Systems.content(ofRow: row)
        if value.isNull, !row.isNull { hasSystemRows = true }
        if let document = document(of: value) {
            var found = SourceDocument(document, field: path.suffix(after: ".") ?? (path.isEmpty ? nil : path))
            found.path = path
            return [.document(found)]
        }
        let facts = Systems.facts(of: value)
        if facts?.type == "translation.metadata" {
            let message = "the documents that a translation.metadata joins stay entries of their own"
            let finding = Finding(.contentLeftOut, message)
            if !findings.contains(finding) { findings.append(finding) }
            return []
        }
        if var file = facts?.file {
            file.id = value.recordID ?? file.id
            return [.asset(file)]
        }
        if value.recordID != nil || facts != nil {
            let collection = collection ?? inputStem
            let (record, documents) = record(value, path: path, collection: collection)
            guard facts != nil || !documents.isEmpty else { return [] }
            if facts?.isPrivate ?? false, documents.isEmpty {
                hasSystemRows = true
                return []
            }
            let translations = (facts?.nestedTranslations ?? []).map {
                self.record(
                    $0, path: path.appending(step: "localizations"), collection: collection, inside: record)
            }
            return ([(record, documents)] + translations).map(Item.record)
        }
        if let elements = value.array {
            return elements.enumerated().flatMap {
                items(in: $1, path: "\(path)[\($0)]", collection: collection)
            }
        }
        return (value.plainObject ?? [:]).filter { $0.value.text == nil }.flatMap { key, child in
            items(
                in: child, path: path.appending(step: key),
                collection: Self.wrappers.contains(key) ? collection : key)
        }
    }

    /// `original` is the record that this one translates, where it came inside that.
    private func record(_ value: JSONValue, path: String, collection: String?, inside original: Resource? = nil)
        -> (Resource, [SourceDocument])
    {
        let reader = FieldReader(convert: document)
        var record = reader.record(value, collection: collection, path: "")
        if let original { record.markAsCopy(inside: original) }
        let found = reader.documents
        let ownPaths = Set(value.recordMembers(at: "").map(\.path))
        func name(_ path: String) -> String { path.suffix(after: ".") ?? path }
        let paths = found.map(\.path).uniqued()
        let counts = Dictionary(paths.map { (name($0), 1) }, uniquingKeysWith: +)

        let documents = found.map { item in
            // Rich text inside a section is known by its path where its name alone would be ambiguous.
            let isClear = counts[name(item.path)] == 1 && record[name(item.path)] == nil
            let field = ownPaths.contains(item.path) || isClear ? name(item.path) : item.path
            let sharedLocale =
                record.holdsAllLocales
                ? record.valuesByLocale.first { record.sharedFields.contains($0.field) }?.locale : nil
            var document = SourceDocument(
                item.value.document ?? RichTextDocument(), entry: record, field: field,
                locale: item.locale ?? sharedLocale)
            document.path = path.appending(step: item.path)
            return document
        }
        return (record, documents)
    }

    private func document(of value: JSONValue) -> RichTextDocument? {
        guard let dialect = dialects.first(where: { $0.recognises(value) }) else { return nil }
        let conversion = Conversion(dialect, limits: limits)
        let document = conversion.document(of: value)
        error = error ?? conversion.error
        findings += conversion.findings
        return document
    }
}
