import RichTextModel

/// What a page tells search engines, from an entry for that or from fields of its own.
package struct PageHead: Sendable {
    package private(set) var title: String?
    package private(set) var description: String?
    package private(set) var picture: ResourceLink?
    package private(set) var isIndexed: Bool = true
    private var isFollowed: Bool = true

    init() {}

    init(of body: SourceDocument, fields: JSONObject, roles: TypeRoles?, in context: PageContext) {
        if let robots = body.robots { take(robots: JSONValue(robots)) }
        for member in body.origin.fileRules.inherited where fields[member.key] == nil {
            let name = FieldName(member.key)
            if name.has(anyOf: Vocabulary.head) || member.value.bool != nil {
                take(member.value.json, from: name)
            }
        }
        for field in roles?.fields ?? [] {
            // A switch such as `hideFromSearchEngines` has no word that marks it as one for the head.
            guard let value = fields[field.id], field.role == .head || value.bool != nil else { continue }
            if let link = ResourceLink(field: value), link.kind == .entry {
                guard let target = context.shownResource(for: link) else { continue }
                take(membersOf: target.fields)
            } else if let group = value.plainObject, value["sys"] == nil, field.name.last != "robots" {
                take(membersOf: group)
            } else {
                take(value, from: field.name)
            }
        }
    }

    /// The value of `<meta name="robots">`, if the page needs one.
    package var robots: String? {
        let words = [isIndexed ? nil : "noindex", isFollowed ? nil : "nofollow"].compactMap(\.self)
        return words.isEmpty ? nil : words.joined(separator: ", ")
    }

    private mutating func take(membersOf group: JSONObject) {
        for (id, value) in group {
            let name = FieldName(id)
            if !name.isForEditors { take(value, from: name) }
        }
    }

    private mutating func take(_ value: JSONValue, from name: FieldName) {
        let text = value.string.flatMap { $0.trimmed.isEmpty ? nil : $0 }
        if name.last == "title" { title = title ?? text }
        if name.last == "description" { description = description ?? text }
        if name.has(anyOf: Vocabulary.picture) || name.last == "images" {
            picture = picture ?? value.links(atMost: 1).first
        }
        if name.last == "robots" { take(robots: value) }
        let isOn = value.bool ?? ["true", "yes"].contains(text?.lowercased())
        let isExcluded = name.has(anyOf: ["hide", "exclude"]) && name.has(anyOf: ["engines", "sitemap"])
        let hidesPage = isExcluded || name.words == ["unlisted"]
        if isOn, name.words.joined().hasSuffix("noindex") || hidesPage { isIndexed = false }
        if isOn, name.words.joined().hasSuffix("nofollow") { isFollowed = false }
    }

    /// Takes `noindex, nofollow`, a list of such words, or `{index: false}`.
    private mutating func take(robots value: JSONValue) {
        let words = (value.array ?? [value]).compactMap(\.string).flatMap { FieldName($0.lowercased()).words }
        if words.contains("noindex") || words.contains("none") || value["index"] == false { isIndexed = false }
        if words.contains("nofollow") || words.contains("none") || value["follow"] == false {
            isFollowed = false
        }
    }
}
