import RichTextModel

/// How one system's API and exports write what stands around the rich text.
///
/// An input doesn't say which system it is from, so each function is asked about any object, and knows its own.
protocol CMS: Sendable {
    /// What the object says about itself, if it is one of this system's records.
    func facts(of object: JSONValue) -> RecordFacts?
    /// What a value in a field is, if it has a form of this system's own.
    func meaning(of value: JSONValue) -> FieldMeaning?
    /// The members of a record or a block, where this system spreads one field over several, or puts two into one.
    func regrouped(_ members: [JSONValue.Member]) -> [JSONValue.Member]
    /// What a row of this system's export holds. It is null for a row that only the system itself needs.
    func content(ofRow row: JSONValue) -> JSONValue?
}

extension CMS {
    func content(ofRow _: JSONValue) -> JSONValue? { nil }
    func regrouped(_ members: [JSONValue.Member]) -> [JSONValue.Member] { members }
}

enum Systems {
    /// The more particular ones come first.
    static let all: [any CMS] = [Sanity(), Storyblok(), PrismicCMS(), DatoCMS(), StrapiCMS(), Payload()]

    static func facts(of object: JSONValue) -> RecordFacts? {
        guard object.plainObject != nil else { return nil }
        return all.lazy.compactMap { $0.facts(of: object) }.first
    }

    static func regrouped(_ members: [JSONValue.Member]) -> [JSONValue.Member] {
        all.reduce(members) { $1.regrouped($0) }
    }

    static func content(ofRow row: JSONValue) -> JSONValue {
        guard row.plainObject != nil else { return row }
        return all.lazy.compactMap { $0.content(ofRow: row) }.first ?? row
    }

    /// How many records a response has, and how many its query has in all.
    static func page(of response: JSONValue) -> (items: Int, total: Int)? {
        let meta = response["meta"]
        let lists = [
            (response["data"], meta?["pagination"]?["total"]),  // Strapi
            (response["data"], meta?["total_count"]),  // DatoCMS
            (response["docs"], response["totalDocs"]),  // Payload
            (response["results"], response["total_results_size"]),  // Prismic
        ]
        for (list, total) in lists {
            if let items = list?.array?.count, let total = total?.int { return (items, total) }
        }
        return nil
    }

    static func meaning(of value: JSONValue) -> FieldMeaning? {
        all.lazy.compactMap { $0.meaning(of: value) }.first
            ?? Resource.file(describedBy: value).map(FieldMeaning.file)
    }
}

struct RecordFacts {
    var type: String?
    var locale: String?
    var isDraft: Bool = false
    /// The locales that are drafts, where each has a status of its own.
    var draftLocales: [String] = []
    /// Whether it is published, but holds later changes in place of the published values.
    var hasEdits: Bool = false
    /// Whether the system keeps its draft beside it, under the same id.
    var hasDraftBeside: Bool = false
    /// Whether the system serves it only to those who have signed in. Without rich text, such a record is left out.
    var isPrivate: Bool = false
    var updatedAt: String?
    /// Names besides its id by which links find it, such as its address.
    var aliases: [String] = []
    /// The ids of its translations, by locale.
    var translations: JSONObject = [:]
    /// The translations that came inside it, each a record of its own.
    var nestedTranslations: [JSONValue] = []
    /// Whether its links to other records are bare ids, which look like any text.
    var linksByID: Bool = false
    /// The fields that it has under another name, or in another place.
    var extraFields: JSONObject = [:]
    /// The keys that are no content.
    var bookkeeping: Set<String> = []
    /// The keys that must go nowhere, such as tokens and editors' addresses.
    var secrets: Set<String> = []
    /// Set where the record describes a file.
    var file: Resource?
}

enum FieldMeaning {
    /// A field that was left empty.
    case nothing
    /// A wrapper around this value.
    case value(JSONValue)
    /// A picture or another file.
    case file(Resource)
    /// A link to a record, by its id or with some of its fields.
    case reference(JSONValue, collection: String?, kind: Resource.Kind = .entry)
    /// A section or another part that exists only in its record.
    case block(type: String, fields: JSONObject)
}

extension Resource {
    /// A picture or a file, from an object with an address and some of the keys that CMSs commonly give one.
    static func file(describedBy object: JSONValue) -> Resource? {
        guard let members = object.plainObject, let url = object.string("url", "src") else { return nil }
        let keys = [
            "mime", "mimeType", "alt", "alternativeText", "dimensions", "filename", "basename", "aspectRatio",
        ]
        let isPicture = AssetFile.mediaType(ofFile: url.withoutQuery)?.hasPrefix("image/") ?? false
        let hasOnlyAddress = members.allSatisfy {
            ["url", "src", "id", "title", "width", "height", "__typename"].contains($0.key)
        }
        guard keys.contains(where: { members[$0] != nil }) || (isPicture && hasOnlyAddress) else { return nil }
        return file(
            at: url, description: object.string("alt", "alternativeText"),
            title: object.pictureTitle,
            mediaType: object.string("mime", "mimeType"), size: object["dimensions"] ?? object)
    }

    static func file(
        at url: String, description: String?, title: String? = nil, mediaType: String? = nil,
        size: JSONValue? = nil
    )
        -> Resource
    {
        var file = Resource.picture(
            url: url, description: description ?? "", title: title ?? "", width: size?["width"]?.wholeNumber,
            height: size?["height"]?.wholeNumber)
        if let type = mediaType ?? AssetFile.mediaType(ofFile: url.withoutQuery), !type.hasPrefix("image/") {
            file.fields["file"] = ["url": JSONValue(url), "contentType": JSONValue(type)]
        }
        return file
    }
}

extension JSONValue {
    func members(without keys: [String]) -> JSONObject {
        JSONObject((plainObject ?? [:]).filter { !keys.contains($0.key) })
    }

    /// Whose picture it is.
    var credit: String? { string("copyright", "credit", "credits", "attribution") }

    /// A picture's title, caption and credit in one, since an asset has no other place for them.
    var pictureTitle: String? {
        let parts = [string("title"), self["caption"]?.words, credit, string("source")].compactMap(\.self)
            .filter { !$0.isEmpty }
        return parts.isEmpty ? nil : parts.uniqued().joined(separator: " · ")
    }

    /// A text, or the texts in any system's rich text.
    private var words: String {
        if let text = string ?? self["text"]?.string { return text }
        let children = array ?? plainObject?.map(\.value).filter { $0.text == nil } ?? []
        let isLine = children.contains { $0["text"] != nil }
        return children.map(\.words).filter { !$0.isEmpty }.joined(separator: isLine ? "" : " ")
    }
}

extension [JSONValue.Member] {
    /// The members, each followed by the texts that `parts` finds in it: `button` with a `Text` gives `buttonText`.
    func adding(_ parts: (JSONValue) -> KeyValuePairs<String, String?>) -> Self {
        flatMap { member -> Self in
            let added = parts(member.value).compactMap { suffix, text -> JSONValue.Member? in
                guard let text, !contains(where: { $0.key == member.key + suffix }) else { return nil }
                return (member.key + suffix, JSONValue(text), member.path + suffix)
            }
            return [member] + added
        }
    }
}
