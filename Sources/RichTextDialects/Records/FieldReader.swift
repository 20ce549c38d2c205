import RichTextModel

/// Gives the fields of a record or a block the form of an entry's: pictures become assets, other records links, and
/// nested sections entries of their own.
final class FieldReader {
    /// Rich text, with the keys that lead to it.
    struct FoundDocument {
        let value: JSONValue
        let path: String
        let locale: String?
    }

    /// All the rich text that has been met, at any depth.
    private(set) var documents: [FoundDocument] = []
    private let convert: (JSONValue) -> RichTextDocument?
    /// The locale of the translation that is being read.
    private var locale: String?

    /// `convert` gives nil for what isn't rich text.
    init(convert: @escaping (JSONValue) -> RichTextDocument?) { self.convert = convert }

    // MARK: Entries

    func record(_ object: JSONValue, collection: String?, path: String) -> Resource {
        let facts = Systems.facts(of: object) ?? RecordFacts()
        let id = object.recordID ?? ""
        let type = facts.type ?? object.string("_type", "__typename", "blockType", "type")
        var members = object.recordMembers(at: path)
        for (key, value) in facts.extraFields
        where members.last(where: { $0.key == key })?.value.text == nil || value.text == nil {
            members.removeAll { $0.key == key }
            members.append((key, value, path.appending(step: key)))
        }
        members.removeAll { facts.secrets.contains($0.key) }
        // A list that the system keeps for itself would pass for content.
        members.removeAll { facts.bookkeeping.contains($0.key) && $0.value.text == nil }

        var record = entry(id: id, type: type, members: members)
        if !record.holdsAllLocales { record.locale = facts.locale }
        record.sourceIDs = [id] + facts.aliases
        record.collection = collection
        record.bookkeepingFields = record.fields.map(\.key).filter(facts.bookkeeping.contains)
        record.translationIDs = facts.translations
        record.linksByID = facts.linksByID
        record.isMarkedAsEdited = facts.hasEdits
        record.hasDraftBeside = facts.hasDraftBeside
        record.system[Resource.sourceDateKey] = facts.updatedAt.map { JSONValue($0) }
        if !facts.draftLocales.isEmpty {
            let statuses = JSONObject(facts.draftLocales.map { ($0, "draft") })
            record.system["fieldStatus"] = ["*": JSONValue(statuses)]
        }
        if facts.isDraft || facts.isPrivate { record.markAsDraft() }
        return record
    }

    func block(ofType type: String, _ object: JSONObject, path: String = "") -> Resource {
        let members = object.filter { !$0.key.hasPrefix("_") && !$0.value.isNull }
        // A block's own key is unique only within its list, and the same content should be the same entry.
        let id = "block-" + String(FNV1a.of(type + JSONValue(JSONObject(members)).json), radix: 36)
        var block = entry(
            id: id, type: type, members: members.map { ($0.key, $0.value, path.appending(step: $0.key)) })
        block.system["type"] = "Block"
        return block
    }

    private func entry(id: String, type: String?, members: [JSONValue.Member]) -> Resource {
        var fields = JSONObject()
        // The locales of each translated field. Where a key is repeated, its last value counts.
        var translated: [String: [String]] = [:]
        for (key, original, path) in Systems.regrouped(members) {
            let value = unwrapped(original)
            guard let translations = value.plainObject?.localeMap else {
                guard let shared = self.value(value, named: key, path: path) else { continue }
                fields[key] = shared
                translated[key] = nil
                continue
            }
            let values = translations.compactMap { code, value -> JSONObject.Element? in
                let outer = exchange(&locale, with: code)
                defer { locale = outer }
                return self.value(value, named: key, path: path).map { (code, $0) }
            }
            guard !values.isEmpty else { continue }
            fields[key] = JSONValue(JSONObject(values))
            translated[key] = values.map(\.0)
        }

        var entry = Resource(.entry, id: id, contentType: type, fields: fields)
        let locales = fields.flatMap { translated[$0.key] ?? [] }
        let preferred = locales.first { $0 == Resource.unnamedLocale || $0.hasPrefix("en") }
        guard let main = preferred ?? locales.first else { return entry }
        entry.sharedFields = fields.map(\.key).filter { translated[$0] == nil }
        for key in entry.sharedFields {
            entry.fields[key] = fields[key].map { JSONValue(JSONObject([(main, $0)])) }
        }
        return entry.withAllLocales
    }

    // MARK: Values

    private func unwrapped(_ value: JSONValue) -> JSONValue {
        guard value.text == nil, case .value(let inner)? = Systems.meaning(of: value) else { return value }
        return inner
    }

    /// Nil for a field that is empty.
    private func value(_ value: JSONValue, named key: String, path: String) -> JSONValue? {
        guard value.text == nil else { return value }
        if let document = convert(value) {
            if let title = document.asTitle(inField: key) { return JSONValue(title) }
            documents.append(FoundDocument(value: JSONValue(document), path: path, locale: locale))
            return documents.last?.value
        }
        switch Systems.meaning(of: value) {
        case .nothing: return nil
        case .value(let inner): return self.value(inner, named: key, path: path)
        case .file(let file): return file.asFieldValue
        case .block(let type, let fields): return block(ofType: type, fields, path: path).asFieldValue
        case .reference(let target, let collection, let kind):
            guard kind == .entry else { return ResourceLink.record(target, kind: kind).jsonValue }
            if Systems.facts(of: target) != nil {
                return record(target, collection: collection, path: path).asFieldValue
            }
            return ResourceLink.record(target, type: collection).asFieldValue
        case nil:
            return value.array.map { list($0, named: key, path: path) } ?? object(value, named: key, path: path)
        }
    }

