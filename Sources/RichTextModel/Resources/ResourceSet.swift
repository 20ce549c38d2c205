/// Entries and assets in memory, to resolve links against.
///
/// `RichTextSource` gives the set that came with an input. To make your own:
///
///     let resources = ResourceSet([Resource(.entry, id: "lamp", fields: ["title": "Desk lamp"])])
public struct ResourceSet: ResourceResolver {
    struct Key: Hashable {
        let kind: Resource.Kind
        let id: String

        func hash(into hasher: inout Hasher) { hasher.combine(id) }
    }

    /// All that decides which resource a link gets.
    struct Lookup: Hashable {
        let key: Key
        let urn: String?
        let externalType: String?
        let locale: String?

        func hash(into hasher: inout Hasher) {
            // Every link asks for this, and `Hasher` is slow for several short strings.
            var quick = FNV1a()
            quick.add(key.id)
            quick.add(locale ?? "")
            hasher.combine(quick.value)
        }
    }

    /// The versions of each resource: one for each locale and space that it came in.
    private var versions: [Key: [Resource]] = [:] { didSet { renewCache() } }
    /// The content model, as far as the input has one.
    package var contentTypes: [String: ContentType] = [:] { didSet { renewCache() } }
    /// The names of tags by their ids.
    package internal(set) var tagNames: [String: String] = [:]
    var privateTags: Set<String> = []
    package var locales: Locales = Locales() { didSet { renewCache() } }
    /// The targets of links. A source sets it once reading is done.
    var cache: Cache<Lookup, Resource?>?
    /// What other modules have worked out from the whole set. It is kept like the cache.
    package var memo: Memo?
    /// Kept like the cache, with drafts and without. Adding or removing a resource ends that.
    var typeIndexes: Monitor<[Bool: TypeIndex]>?
    /// Whether drafts were asked for.
    var isPreview: Bool = false
    /// Whether the gate has withheld any draft.
    var hasWithheld: Bool = false
    /// Whether the gate has refused the unpublished edits of any resource.
    var refusesEdits: Bool = false
    /// Set during a run that only looks for those edits.
    var editTrial: EditTrial?
    /// Whether the input is a whole space from the Preview API.
    var isPulledPreview: Bool = false
    /// The space of the first resource, which links without a `urn` stay in.
    package internal(set) var homeSpace: String? { didSet { renewCache() } }
    /// What the input said about particular missing targets.
    var reasons: [Key: String] = [:]
    /// The likely reason for all other missing targets, which depends on the shape of the input.
    var generalReason: String = "the input doesn't include it"
    /// Whether the input is a whole space, so that a target which it lacks doesn't exist.
    package internal(set) var isWholeSpace: Bool = false
    /// The content types of the entries that came at the top level of the input, and not only as the targets of links.
    package internal(set) var requestedTypes: Set<String> = []

    /// Whether drafts and archived items count as missing, as they do on a published site.
    package var withholdsUnpublished: Bool = false

    /// Creates a set. Of two resources with the same id and locale, the later one stays.
    public init(_ resources: [Resource] = []) {
        for resource in resources { insert(resource) }
    }

    /// Adds a resource, in place of one with the same id and locale.
    public mutating func insert(_ resource: Resource) {
        let key = Key(kind: resource.kind, id: resource.id)
        if let earlier = versions.updateValue([resource], forKey: key) {
            versions[key] = earlier.filter { !$0.isVersion(of: resource) } + [resource]
        }
        if !reasons.isEmpty { reasons[key] = nil }
        typeIndexes = nil
        if let locale = resource.locale { locales.count(locale) }
        guard resource.holdsAllLocales else { return }
        for field in resource.fields {
            for value in field.value.plainObject ?? [:] where value.key != locales.declaredDefault {
                locales.count(value.key)
            }
        }
    }

    mutating func reserveRoom(for count: Int) { versions.reserveCapacity(versions.count + count) }

    /// Adds all of another set: its resources in all their locales, and what it knows of their space.
    ///
    /// What the other set withholds isn't added, and an earlier version of it is removed.
    public mutating func merge(_ other: ResourceSet) {
        reasons.merge(other.reasons.filter { versions[$0.key] == nil }) { $1 }
        for resource in other.records {
            if other.withholds(resource) {
                remove(Key(kind: resource.kind, id: resource.id))
            } else {
                insert(resource)
            }
        }
        contentTypes.merge(other.contentTypes) { $1 }
        tagNames.merge(other.tagNames) { $1 }
        privateTags.formUnion(other.privateTags)
        locales.merge(other.locales)
        homeSpace = homeSpace ?? other.homeSpace
        requestedTypes.formUnion(other.requestedTypes)
    }

