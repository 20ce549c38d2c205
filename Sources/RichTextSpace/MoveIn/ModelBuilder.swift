import RichTextModel

/// Makes the content types that fit some entries.
struct ModelBuilder {
    let destination: Destination
    let log: ImportLog

    /// A content type for each that the entries use. One that the space has keeps its fields, and gains the new ones.
    func types(for entries: [PendingEntry]) -> [JSONValue] {
        let groups = Dictionary(grouping: entries, by: \.contentType)
        return entries.map(\.contentType).uniqued().compactMap { type($0, for: groups[$0] ?? []) }
    }

    /// Nil where the space's own type has every field.
    private func type(_ id: String, for entries: [PendingEntry]) -> JSONValue? {
        let existing = destination.model(of: id)
        let names = entries.flatMap { $0.fields.map(\.key) }.uniqued()
        let added = names.filter { existing?[$0] == nil }.compactMap { field($0, for: entries) }
        guard existing == nil || !added.isEmpty else { return nil }

        let fields = (existing?.fields.map(\.definition) ?? []) + added
        if fields.count > FieldLimits.fields {
            log.fail(
                .fieldSize,
                "the content type \(id) would have \(fields.count) fields, and Contentful allows \(FieldLimits.fields)"
            )
        }
        if !id.isValidID { log.fail(.importRefused, "\"\(id)\" can't be the id of a content type") }
        let shortTexts = fields.filter { $0["type"] == "Symbol" }.compactMap { $0["id"]?.string }
        let title =
            existing?.displayField ?? shortTexts.first { $0.lowercased() == "title" }
            ?? shortTexts.first { $0.lowercased() == "name" }
        var type = existing?.definition ?? ["name": JSONValue(id.withCapital)]
        type["sys"] = ["id": JSONValue(id), "type": "ContentType", "publishedVersion": 1]
        type["displayField"] = title.map { JSONValue($0) } ?? .null
        type["fields"] = JSONValue(fields.map { JSONValue($0) })
        return JSONValue(type)
    }

    /// Where one file has a list and another a single text or link, the latter is a list of one.
    private func unifyLists(in name: String, of entries: [PendingEntry]) {
        func asList(_ value: JSONValue) -> JSONValue { value.array == nil ? [value] : value }
        let values = entries.flatMap { $0.fields[name]?.object ?? [:] }.map(\.value)
        guard values.contains(where: { $0.array != nil }),
            ContentType.Field(inferring: name, from: values.map(asList))?.type == "Array"
        else { return }
        for entry in entries {
            for (locale, value) in entry.fields[name]?.object ?? [:] where value.array == nil {
                entry.set(name, to: asList(value), in: locale)
            }
        }
    }

    private func field(_ name: String, for entries: [PendingEntry]) -> JSONObject? {
        unifyLists(in: name, of: entries)
        let values = entries.flatMap { $0.fields[name]?.object ?? [:] }
        guard let field = ContentType.Field(inferring: name, from: values.map(\.value)) else { return nil }
        if !name.isValidID { log.fail(.importRefused, "\"\(name)\" is too long for the id of a field") }
        // A number among texts, such as a title of digits, is a text too.
        for entry in entries where field.type == "Symbol" || field.type == "Text" {
            for (locale, value) in entry.fields[name]?.object ?? [:] where value.string == nil {
                entry.set(name, to: JSONValue(value.text ?? ""), in: locale)
            }
        }
        var definition = field.definition
        let source = destination.options.conversions.first { $0.value == name }?.key
        let isLikeSource = source.flatMap { destination.model(of: entries[0].contentType)?[$0] }?.isLocalized
        definition["localized"] = JSONValue(
            isLikeSource ?? values.contains { $0.key != destination.defaultLocale })
        return definition
    }
}

extension ContentType.Field {
    /// The field that holds all these values, or nil if there are none.
    init?(inferring id: String, from values: [JSONValue]) {
        guard !values.isEmpty else { return nil }
        var definition: JSONObject = ["id": JSONValue(id), "name": JSONValue(id.withCapital)]
        for (key, value) in Self.type(of: values) { definition[key] = value }
        self.init(id: id, definition: definition)
    }

    /// A field for one picture, or for several.
    static func pictures(_ id: String, isList: Bool) -> Self {
        let link: JSONObject = ["type": "Link", "linkType": "Asset"]
        return Self(id: id, definition: isList ? ["type": "Array", "items": JSONValue(link)] : link)
    }

    private static func type(of values: [JSONValue]) -> JSONObject {
        if values.allSatisfy({ $0["sys"]?["type"] == "Link" }) {
            return ["type": "Link", "linkType": values[0]["sys"]?["linkType"] ?? "Entry"]
        }
        if values.allSatisfy({ $0.array != nil }) {
            let elements = values.flatMap { $0.array ?? [] }
            let items = elements.isEmpty ? ["type": "Symbol"] : type(of: elements)
            let isAllowed = items["type"] == "Symbol" || items["type"] == "Link"
            return isAllowed ? ["type": "Array", "items": JSONValue(items)] : ["type": "Object"]
        }
        func isShort(_ text: String) -> Bool {
            text.unicodeScalars.count <= FieldLimits.symbolCharacters && !text.hasNewline
        }
        let tests: KeyValuePairs<String, (JSONValue) -> Bool> = [
            "RichText": \.isDocument,
            "Boolean": { $0.bool != nil },
            "Integer": { $0.int != nil },
            "Number": { $0.double != nil },
            "Date": { $0.string.flatMap(Timestamp.init(_:)) != nil },
            "Symbol": { $0.text.map(isShort) ?? false },
            "Text": { $0.text != nil },
        ]
        return ["type": JSONValue(tests.first { values.allSatisfy($0.value) }?.key ?? "Object")]
    }
}