    private func list(_ elements: [JSONValue], named key: String, path: String) -> JSONValue? {
        let values = elements.enumerated().compactMap { index, element in
            value(element, named: key, path: "\(path)[\(index)]")
        }
        // A list holds only links, or none.
        let holdsEntries = values.contains { $0.isDocument || $0["sys"] != nil }
        let readsAsText = values.contains { $0.plainObject?.holdsWordsOrLink ?? false }
        guard holdsEntries || readsAsText else { return values.isEmpty ? nil : JSONValue(values) }
        let entries = values.map { value in
            guard value.isDocument || value["sys"] == nil else { return value }
            return part(
                of: key, fields: value.isDocument ? ["text": value] : value.plainObject ?? ["text": value])
        }
        return JSONValue(entries)
    }

    private func object(_ object: JSONValue, named key: String, path: String) -> JSONValue? {
        guard object.plainObject?.isEmpty == false else { return nil }
        if Systems.facts(of: object) != nil || (object.recordID != nil && object["slug"] != nil) {
            return record(object, collection: key, path: path).asFieldValue
        }
        let block = block(ofType: key, object.members(without: ["id"]), path: path)
        let holdsContent = block.valuesByLocale.contains { _, _, value in
            let first = value.array?.first ?? value
            return first.isDocument || first["sys"] != nil
        }
        // What is only about the page isn't shown on it, and stays a value, which front matter can hold.
        let name = FieldName(key)
        let isShown =
            block.fields.holdsWordsOrLink && !name.has(anyOf: Vocabulary.head)
            && !name.ends(in: Vocabulary.byline.union(["tag", "tags"]))
        return holdsContent || isShown || block.holdsAllLocales ? block.asFieldValue : object
    }

    /// A block of values that have been read already.
    private func part(of key: String, fields: JSONObject) -> JSONValue {
        let id = "block-" + String(FNV1a.of(key + JSONValue(fields).checksum), radix: 36)
        var part = Resource(
            .entry, id: id, contentType: key, fields: JSONValue(fields).members(without: ["id"]))
        part.system["type"] = "Block"
        return part.asFieldValue
    }
}

extension JSONValue {
    typealias Member = (key: String, value: JSONValue, path: String)

    var recordID: String? {
        ["_id", "documentId", "uuid", "id"].lazy.compactMap { plainObject?[$0]?.text }.first { !$0.isEmpty }
    }

    /// A record's own keys. Each CMS has its own name for the object that holds most of them.
    func recordMembers(at path: String) -> [Member] {
        (plainObject ?? [:]).flatMap { key, value -> [Member] in
            guard !key.hasPrefix("_"), !["id", "type", "component"].contains(key) else { return [] }
            let isContainer = ["attributes", "data", "fields", "content"].contains(key) && value.holdsFields
            return isContainer
                ? value.recordMembers(at: path.appending(step: key)) : [(key, value, path.appending(step: key))]
        }
    }

    private var holdsFields: Bool {
        guard let members = plainObject, members.localeMap == nil else { return false }
        return !DialectReader.all.contains { $0.dialect.recognises(self) }
    }
}

extension JSONObject {
    /// Whether it holds words or a link with a label, and not just settings or numbers.
    fileprivate var holdsWordsOrLink: Bool {
        let hasWords = contains { $0.value.string?.contains(" ") ?? false }
        let hasAddress = self["url"]?.string ?? self["href"]?.string != nil
        let hasLabel = ["label", "text", "title"].contains { self[$0]?.string != nil }
        return hasWords || (hasAddress && hasLabel)
    }

    /// The members under their locales, if every key is one. DatoCMS and Sanity write `en_US`.
    var localeMap: JSONObject? {
        func isLocale(_ key: String) -> Bool {
            key == Resource.unnamedLocale
                || (key.utf8.count <= 10 && key.replacing("_", with: "-").isLocaleCode)
        }
        // These are words more often than they are Indonesian, Tongan or Norwegian.
        guard contains(where: { !["id", "to", "no", "as", "is"].contains($0.key) }),
            allSatisfy({ isLocale($0.key) })
        else { return nil }
        return JSONObject(map { ($0.key.replacing("_", with: "-"), $0.value) })
    }
}

extension RichTextDocument {
    /// Prismic keeps a title as rich text of one heading.
    fileprivate func asTitle(inField key: String) -> String? {
        let isTitle = ["title", "heading", "headline", "name"].contains { key.lowercased().hasSuffix($0) }
        guard isTitle, content.count == 1, content[0].content.every(Structure.isText) else { return nil }
        return content[0].plainText
    }
}

extension String {
    func appending(step: String) -> String { isEmpty || step.hasPrefix("[") ? self + step : self + "." + step }
}
