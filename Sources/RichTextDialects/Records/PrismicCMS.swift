import RichTextModel

/// Prismic's documents, as its API and its older exports write them.
struct PrismicCMS: CMS {
    private static let bookkeeping: Set<String> = [
        "uid", "url", "href", "lang", "grouplang", "slugs", "first_publication_date", "last_publication_date",
        "alternate_languages", "linked_documents", "link_type", "isBroken", "key",
    ]

    func facts(of object: JSONValue) -> RecordFacts? {
        let isFromAPI =
            object["id"] != nil && object["data"]?.plainObject != nil
            && object["lang"] ?? object["slugs"] != nil
        guard isFromAPI || object["grouplang"] != nil || (object["id"] == nil && object.string("uid") != nil)
        else { return nil }
        var facts = RecordFacts(type: object.type)
        facts.locale = object.string("lang")
        facts.aliases = object.string("url").map { [$0] } ?? []
        facts.extraFields["slug"] = object.string("uid").map { JSONValue($0) }
        facts.bookkeeping = Self.bookkeeping
        for other in object["alternate_languages"]?.array ?? [] {
            if let locale = other.string("lang") { facts.translations[locale] = other["id"] }
        }
        return facts
    }

    func meaning(of value: JSONValue) -> FieldMeaning? {
        if let type = value.string("slice_type") { return slice(type, value["primary"], items: value["items"]) }
        // An export names a slice `TYPE$ID`.
        if let key = value.string("key"), key.contains("$"), let slice = value["value"] {
            let type = String(key.prefix { $0 != "$" })
            return self.slice(
                type, slice["non-repeat"] ?? slice["primary"], items: slice["repeat"] ?? slice["items"])
        }
        if let links = Self.labelledLinks(in: value) { return .value(links) }
        if let address = value.string("embed_url") { return .value(JSONValue(address)) }
        if let url = value["origin"]?.string("url") {
            return .file(
                .file(
                    at: value.string("url") ?? url, description: value.string("alt"), title: value.credit,
                    size: value))
        }
        guard value["link_type"] != nil || value["wioUrl"] != nil || value.type?.hasPrefix("Link.") ?? false
        else { return nil }
        return Self.link(value)
    }

    /// A link can have a label, and an embed a title.
    func regrouped(_ members: [JSONValue.Member]) -> [JSONValue.Member] {
        members.adding {
            if $0["embed_url"] != nil { return ["LinkText": $0.string("title")] }
            return $0["link_type"] == nil ? [:] : ["Text": $0.string("text")]
        }
    }

    /// A repeatable link is a list. Each link with a label becomes a group, which has a place for both.
    private static func labelledLinks(in value: JSONValue) -> JSONValue? {
        guard let links = value.array, links.allSatisfy({ $0["link_type"] != nil }),
            links.contains(where: { $0.string("text") != nil })
        else { return nil }
        return JSONValue(
            links.map { ["label": $0["text"] ?? .null, "url": JSONValue($0.members(without: ["text"]))] })
    }

    /// The first API wraps a link as `{type: "Link.web", value: …}`, and an export writes `wio://documents/ID`.
    static func link(_ value: JSONValue) -> FieldMeaning {
        let wrapped = value["value"].map { $0["document"] ?? $0["file"] ?? $0["image"] ?? $0 }
        let link = wrapped ?? value
        let url = link.string("url").flatMap { $0.hasPrefix("wio://") ? nil : $0 }
        if let url, link["kind"] != nil || value.string("link_type") == "Media" {
            return .file(.file(at: url, description: nil, title: link.string("name")))
        }
        if let url { return .value(JSONValue(url)) }
        return link["id"] == nil ? .nothing : .reference(link, collection: link.type)
    }

    private func slice(_ type: String, _ primary: JSONValue?, items: JSONValue?) -> FieldMeaning {
        var fields = primary?.plainObject ?? [:]
        fields["items"] = items
        return .block(type: type, fields: fields)
    }
}
