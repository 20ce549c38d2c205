import RichTextModel

/// The surveys of all content types, and who refers to whom. Each is made only when it is first asked for.
final class SpaceSurvey: Sendable {
    /// The entries of each content type by their ids, as they were read.
    private typealias Index = [String: [Resource]]

    /// For a content type, those whose entries hold some of its own.
    private typealias Holders = [String: [String]]

    /// Rich text has to be decoded to find its embeds, so this many entries of each type are tried before all are.
    private static let firstTextCount: Int = 8
    /// Guesses from more entries than this would be no better.
    private static let sampleSize: Int = 64

    private let resolver: any ResourceResolver
    /// Nil where the entries can't be listed, so that each has to be judged by itself.
    private let resources: ResourceSet?
    private let index: Monitor<Index?> = Monitor(nil)
    private let surveys: Cache<String, TypeSurvey?> = Cache()
    private let knownFacts: Monitor<SpaceFacts?> = Monitor(nil)
    private let holdersInFields: Monitor<Holders?> = Monitor(nil)
    private let holdersInFirstTexts: Monitor<Holders?> = Monitor(nil)
    private let typesWithMoreEntries: Monitor<[TypeSurvey]?> = Monitor(nil)
    private let embedded: Cache<String, Set<String>> = Cache()
    private let slugs: Monitor<[[String]: ResourceLink]?> = Monitor(nil)

    init(of resources: ResourceSet?, resolver: any ResourceResolver) {
        self.resources = resources
        self.resolver = resolver
    }

    private var entriesByType: Index {
        index.value {
            // Comparing ids that have been taken out is far quicker than asking each entry again and again.
            var index: [String: [(id: String, entry: Resource)]] = [:]
            for entry in resources?.records.filter({ $0.kind == .entry }) ?? [] {
                if let type = entry.contentType { index[type, default: []].append((entry.id, entry)) }
            }
            return index.mapValues { $0.sorted { $0.id < $1.id }.map(\.entry) }
        }
    }

    /// The content types that the model or an entry has.
    var typeIDs: [String] {
        Set(entriesByType.keys).union(resources?.contentTypes.keys.map(\.self) ?? []).sorted()
    }

    var facts: SpaceFacts { knownFacts.value { SpaceFacts(of: typeIDs.compactMap(survey)) } }

    /// Whether the input is all of a space, so that what nothing refers to is truly unused.
    var isWhole: Bool { resources?.isWholeSpace ?? false }

    /// Whether a response has a type's entries only because others link to them.
    func isOnlyLinked(_ type: TypeSurvey) -> Bool {
        !isWhole && resources?.requestedTypes.contains(type.id) == false
    }

    /// Nil for a content type that the input has neither in its model nor among its entries.
    func survey(ofType id: String) -> TypeSurvey? {
        surveys.value(for: id) {
            let records = entriesByType[id] ?? []
            guard let resources, !records.isEmpty || resources.contentTypes[id] != nil else { return nil }
            let published = records.filter { !$0.isUnpublished }
            let sample = (published.isEmpty ? records : published).prefix(Self.sampleSize).map(
                resources.withAllFields)
            return TypeSurvey(id: id, model: resources.contentTypes[id], sample: sample, count: published.count)
        }
    }

    /// The survey of an entry's type, or else of the entry alone.
    func survey(of entry: Resource) -> TypeSurvey {
        entry.contentType.flatMap(survey) ?? Self.survey(ofOnly: entry)
    }

    static func survey(ofOnly entry: Resource) -> TypeSurvey {
        TypeSurvey(id: entry.contentType ?? "", model: nil, sample: [entry], count: 1)
    }

    /// One entry of each type that a field leads to. Drafts count too.
    func targets(of field: FieldSurvey) -> [Resource] {
        var seen: Set<String?> = []
        return field.links.prefix(Self.sampleSize).compactMap(target).filter {
            seen.insert($0.contentType).inserted
        }
    }

    private func target(of link: ResourceLink) -> Resource? {
        resources?.record(for: link).map { resources?.localized($0, in: nil) ?? $0 }
            ?? resolver.resolve(link, locale: nil)
    }

