// What a record of another CMS keeps in `sys` about where it is from.

extension Resource {
    /// The id that it has there, and any other names that links use for it. It is empty for Contentful's own.
    package var sourceIDs: [String] {
        get { system["sourceIds"]?.array?.compactMap(\.string) ?? [] }
        set { system["sourceIds"] = JSONValue(newValue.map { JSONValue($0) }) }
    }

    /// The list or the file that it stood in, such as `posts`.
    package var collection: String? {
        get { system["collection"]?.string }
        set { system["collection"] = newValue.map { JSONValue($0) } }
    }

    /// The fields that the other CMS keeps for itself, which are no content.
    package var bookkeepingFields: [String] {
        get { system["bookkeeping"]?.array?.compactMap(\.string) ?? [] }
        set { system["bookkeeping"] = newValue.isEmpty ? nil : JSONValue(newValue.map { JSONValue($0) }) }
    }

    /// The fields that have one value for all locales, where others have several.
    package var sharedFields: [String] {
        get { system["shared"]?.array?.compactMap(\.string) ?? [] }
        set { system["shared"] = JSONValue(newValue.map { JSONValue($0) }) }
    }

    /// The ids of the records that translate it, by locale, where each translation is a record of its own.
    package var translationIDs: JSONObject {
        get { system["translations"]?.object ?? [:] }
        set { system["translations"] = newValue.isEmpty ? nil : JSONValue(newValue) }
    }

    /// The locale of a value that is in the default language, where the other CMS doesn't say which that is.
    package static let unnamedLocale: String = "und"

    /// Whether its links to other records are bare ids, which look like any text.
    package var linksByID: Bool {
        get { system["linksById"] != nil }
        set { system["linksById"] = newValue ? true : nil }
    }

    /// Whether it came inside the record that it translates. It then gives way to one that comes by itself, and whole.
    package var isNestedCopy: Bool { system["isNested"] != nil }

    package mutating func markAsCopy(inside original: Resource) {
        system["isNested"] = true
        guard original.id != id, let locale = original.locale else { return }
        translationIDs = original.translationIDs
        translationIDs[locale] = JSONValue(original.id)
    }

    /// Unlike `isUnpublished`, this survives being written into a field of another record.
    package var isMarkedAsDraft: Bool { system["isDraft"] != nil }

    package mutating func markAsDraft() {
        contents.isUnpublished = true
        system["isDraft"] = true
    }

    /// Whether the other CMS says that it holds changes since it was published.
    package var isMarkedAsEdited: Bool {
        get { system["hasEdits"] != nil }
        set { system["hasEdits"] = newValue ? true : nil }
    }

    /// Whether the other CMS keeps its draft and its published version side by side, under one id.
    package var hasDraftBeside: Bool {
        get { system["hasDraftBeside"] != nil }
        set { system["hasDraftBeside"] = newValue ? true : nil }
    }

    /// The key for the date of its last change, by which the later of two copies is known.
    package static let sourceDateKey: String = "sourceUpdatedAt"

    /// The id for a record whose own is taken by one of another collection.
    static func qualifiedID(_ id: String, in collection: String) -> String {
        collection.collectionKey + "-" + id
    }
}

extension ResourceSet {
    /// The record that a link of another CMS leads to, which may have come with a part of it.
    func target(ofForeign link: ResourceLink, copy: Resource, locale: String?) -> Resource? {
        let collection = copy.collection ?? copy.contentType ?? ""
        let plain = ResourceLink(record: link.id, in: collection)
        var part = localized(copy, in: locale)
        let isWithheld = withholdsUnpublished && copy.isMarkedAsDraft
        if refusesEdits, copy.isMarkedAsEdited { part.contents.refusedLocales = [] }
        guard let whole = record(for: plain) else { return isWithheld ? nil : part }

        // Numbers start at 1 in each collection, so the author 1 is not the post 1.
        let found = localized(whole, in: locale)
        let isSame = Int(link.id) == nil || (part.slug.map { $0 == found.slug } ?? (part.title == found.title))
        guard isSame else {
            part.id = Resource.qualifiedID(link.id, in: collection)
            return isWithheld ? nil : part
        }
        var target = resource(for: plain, locale: locale)
        // Only the link may know the address that the record has on its own site.
        if let address = part["url"], found["url"] == nil { target?.fields["url"] = address }
        return target
    }
}

extension String {
    /// What the name of a collection has in common with that of its type: `blog-posts` with `BlogPostRecord`.
    package var collectionKey: String {
        var key = contentTypeKey
        if key.hasSuffix("record"), key != "record" { key.removeLast("record".count) }
        if key.hasSuffix("ies") { return key.dropLast(3) + "y" }
        return key.hasSuffix("s") && !key.hasSuffix("ss") ? String(key.dropLast()) : key
    }
}
