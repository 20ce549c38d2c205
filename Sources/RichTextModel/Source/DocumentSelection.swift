/// A choice among the documents of a source. By default it is those at the top level, in the default locale.
public struct DocumentSelection: Sendable {
    /// A choice that matches nothing.
    public struct NoMatch: Error, CustomStringConvertible {
        /// What was asked for, and what the input has.
        public let description: String

        /// Whether there are matches, which the gate withholds.
        package let isWithheld: Bool

        package init(description: String, isWithheld: Bool = false) {
            self.description = description
            self.isWithheld = isWithheld
        }

        package var finding: Finding {
            Finding(isWithheld ? .draftsWithheld : .noMatch, description, severity: .error)
        }
    }

    /// Only the entry with this id, or else with this slug.
    public var entry: String?
    /// Only entries of this content type.
    public var contentType: String?
    /// Only this field.
    public var field: String?
    /// This locale, or else the nearest one along each field's fallbacks.
    public var locale: String?
    /// Whether to keep the documents of linked entries, though the top level has some.
    public var includesLinked: Bool = false
    /// Whether to keep every locale where none is named, and not the default alone.
    public var includesAllLocales: Bool = false

    /// Creates a selection.
    public init(entry: String? = nil, contentType: String? = nil, field: String? = nil, locale: String? = nil) {
        self.entry = entry
        self.contentType = contentType
        self.field = field
        self.locale = locale
    }

    /// The documents that match, in the order of the input.
    public func documents(in source: RichTextSource) throws(NoMatch) -> [SourceDocument] {
        let selection = try resolvingSlug(in: source)
        guard selection.entry == entry else { return try selection.documents(in: source) }
        var documents = source.documents
        try Self.keep(&documents, "entry", entry) { $0.record?.id }
        try Self.keep(&documents, "content type", contentType) { $0.record?.contentType }
        try Self.keep(&documents, "field", field, \.field)
        if !includesLinked, !documents.every({ $0.isLinked }), !documents.every({ !$0.isLinked }) {
            documents.removeAll { $0.isLinked }
        }

        guard let locale = try knownLocale(in: source) else {
            guard !includesAllLocales, source.resources.locales.all.count > 1 else { return documents }
            let chosen = Self.choose(from: documents, locale: nil, source.resources)
            return chosen.isEmpty ? documents : chosen
        }
        let chosen = Self.choose(from: documents, locale: locale, source.resources)
        guard chosen.isEmpty else { return chosen }
        throw Self.noMatch("locale", locale, documents.map(\.locale))
    }

    /// The selection with an id in place of a slug. A slug that only a translation has chooses that locale too.
    package func resolvingSlug(in source: RichTextSource) throws(NoMatch) -> DocumentSelection {
        guard let entry, !source.entries.contains(where: { $0.record.id == entry }) else { return self }
        var matches: [(record: Resource, locales: [String?])] = []
        let wanted = entry.pathParts
        for record in source.entries.map(\.record) where !record.id.isEmpty {
            let locales = record.locales(withSlug: wanted)
            if !locales.isEmpty, admits(contentType: record.contentType) { matches.append((record, locales)) }
        }
        // A draft often has the slug of the page that it is to replace.
        if matches.contains(where: { !$0.record.isUnpublished }) {
            matches.removeAll(where: \.record.isUnpublished)
        }
        // A button may have the slug of the page that it leads to, and has no content.
        if matches.contains(where: \.record.hasContent) { matches.removeAll { !$0.record.hasContent } }
        let ids = matches.map(\.record.id).uniqued()
        guard ids.count < 2 else {
            throw NoMatch(
                description: "the slug \"\(entry)\" is that of several entries; name one of \(ids.listed())")
        }
        var selection = self
        selection.entry = ids.first ?? entry
        let locales = matches.flatMap(\.locales)
        if locale == nil, !includesAllLocales, !locales.contains(source.resources.locales.defaultLocale) {
            selection.locale = locales.first ?? nil
        }
        return selection
    }

    /// The named locale as the source spells it.
    package func knownLocale(in source: RichTextSource) throws(NoMatch) -> String? {
        let known = source.resources.locales.all
        guard let locale, !known.isEmpty else { return locale }
        guard let match = known.first(where: { $0.lowercased() == locale.lowercased() }) else {
            throw Self.noMatch("locale", locale, known)
        }
        return match
    }