    // MARK: Who refers to whom

    /// Another content type whose entries hold some of this one's, in a field or embedded. Drafts count too.
    ///
    /// A menu, a button and a link in rich text only lead to their targets, so they don't count.
    func holder(ofType id: String) -> String? {
        func other(in holders: Holders) -> String? { holders[id]?.first { $0 != id } }
        let inFields = holdersInFields.value { holders(by: typesHeldInFields) }
        if let holder = other(in: inFields) { return holder }

        let inFirstTexts = holdersInFirstTexts.value {
            holders { typesEmbedded(in: $0, amongFirst: Self.firstTextCount) }
        }
        if let holder = other(in: inFirstTexts) { return holder }

        let remaining = typesWithMoreEntries.value {
            possibleHolders.filter { entriesByType[$0.id]?.count ?? 0 > Self.firstTextCount }
        }
        return remaining.first { type in
            type.id != id
                && embedded.value(for: type.id) { typesEmbedded(in: type, amongFirst: .max) }.contains(id)
        }?.id
    }

    private var possibleHolders: [TypeSurvey] { facts.types.filter { !$0.name.isForPersonalization } }

    private func holders(by heldTypes: (TypeSurvey) -> Set<String>) -> Holders {
        var holders = Holders()
        for type in possibleHolders {
            for held in heldTypes(type) { holders[held, default: []].append(type.id) }
        }
        return holders
    }

    private func typesHeldInFields(of type: TypeSurvey) -> Set<String> {
        // A field that only a draft has is in no survey.
        let others = Set(type.fields.filter { !$0.holdsTargets && $0.shape != .other }.map(\.id))
        let values = (entriesByType[type.id] ?? []).lazy.flatMap(\.valuesByLocale).filter {
            !others.contains($0.field)
        }
        return types(of: values.flatMap(\.value.links))
    }

    private func typesEmbedded(in type: TypeSurvey, amongFirst limit: Int) -> Set<String> {
        guard type.fields.contains(where: { $0.shape == .richText || $0.shape == .other }) else { return [] }
        let values = (entriesByType[type.id] ?? []).prefix(limit).lazy.flatMap(\.valuesByLocale).map(\.value)
        return types(of: values.flatMap(\.embeddedLinks))
    }

    private func types(of links: some Sequence<ResourceLink>) -> Set<String> {
        Set(Set(links).compactMap { (resources?.record(for: $0) ?? $0.resolved)?.contentType })
    }

    // MARK: Slugs

    /// The published entry that has this path as its slug, among those that `isPage` takes.
    func entry(atPath path: String, where isPage: (TypeSurvey) -> Bool) -> ResourceLink? {
        if let known = slugs.withLock({ $0 }) { return known[path.pathParts] }
        var made: [[String]: ResourceLink] = [:]
        for type in facts.types where isPage(type) {
            let fields = Set(type.fields.filter { $0.role == .slug }.map(\.id))
            for record in entriesByType[type.id] ?? [] where !record.isUnpublished {
                for (field, _, value) in record.valuesByLocale where fields.contains(field) {
                    guard let slug = value.text?.pathParts else { continue }
                    made[slug] = made[slug] ?? ResourceLink(.entry, id: record.id)
                }
            }
        }
        slugs.withLock { $0 = made }
        return made[path.pathParts]
    }
}

extension FieldSurvey {
    /// Whether it shows the entries that it refers to, and doesn't only lead to them.
    var holdsTargets: Bool { shape == .entries && role != .hidden && (isList || !isNamedAsDestination) }

    var isNamedAsDestination: Bool { name.ends(in: Vocabulary.destination) || name.words.first == "link" }
}

extension JSONValue {
    /// The targets that rich text embeds, as blocks or inline, or that a page of Contentful Studio binds.
    package var embeddedLinks: [ResourceLink] {
        guard isDocument else { return StudioPage.links(inDataSource: self) }
        guard storedDocument?.mayHoldLinks ?? true else { return [] }
        var links: [ResourceLink] = []
        document?.content.walkSkippingTexts { node in
            if case .resourceHyperlink = node { return }
            if let target = node.target { links.append(target) }
        }
        return links
    }
}
