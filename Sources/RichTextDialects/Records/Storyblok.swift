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
        facts.hasEdits = object["unpublished_changes"]?.bool ?? false
        facts.isDraft = facts.isDraft || object.string("deleted_at") != nil
        facts.updatedAt = object.string("updated_at")
        // The Management API adds ever more about tokens, editors and workflows, so only what is known stays.
        let known = Self.bookkeeping.union(["name", "slug", "content", "tags"])
        facts.secrets = Set((object.plainObject ?? [:]).map(\.key)).subtracting(known)
        facts.secrets.subtract((object["content"]?.plainObject ?? [:]).map(\.key))
        facts.linksByID = true
        facts.bookkeeping = Self.bookkeeping
        if let tags = object["tag_list"], !(tags.array ?? []).isEmpty { facts.extraFields["tags"] = tags }
        return facts
    }

    func meaning(of value: JSONValue) -> FieldMeaning? {
        if value["uuid"] == nil, let type = value.string("component") {
            return .block(type: type, fields: value.members(without: ["component"]))
        }
        if let head = value["thead"]?.array, let rows = value["tbody"]?.array { return table(head, rows) }
        if value["linktype"] != nil || value.string("fieldtype") == "multilink" { return link(value) }
        guard value.string("fieldtype") == "asset" || value.string("filename")?.withScheme.isWebAddress ?? false
        else { return nil }
        guard let url = value.string("filename") else { return .nothing }
        return .file(
            .file(at: url, description: value.string("alt"), title: value.pictureTitle ?? value.string("name")))
    }

    /// An export has the translations of `title` beside it, as `title__i18n__de`. It doesn't name the default language.
    func regrouped(_ members: [JSONValue.Member]) -> [JSONValue.Member] {
        guard members.contains(where: { $0.key.utf8.contains(UInt8(ascii: "_")) }) else { return members }
        var translations: [String: JSONObject] = [:]
        var others: [JSONValue.Member] = []
        for member in members {
            let parts = member.key.split(separator: "__i18n__").map(String.init)
            guard parts.count == 2, JSONObject([(parts[1], member.value)]).localeMap != nil else {
                others.append(member)
                continue
            }
            if member.value != "" { translations[parts[0], default: [:]][parts[1]] = member.value }
        }
        let untranslated = Set(others.map(\.key))
        others += translations.keys.sorted().filter { !untranslated.contains($0) }.map { ($0, .null, $0) }
        return others.map { key, value, path in
            guard let translated = translations[key] else { return (key, value, path) }
            return (key, JSONValue(JSONObject([(Resource.unnamedLocale, value)] + translated)), path)
        }
    }

    /// A table field, as the rich text that has this table. Its editor starts with a header and a row of empty cells.
    private func table(_ head: [JSONValue], _ rows: [JSONValue]) -> FieldMeaning {
        func node(_ type: String, _ content: [JSONValue]) -> JSONValue {
            ["type": JSONValue(type), "content": JSONValue(content)]
        }
        func row(of cells: [JSONValue], as type: String) -> JSONValue? {
            let texts = cells.map { $0["value"]?.text ?? "" }
            guard !texts.allSatisfy(\.isEmpty) else { return nil }
            let paragraphs = texts.map { node("paragraph", [["type": "text", "text": JSONValue($0)]]) }
            return node("tableRow", paragraphs.map { node(type, [$0]) })
        }
        let header = row(of: head, as: "tableHeader")
        let body = rows.map { row(of: $0["body"]?.array ?? [], as: "tableCell") }
        let filled = ([header] + body).compactMap(\.self)
        return filled.isEmpty ? .nothing : .value(node("doc", [node("table", filled)]))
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
