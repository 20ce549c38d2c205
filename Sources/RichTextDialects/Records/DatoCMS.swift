import RichTextModel

/// DatoCMS's records, from its GraphQL API and from its Management API.
struct DatoCMS: CMS {
    private static let bookkeeping: [String] = ["relationships", "meta", "item_type", "creator"]

    func facts(of object: JSONValue) -> RecordFacts? {
        if object.type == "upload", let file = Self.upload(object["attributes"] ?? object) {
            return RecordFacts(file: file)
        }
        let model = Self.model(of: object)
        let isFromGraphQL = object.string("__typename")?.hasSuffix("Record") ?? false
        guard object["id"] != nil, model != nil || (isFromGraphQL && object["slug"] ?? object["_status"] != nil)
        else { return nil }
        var facts = RecordFacts(type: model)
        let status = object.string("_status") ?? object["meta"]?.string("status")
        facts.isDraft = status == "draft"
        facts.hasEdits = status == "updated"
        facts.updatedAt = object.string("_updatedAt") ?? object["meta"]?.string("updated_at")
        if ["account", "user", "access_token", "sso_user"].contains(object["editor"]?.type) {
            facts.secrets = ["editor"]
        }
        facts.linksByID = model != nil
        facts.bookkeeping = Set(Self.bookkeeping + ["createdAt", "updatedAt", "position"])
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
        if let address = Self.videoAddress(value) { return .value(JSONValue(address)) }
        if let picture = value["responsiveImage"], let url = value.string("url") ?? picture.string("src") {
            let description = value.string("alt") ?? picture.string("alt")
            return .file(
                .file(
                    at: url, description: description, title: value.string("title") ?? picture.string("title"),
                    size: picture))
        }
        if let model = Self.model(of: value) {
            return .block(type: model, fields: Self.fields(of: value))
        }
        guard let type = value.string("__typename"), type.hasSuffix("Record"), facts(of: value) == nil else {
            return nil
        }
        return .block(type: type, fields: value.members(without: ["id"]))
    }

    /// A field can give its file another description and title, and a video has a title beside its address.
    func regrouped(_ members: [JSONValue.Member]) -> [JSONValue.Member] {
        members.adding {
            if Self.videoAddress($0) != nil { return ["LinkText": $0.string("title")] }
            return $0["upload_id"] == nil ? [:] : ["Alt": $0.string("alt"), "Title": $0.string("title")]
        }
    }

    /// The rest of an external video's field is what its provider says about it.
    private static func videoAddress(_ value: JSONValue) -> String? {
        value["providerUid"] ?? value["provider_uid"] == nil ? nil : value.string("url")
    }

    /// The API puts it under `relationships`, and its JavaScript client beside the fields.
    static func model(of item: JSONValue) -> String? {
        (item["relationships"]?["item_type"]?["data"] ?? item["item_type"])?.string("id")
    }

    static func fields(of block: JSONValue) -> JSONObject {
        if let attributes = block["attributes"]?.plainObject { return attributes }
        return block.members(without: model(of: block) == nil ? ["id"] : ["id", "type"] + bookkeeping)
    }

    private static func upload(_ fields: JSONValue) -> Resource? {
        guard let url = fields.string("url"), fields["default_field_metadata"] ?? fields["mime_type"] != nil
        else { return nil }
        // Older projects have `{en: {alt}}`, and newer ones `{alt: {en}}`.
        func words(_ key: String) -> String? {
            let metadata = fields["default_field_metadata"]
            let byLocale =
                metadata?[key]?.plainObject?.map(\.value) ?? metadata?.plainObject?.compactMap { $0.value[key] }
            return byLocale?.compactMap(\.string).first { !$0.isEmpty }
        }
        let title = [words("title"), fields.credit].compactMap(\.self).joined(separator: " · ")
        return .file(
            at: url, description: words("alt"), title: title, mediaType: fields.string("mime_type"),
            size: fields)
    }
}
