import RichTextModel

/// Answers what an entry is and holds, by its roles and in one locale.
package struct PageContext: Sendable {
    /// What the contexts of one run share, whatever their locales. Every link asks for a context, so a copy must be cheap.
    private final class Shared: Sendable {
        let resources: any ResourceResolver
        let rules: PageRules
        let roles: Roles
        /// Set within a single render. A pipeline has found all refusals in a trial beforehand.
        let log: ProviderLog?
        let components: Cache<ResourceKey, Component> = Cache()
        let summaries: Cache<ResourceKey, String?> = Cache()

        init(resources: any ResourceResolver, rules: PageRules, log: ProviderLog?) {
            self.resources = resources
            self.rules = rules
            self.log = log
            roles = Roles.of(resources, settings: rules.roles)
        }
    }

    private let shared: Shared
    private(set) var locale: String?

    package var resources: any ResourceResolver { shared.resources }
    package var rules: PageRules { shared.rules }
    package var roles: Roles { shared.roles }
    var summaries: Cache<ResourceKey, String?> { shared.summaries }

    package init(resources: any ResourceResolver, rules: PageRules) {
        self.init(resources: resources, rules: rules, log: nil)
    }

    init(resources: any ResourceResolver, rules: PageRules, log: ProviderLog?) {
        shared = Shared(resources: resources, rules: rules, log: log)
    }

    package func inLocale(_ locale: String?) -> PageContext {
        var context = self
        context.locale = locale
        return context
    }

    package func resource(for link: ResourceLink) -> Resource? {
        shared.resources.resolve(link, locale: locale)
    }

    /// The target of a link that a page is going to name. It is nil for one of a hidden type.
    package func shownResource(for link: ResourceLink) -> Resource? {
        guard let target = resource(for: link), !roles.isHidden(target) else { return nil }
        admit(target)
        return target
    }

    /// Stops the output where it would show edits of the resource that aren't published.
    package func admit(_ resource: Resource) {
        if resource.isRefused, let refusal = resources.admit(resource) { shared.log?.add(.failure(refusal)) }
    }

    // MARK: What an entry is

    package func isPage(_ entry: Resource) -> Bool { entry.kind == .entry && roles.role(of: entry) == .page }

    /// Whether an entry that is embedded or listed shows only as a card that leads to it.
    func isTeaser(_ entry: Resource) -> Bool { entry.kind == .entry && roles[entry].isTeaser }

    /// Whether a page that refers to the entry shows it whole.
    func isComponent(_ entry: Resource) -> Bool {
        entry.kind == .entry && !isTeaser(entry) && ![.head, .hidden].contains(roles.role(of: entry))
    }

    /// Whether an entry's page is made of its parts, and isn't an article with one main text.
    package func isComposed(_ entry: Resource) -> Bool {
        let type = roles[entry]
        let holdsParts = type.values(.parts, of: entry).contains { $0.value.array?.isEmpty != true }
        return type.hasListedParts || holdsParts
            || type.values(.body, of: entry).contains { References($0.value) != nil }
    }

    /// What visitors know the entry by. It is nil where that has only a name for editors.
    package func title(of entry: Resource) -> String? {
        guard entry.kind == .entry else { return entry.title }
        let type = roles[entry]
        return type.text(.title, of: entry) ?? type.text(.heading, of: entry)
            ?? (type.role == .link ? type.text(.label, of: entry) : nil)
    }

    package func slug(of entry: Resource) -> String? { roles[entry].text(.slug, of: entry) }

    /// Where an entry such as a button or a video leads. A page has only an address that it keeps in `url`.
    func destination(of entry: Resource) -> Component.Destination? {
        let type = roles[entry]
        let fields = type.values(.link, of: entry).filter { type.role != .page || $0.field == "url" }
        let named = fields.first {
            type[$0.field]?.name.ends(in: Vocabulary.destination.union(["slug"])) ?? false
        }
        guard let (_, value) = named ?? (fields.count == 1 ? fields[0] : nil) else {
            return entry["url"]?.string.flatMap { $0.isLinkAddress ? .address($0) : nil }
        }
        if let address = value.string {
            return address.isLinkAddress || type.role == .link ? .address(address) : nil
        }
        return ResourceLink(field: value).map { .target($0) }
    }

    // MARK: Components

    /// The first that `take` finds in the components, for a page's title, its summary or its picture.
    func first<Found>(in entries: [Resource], _ take: (Component) -> Found?) -> Found? {
        for entry in entries {
            guard let found = take(component(of: entry)) else { continue }
            admit(entry)
            return found
        }
        return nil
    }

    func component(of entry: Resource) -> Component {
        shared.components.value(for: ResourceKey(entry, locale: locale)) {
            ComponentReader(entry, in: self).component()
        }
    }

    /// The first components that an entry shows, at any depth and each once.
    func components(reachedFrom start: Resource, atMost count: Int) -> [Resource] {
        var seen: Set<ResourceLink> = []
        return components(
            reachedFrom: start, through: [.parts, .body], includingEmbeds: false, atMost: count, seen: &seen)
    }

    /// With `includingEmbeds`, so are the entries that their rich text shows whole, which takes decoding that.
    ///
    /// `seen` has the links that needn't be followed again, so that many pages which share components take linear time.
    func components(
        reachedFrom start: Resource, through wanted: Set<FieldRole>, includingEmbeds: Bool,
        atMost count: Int = .max,
        seen: inout Set<ResourceLink>
    )
        -> [Resource]
    {
        var found = [start]
        var next = 0
        while next < found.count, found.count <= count {
            let links = links(
                from: found[next], through: wanted, includingEmbeds: includingEmbeds, atMost: count)
            found += links.filter { seen.insert($0).inserted }.compactMap(resource).filter(isComponent)
            next += 1
        }
        return Array(found.dropFirst().prefix(count))
    }

    /// The links by which an entry may show components itself, with at most `count` from each field.
    func links(
        from entry: Resource, through wanted: Set<FieldRole>, includingEmbeds: Bool = false,
        atMost count: Int = .max
    ) -> [ResourceLink] {
        var links: [ResourceLink] = []
        for field in roles[entry].fields where field.role != .hidden {
            guard let value = entry[field.id] else { continue }
            if includingEmbeds { links += value.embeddedLinks }
            guard wanted.contains(field.role), let references = References(value) else { continue }
            let isLongListOfPages =
                references.count > 8 && references.sample.compactMap(resource).allSatisfy(isTeaser)
            if !isLongListOfPages { links += references.links.prefix(count) }
        }
        return links.filter { $0.kind == .entry }
    }

    // MARK: Bodies

    /// Whether readers get a rich text field where nobody has asked for it by name.
    package func isShown(_ document: SourceDocument) -> Bool {
        guard let entry = document.record, let field = document.field, document.subject == .text else {
            return true
        }
        let known = entry.contentType.flatMap { roles[type: $0] }
        return (known?[field] ?? document.entry.flatMap { roles[$0][field] })?.role != .hidden
            || !isPrivate(field, of: known)
    }

    /// The configuration's `parts` choose what a page has, and leave the other fields to be written by themselves.
    private func isPrivate(_ field: String, of type: TypeRoles?) -> Bool {
        !(type?.hasListedParts ?? false) || FieldName(field).isForEditors
    }

    /// Which rich text field of a document's entry is its body: the one with that role, or else the longest.
    ///
    /// The default locale decides, so that every translation has the same body.
    func bodyField(of document: SourceDocument) -> String? {
        let all = document.record?.valuesByLocale.filter(\.value.isDocument) ?? []
        guard all.contains(where: { $0.field != document.field }), let entry = document.entry else {
            return document.field
        }
        let type = roles[entry]
        if let named = type.fields.first(where: { $0.role == .body && document.record?[$0.id] != nil }) {
            return named.id
        }
        let shown = all.filter { type[$0.field]?.role != .hidden }
        let values = shown.isEmpty ? all : shown
        let defaultLocale = (resources as? ResourceSet)?.locales.defaultLocale
        let original = values.filter { $0.locale == defaultLocale }
        let lengths = (original.isEmpty ? values : original).map {
            (field: $0.field, length: $0.value.document?.content.plainText.utf8.count ?? 0)
        }
        return lengths.max { $0.length < $1.length }?.field
    }

    /// The same as a `fieldKey`, given documents of one entry. Several may be in one field of JSON.
    package func bodyKey(among documents: [SourceDocument]) -> String {
        if let page = documents.first(where: { $0.subject == .entry }) { return page.fieldKey }
        if documents.allSatisfy({ $0.fieldKey == documents[0].fieldKey }) { return documents[0].fieldKey }
        let configured = documents[0].entry.flatMap { roles[$0].values(.body, of: $0).first?.field }
        for name in [configured, bodyField(of: documents[0])] where name != nil {
            let named = documents.filter { $0.field == name }
            if let body = named.max(by: { $0.value.byteCount < $1.value.byteCount }) { return body.fieldKey }
        }
        return documents.max { $0.value.byteCount < $1.value.byteCount }?.fieldKey ?? ""
    }

    /// The documents with their titles set. An entry is worked out once, since that looks at all its fields.
    package func titled(_ documents: some Sequence<SourceDocument>) -> [SourceDocument] {
        // The documents of one entry stand together.
        var current: Int?
        var translations: [(locale: String?, entry: Resource, title: String?)] = []
        return documents.map { document in
            if current != document.entryNumber { translations.removeAll(keepingCapacity: true) }
            current = document.entryNumber
            var document = document
            if let known = translations.first(where: { $0.locale == document.locale }),
                document.subject != .entry
            {
                document.cache(entry: known.entry)
                document.title = known.title
            } else if let entry = document.entry {
                document.cache(entry: entry)
                document.title = PlannedPage(document, in: self).title
                translations.append((document.locale, entry, document.title))
            }
            return document
        }
    }
}
