import RichTextModel

/// Storyblok's stories, whose content is a tree of bloks.
struct Storyblok: CMS {
    private static let bookkeeping: Set<String> = [
        "uuid", "full_slug", "default_full_slug", "created_at", "updated_at", "published_at",
        "first_published_at",
        "published", "unpublished_changes", "sort_by_date", "position", "is_startpage", "is_folder",
        "parent_id",
        "group_id", "release_id", "lang", "path", "meta_data", "alternates", "translated_slugs", "tag_list",
    ]

    func facts(of object: JSONValue) -> RecordFacts? {
        guard object["uuid"] != nil, let type = object["content"]?.string("component") else { return nil }
        var facts = RecordFacts(type: type)
        facts.locale = object.string("lang").flatMap { $0 == "default" ? nil : $0 }
        facts.isDraft = !(object["published"]?.bool ?? true) || object["published_at"]?.isNull ?? false
        facts.aliases = object.string("full_slug").map { ["/" + $0.pathParts.joined(separator: "/")] } ?? []
        facts.bookkeeping = Self.bookkeeping
        if let tags = object["tag_list"], !(tags.array ?? []).isEmpty { facts.extraFields["tags"] = tags }
        return facts
    }

    func meaning(of value: JSONValue) -> FieldMeaning? {
        if value["uuid"] == nil, let type = value.string("component") {
            return .block(type: type, fields: value.members(without: ["component"]))
        }
        if value["linktype"] != nil || value.string("fieldtype") == "multilink" { return link(value) }
        guard value.string("fieldtype") == "asset" || value.string("filename")?.withScheme.isWebAddress ?? false
        else { return nil }
        guard let url = value.string("filename") else { return .nothing }
        return .file(.file(at: url, description: value.string("alt"), title: value.string("title")))
    }

    private func link(_ value: JSONValue) -> FieldMeaning {
        let anchor = value.string("anchor").map { "#" + $0 } ?? ""
        switch value.string("linktype") {
        case "email": return value.string("email", "url").map { .value(JSONValue("mailto:" + $0)) } ?? .nothing
        case "story":
            guard let path = value.string("cached_url") else { return .nothing }
            let address = "/" + path.pathParts.joined(separator: "/") + anchor
            guard let id = value.string("id"), anchor.isEmpty else { return .value(JSONValue(address)) }
            return .reference(["id": JSONValue(id), "url": JSONValue(address)], collection: nil)
        default: return value.string("url", "cached_url").map { .value(JSONValue($0 + anchor)) } ?? .nothing
        }
    }
}
