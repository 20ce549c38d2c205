import RichTextModel

/// Strapi's REST responses. Version 4 wraps each record in `data` and `attributes`, and version 5 doesn't.
struct StrapiCMS: CMS {
    /// Where a record gets the type that its row of an export has.
    private static let typeKey: String = "_exportedType"

    func facts(of object: JSONValue) -> RecordFacts? {
        guard
            object["documentId"] != nil
                || (object["id"]?.int != nil && object["attributes"]?.plainObject != nil)
        else { return nil }
        let fields = object["attributes"] ?? object
        var facts = RecordFacts(type: object.string(Self.typeKey))
        facts.hasDraftBeside = facts.type != nil
        facts.updatedAt = fields.string("updatedAt")
        facts.secrets = ["createdBy", "updatedBy"]
        facts.locale = fields.string("locale")
        facts.isDraft = fields["publishedAt"]?.isNull ?? false
        facts.aliases = object["documentId"] == nil ? [] : [object["id"]?.text].compactMap(\.self)
        facts.bookkeeping = ["documentId", "createdAt", "updatedAt", "publishedAt", "locale", "localizations"]
        for other in fields["localizations"]?["data"]?.array ?? [] {
            guard let locale = other["attributes"]?.string("locale"), let id = other["id"]?.text else {
                continue
            }
            facts.translations[locale] = JSONValue(id)
        }
        let others = fields["localizations"]?.array ?? fields["localizations"]?["data"]?.array ?? []
        // A query can ask for no more than their ids and locales.
        facts.nestedTranslations = others.filter { other in
            other.recordMembers(at: "").contains { !facts.bookkeeping.contains($0.key) }
        }
        return facts
    }

    /// `strapi export` writes `{type, id, data}`, also for its accounts, its tokens and its plug-ins' tables.
    func content(ofRow row: JSONValue) -> JSONValue? {
        guard let type = row.type, type.contains("::"), let id = row["id"],
            let fields = row["data"]?.plainObject
        else { return nil }
        guard type.hasPrefix("api::") else { return .null }
        var record: JSONObject = ["id": id, Self.typeKey: JSONValue(type.suffix(after: ".") ?? type)]
        if fields["documentId"] == nil {
            record["attributes"] = JSONValue(fields)
        } else {
            record.members += fields
        }
        return JSONValue(record)
    }

    func meaning(of value: JSONValue) -> FieldMeaning? {
        if let type = value.string("__component") {
            return .block(type: type.suffix(after: ".") ?? type, fields: value.members(without: ["id"]))
        }
        if let file = value["attributes"].flatMap(Resource.file) { return .file(file) }
        guard value.plainObject?.count == 1, let data = value["data"] else { return nil }
        let isRelation =
            data.isNull || data.array?.isEmpty ?? false || (data.array?.first ?? data)["attributes"] != nil
        return isRelation ? .value(data) : nil
    }
}