    private static func keep(
        _ documents: inout [SourceDocument], _ noun: String, _ wanted: String?,
        _ name: (SourceDocument) -> String?
    ) throws(NoMatch) {
        guard let wanted else { return }
        var matches = documents.filter { name($0) == wanted }
        // GraphQL and .NET change the case and punctuation of names, but ids are exact.
        if matches.isEmpty, noun != "entry" {
            matches = documents.filter { name($0)?.contentTypeKey == wanted.contentTypeKey }
        }
        guard !matches.isEmpty else { throw noMatch(noun, wanted, documents.map(name)) }
        documents = matches
    }

    private static func noMatch(_ noun: String, _ wanted: String, _ names: [String?]) -> NoMatch {
        let names = names.compactMap(\.self).filter { !$0.isEmpty }.uniqued()
        return NoMatch(
            description:
                "no document has the \(noun) \"\(wanted)\"; the input has \(names.isEmpty ? "none" : names.listed())"
        )
    }

    /// Whether it leaves nothing out by an entry, a content type, a field or a locale.
    package var takesAll: Bool { [entry, contentType, field, locale].allSatisfy { $0 == nil } }

    /// Whether it asks for this entry by its id or its content type.
    package func names(_ record: Resource) -> Bool {
        entry ?? contentType != nil && admits(entry: record.id, contentType: record.contentType)
    }

    /// Whether an entry has the id and the content type that are asked for.
    package func admits(entry id: String?, contentType type: String?) -> Bool {
        (entry == nil || entry == id) && admits(contentType: type)
    }

    private func admits(contentType type: String?) -> Bool {
        contentType == nil || contentType?.contentTypeKey == type?.contentTypeKey
    }

    /// Whether a value is in the field and the locale that are asked for. One whose locale is unknown is in any.
    package func admits(field name: String?, locale code: String?) -> Bool {
        (field == nil || field == name)
            && (locale == nil || code == nil || locale?.lowercased() == code?.lowercased())
    }

    /// One document for each field: the first along its chain of locales.
    package static func choose(from documents: [SourceDocument], locale: String?, _ resources: ResourceSet)
        -> [SourceDocument]
    {
        documents.groupedIndices(by: Field.init).compactMap { indices in
            let all = indices.map { documents[$0] }
            let chain = resources.chain(from: locale, field: all[0].field, of: all[0].record?.contentType)
            let nearest = chain.lazy.compactMap { code in all.first { $0.locale == code } }.first
            // An entry that was delivered in one locale has no other to offer.
            let only = all.first { $0.locale == nil || (locale == nil && $0.record?.holdsAllLocales != true) }
            guard var chosen = nearest ?? only else { return nil }
            if let locale, chosen.locale != locale { chosen.locale = locale }
            return chosen
        }
    }

    /// What the translations of one document have in common.
    private struct Field: Hashable {
        let entry: Int
        let path: String

        init(_ document: SourceDocument) {
            if document.record == nil, !document.isConverted, let locale = document.locale {
                // A map from locale to document that is no entry's field is known by its place in its value.
                entry = -(document.origin.line ?? 1)
                path = document.origin.name + document.path.dropLast(locale.count)
            } else {
                entry = document.entryNumber
                path = document.fieldKey
            }
        }
    }
}

extension Resource {
    fileprivate var hasContent: Bool {
        valuesByLocale.contains { _, _, value in
            value.isDocument || value.array != nil || value.string.map { !$0.isShortText } ?? false
        }
    }

    /// The locales in which the slug has these parts. A server asks every entry of a space for each request.
    fileprivate func locales(withSlug parts: [String]) -> [String?] {
        func matches(_ value: JSONValue) -> Bool {
            guard let slug = value.text, slug.hasSuffix(parts.last ?? "") || slug.hasSuffix("/") else {
                return false
            }
            return slug.pathParts == parts
        }
        guard let slug = fields.first(where: { $0.key.utf8.count == 4 && $0.key.lowercased() == "slug" })?.value
        else { return [] }
        guard holdsAllLocales else { return matches(slug) ? [locale] : [] }
        return (slug.plainObject ?? [:]).filter { matches($0.value) }.map(\.key)
    }
}

extension [SourceDocument] {
    /// The documents that share a key, in the order in which the keys first come up.
    package func grouped<Key: Hashable>(by key: (SourceDocument) -> Key) -> [[SourceDocument]] {
        groupedIndices(by: key).map { $0.map { self[$0] } }
    }

    package func groupedIndices<Key: Hashable>(by key: (SourceDocument) -> Key) -> [[Int]] {
        var groups: [[Int]] = []
        var positions: [Key: Int] = [:]
        for index in indices {
            let key = withElement(at: index, key)
            if let position = positions[key] {
                groups[position].append(index)
            } else {
                positions[key] = groups.count
                groups.append([index])
            }
        }
        return groups
    }
}