    /// The target of `link`, each field in `locale` or else in the nearest locale that has it.
    public func resource(for link: ResourceLink, locale: String?) -> Resource? {
        func find() -> Resource? { version(for: link, locale: locale).map { localized($0, in: locale) } }
        let key = Key(kind: link.kind, id: link.id)
        let lookup = Lookup(key: key, urn: link.urn, externalType: link.externalType, locale: locale)
        let found = cache.map { $0.value(for: lookup) { find()?.withDerived } } ?? find()
        return found.flatMap { withholds($0) ? nil : $0 }
    }

    /// Copies of a set share its cache, so one that changes needs its own.
    private mutating func renewCache() {
        guard cache != nil else { return }
        cache = Cache()
        memo = Memo()
    }

    /// What the input tells about why a target is missing, or else what is usual for its shape.
    public func reasonForMissing(_ link: ResourceLink) -> String {
        if version(for: link, locale: nil) != nil { return "it is a draft or archived" }
        return reasons[Key(kind: link.kind, id: link.id)]
            ?? (link.urn == nil ? generalReason : "it is in another space, which the input doesn't include")
    }

    /// Whether a missing target is known to be deleted or unpublished, and not just absent from the input.
    package func isBroken(_ link: ResourceLink) -> Bool {
        version(for: link, locale: nil) != nil || reasons[Key(kind: link.kind, id: link.id)] != nil
            || (isWholeSpace && link.urn == nil)
    }

    /// Whether the input had any entry, asset or content type, or is a whole space that has none.
    package var hasAnything: Bool { isWholeSpace || !contentTypes.isEmpty || !versions.isEmpty }

    /// Whether `isBroken` can hold for any link.
    package var knowsBrokenLinks: Bool { isWholeSpace || hasWithheld || !reasons.isEmpty }

    /// Every version of every resource as it was read, in no order.
    package var records: [Resource] { versions.values.flatMap(\.self) }

    /// The target of a link as it was read, with all its locales, whether or not it is published.
    package func record(for link: ResourceLink) -> Resource? { version(for: link, locale: nil) }

    /// Whether `resource(for:locale:)` has an answer, without the cost of choosing its translations.
    package func has(_ link: ResourceLink) -> Bool {
        record(for: link).map { !withholds($0) } ?? false
    }

    package func withholds(_ resource: Resource) -> Bool { withholdsUnpublished && resource.isUnpublished }

    package func contentType(of entry: Resource) -> ContentType? {
        entry.contentType.flatMap { contentTypes[$0] }
    }

    /// The name of a tag, or else its id.
    package func name(ofTag id: String) -> String { tagNames[id] ?? id }

    /// Replaces each resource for which `change` returns another.
    mutating func updateAll(_ change: (Resource) -> Resource?) {
        for (key, resources) in versions {
            for (index, resource) in resources.enumerated() {
                if let changed = change(resource) { versions[key]?[index] = changed }
            }
        }
    }

    private func version(for link: ResourceLink, locale: String?) -> Resource? {
        if link.urn == nil, let collection = link.externalType {
            let key = Key(kind: link.kind, id: Resource.qualifiedID(link.id, in: collection))
            if versions[key] != nil { return version(for: ResourceLink(key.kind, id: key.id), locale: locale) }
        }
        guard var candidates = versions[Key(kind: link.kind, id: link.id)] else { return nil }
        if link.urn != nil, let space = link.space { candidates.removeAll { $0.space ?? space != space } }
        guard candidates.count > 1 else { return candidates.first }
        let space = link.space ?? homeSpace
        if candidates.contains(where: { $0.space == space }) { candidates.removeAll { $0.space != space } }
        let chain = locales.chain(from: locale)
        return candidates.reversed().min { rank(of: $0, in: chain) < rank(of: $1, in: chain) }
    }

    private func rank(of resource: Resource, in chain: [String]) -> Int {
        resource.locale.map { chain.firstIndex(of: $0) ?? chain.count } ?? 0
    }

    func stored(_ resource: Resource) -> Resource? {
        versions[Key(kind: resource.kind, id: resource.id)]?.last { $0.isVersion(of: resource) }
    }

    mutating func remove(_ key: Key) {
        versions[key] = nil
        typeIndexes = nil
        reasons[key] = "it was deleted or unpublished"
    }
}

extension Resource {
    /// Whether the two, which have the same kind and id, are the same thing at different times.
    func isVersion(of other: Resource) -> Bool {
        func agree(_ one: String?, _ other: String?) -> Bool { one == nil || other == nil || one == other }
        return agree(locale, other.locale) && agree(space, other.space)
    }
}

extension ResourceSet: Sequence {
    /// Iterates over the resources as they were added, with all their locales: entries and then assets, by id.
    ///
    /// With `withholdsUnpublished`, drafts and archived items are left out.
    public func makeIterator() -> IndexingIterator<[Resource]> {
        let keys = versions.keys.sorted { $0.kind == $1.kind ? $0.id < $1.id : $0.kind == .entry }
        return keys.flatMap { versions[$0] ?? [] }.filter { !withholds($0) }.makeIterator()
    }
}
