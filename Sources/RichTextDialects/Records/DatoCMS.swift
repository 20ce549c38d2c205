import RichTextModel

/// DatoCMS's records, from its GraphQL API and from its Management API.
struct DatoCMS: CMS {
    func facts(of object: JSONValue) -> RecordFacts? {
        let model = Self.model(of: object)
        let isFromGraphQL = object.string("__typename")?.hasSuffix("Record") ?? false
        guard object["id"] != nil, model != nil || (isFromGraphQL && object["slug"] ?? object["_status"] != nil)
        else { return nil }
        var facts = RecordFacts(type: model)
        facts.isDraft = object.string("_status") ?? object["meta"]?.string("status") == "draft"
        facts.bookkeeping = ["relationships", "meta", "createdAt", "updatedAt", "position"]
        // `_allTitleLocales` lists `{locale, value}` for the field `title`.
        for (key, value) in object.plainObject ?? [:] where key.hasPrefix("_all") && key.hasSuffix("Locales") {
            let name = key.dropFirst("_all".count).dropLast("Locales".count)
            let translations = (value.array ?? []).map { ($0.string("locale") ?? "", $0["value"] ?? .null) }
            facts.extraFields[name.prefix(1).lowercased() + name.dropFirst()] = JSONValue(
                JSONObject(translations))
        }
        return facts
    }

    func meaning(of value: JSONValue) -> FieldMeaning? {
        if let id = value["upload_id"] { return .reference(id, collection: nil, kind: .asset) }
        if let picture = value["responsiveImage"], let url = value.string("url") ?? picture.string("src") {
            let description = value.string("alt") ?? picture.string("alt")
            return .file(
                .file(
                    at: url, description: description, title: value.string("title") ?? picture.string("title"),
                    size: picture))
        }
        if let model = Self.model(of: value) {
            return .block(type: model, fields: value["attributes"]?.plainObject ?? [:])
        }
        guard let type = value.string("__typename"), type.hasSuffix("Record"), facts(of: value) == nil else {
            return nil
        }
        return .block(type: type, fields: value.members(without: ["id"]))
    }

    static func model(of item: JSONValue) -> String? {
        item["relationships"]?["item_type"]?["data"]?.string("id")
    }
}
