/// Answers what an entry is, given the entries around it: a page, a component, or a page made of components.
package struct PageContext: Sendable {
    package let resources: any ResourceResolver
    package let locale: String?
    package let rules: PageRules
    /// The content type of the page that is being made. Others of its type are pages too.
    package var hostType: String?

    package init(resources: any ResourceResolver, locale: String?, rules: PageRules, hostType: String? = nil) {
        self.resources = resources
        self.locale = locale
        self.rules = rules
        self.hostType = hostType
    }

    package func resource(for link: ResourceLink) -> Resource? { resources.resolve(link, locale: locale) }

    /// The target of a link that a page is going to name. It is nil for one of a hidden type.
    package func shownResource(for link: ResourceLink) -> Resource? {
        guard let target = resource(for: link), !isHidden(target) else { return nil }
        resources.admit(target)
        return target
    }

    package func model(of entry: Resource) -> ContentType? {
        (resources as? ResourceSet)?.contentType(of: entry)
    }

    package func component(of entry: Resource) -> Component {
        func read() -> Component {
            let reader = ComponentReader(entry, in: self)
            return reader.component(of: reader.fields)
        }
        return rules.components?.value(for: ResourceKey(resource: entry, variant: hostType), make: read)
            ?? read()
    }

    /// What a page shows under its title. Its date, authors and tags are facts, and no parts.
    package func content(ofPage entry: Resource) -> Component {
        let reader = ComponentReader(entry, in: self)
        let titleField = titleField(of: entry)
        let fields = reader.fields.filter { field in
            let isSummary = field.name.isSummary && !field.value.isDocument
            let isFact = field.name.isAboutPage || isSummary || field.text.flatMap(Timestamp.init) != nil
            // The page's own address, where editors keep one.
            let isAddress = field.id == "url" && field.text != nil
            return field.id != titleField
                && (reader.isConfigured || !(isFact || isAddress || leadsToHead(field)))
        }
        return reader.component(of: fields) { $0.name.ends(in: ["headline", "heading"]) }
    }

    private func leadsToHead(_ field: ComponentReader.Field) -> Bool {
        guard let references = field.references, !references.isList else { return false }
        return references.sample.compactMap(resource).contains { $0.isSEO }
    }

    /// Which rich text field of a document's entry is its body: the one that the configuration names, or else the longest.
    ///
    /// The default locale decides, so that every translation has the same body.
    package func bodyField(of document: SourceDocument) -> String? {
        guard let record = document.record, case let values = record.valuesByLocale.filter(\.value.isDocument),
            values.contains(where: { $0.field != document.field })
        else { return document.field }
        if let named = rules[record]?.body, record[named] != nil { return named }
        let defaultLocale = (resources as? ResourceSet)?.locales.defaultLocale
        let original = values.filter { $0.locale == defaultLocale }
        let lengths = (original.isEmpty ? values : original).map {
            (field: $0.field, length: $0.value.document?.content.plainText.utf8.count ?? 0)
        }
        return lengths.max { $0.length < $1.length }?.field
    }

    /// The same as a `fieldKey`, given documents of one entry. Several may be in one field of JSON.
    package func bodyKey(among documents: [SourceDocument]) -> String {
        if let page = documents.first(where: \.isComposed) { return page.fieldKey }
        if documents.allSatisfy({ $0.fieldKey == documents[0].fieldKey }) { return documents[0].fieldKey }
        let configured = documents[0].record.flatMap { rules[$0]?.body }
        for name in [configured, bodyField(of: documents[0])] where name != nil {
            let named = documents.filter { $0.field == name }
            if let body = named.max(by: { $0.value.byteCount < $1.value.byteCount }) { return body.fieldKey }
        }
        return documents.max { $0.value.byteCount < $1.value.byteCount }?.fieldKey ?? ""
    }

    // MARK: Titles

    /// The documents with their titles set. An entry is worked out once, since that looks at all its fields.
    package func titled(_ documents: some Sequence<SourceDocument>) -> [SourceDocument] {
        // The documents of one entry stand together.
        var current: Int?
        var translations: [(locale: String?, entry: Resource, title: String?)] = []
        return documents.map { document in
            if exchange(&current, with: document.entryNumber) != document.entryNumber {
                translations.removeAll(keepingCapacity: true)
            }
            var document = document
            if let known = translations.first(where: { $0.locale == document.locale }), !document.isComposed {
                document.cache(entry: known.entry)
                document.title = known.title
            } else if let entry = document.entry {
                document.cache(entry: entry)
                document.title =
                    PageFacts(
                        document, in: PageContext(resources: resources, locale: document.locale, rules: rules)
                    ).title
                translations.append((document.locale, entry, document.title))
            }
            return document
        }
    }

    /// The configured field for an entry's title, or else the guess.
    package func titleField(of entry: Resource) -> String? {
        rules[entry]?.title.flatMap { entry[$0]?.text == nil ? nil : $0 } ?? entry.titleField
    }

    /// The title, unless all that the entry has is a name for editors.
    package func publicTitle(of entry: Resource) -> String? {
        guard let field = titleField(of: entry) else { return entry.title }
        return field.isInternalName && rules[entry]?.title != field ? nil : entry[field]?.text
    }

    // MARK: Pages and components

    /// Whether an entry that is referred to is a page in its own right, and so is shown as a teaser.
    package func isPage(_ entry: Resource) -> Bool {
        let type = rules[entry]
        if let isTeaser = type?.isTeaser { return isTeaser }
        guard entry.kind == .entry, entry["code"] == nil else { return false }
        let isLikeHost = entry.contentType != nil && entry.contentType == hostType
        return entry.hasSlug || isLikeHost || (type?.hasAddress ?? false)
            || rules.settings.writtenPages.contains(entry.id)
    }

    /// Whether an entry's page is made of components, beside any text of its own.
    ///
    /// An article's references are mostly about it, such as its author. So it takes more to make that one of these.
    package func isComposed(_ entry: Resource) -> Bool {
        let type = rules[entry]
        if type?.parts != nil || type?.body.flatMap({ entry[$0] }).flatMap(References.init) != nil {
            return true
        }
        var context = self
        context.hostType = entry.contentType
        let hasText = entry.fields.contains {
            $0.value.isDocument || ($0.value.string?.utf8.count ?? 0) > FieldLimits.symbolCharacters
        }
        return entry.referencesToParts.contains { name, references in
            let isAboutPage = name.isAboutPage || (name.isDestination && !references.isList)
            return !isAboutPage && context.makesPage(references, in: name, besideText: hasText)
        }
    }

    private func makesPage(_ references: References, in name: FieldName, besideText: Bool) -> Bool {
        let targets = references.sample.compactMap(resource)
        // Rendering will then say that the sections are missing.
        guard !targets.isEmpty else { return name.soundsLikeSections && !besideText }
        let components = targets.filter { !isPage($0) && !$0.isSEO && !isHidden($0) }
        // Another CMS's section exists nowhere but on this page.
        if components.contains(where: { $0.isCustomBlock && !component(of: $0).isEmpty }) { return true }
        guard besideText else {
            return references.isList || (name.soundsLikeSections && !components.isEmpty)
                || components.contains { $0.fields.contains(where: \.value.isDocument) }
        }
        if name.soundsLikeSections { return components.contains(where: hasContent) }
        return references.isList
            && components.contains { !FieldName($0.contentType ?? "").isPerson && hasContent($0) }
    }

    package func isHidden(_ entry: Resource) -> Bool { rules[entry]?.isHidden ?? false }

    /// Whether a component has something to read or to look at, where a menu has only names and links.
    func hasContent(_ start: Resource) -> Bool {
        var waiting = [start]
        // Content is nearly always in the first few, and a cycle must end.
        for _ in 0..<32 where !waiting.isEmpty {
            let component = component(of: waiting.removeFirst())
            let isLink = component.parts.contains { if case .button = $0.content { true } else { false } }
            for part in component.parts {
                switch part.content {
                case .richText, .code, .columns: return true
                case .text, .list, .assets: if component.heading != nil || !isLink { return true }
                case .entries(let references):
                    waiting += references.sample.compactMap(resource).filter { !isPage($0) }
                case .button: break
                }
            }
        }
        return false
    }

    /// The components that an entry shows, at any depth and each once.
    ///
    /// With `includingEmbeds`, so are the entries that their rich text shows whole, which takes decoding that.
    package func components(reachedFrom start: Resource, includingEmbeds: Bool = false) -> [Resource] {
        var context = self
        context.hostType = start.contentType
        var seen: Set<ResourceLink> = []
        // The author or the category of a page or an embed is a fact about it, and no part of it.
        var found = [(entry: start, isSection: false)]
        func add(_ links: some Sequence<ResourceLink>, isSection: Bool) {
            let targets = links.filter { seen.insert($0).inserted }.compactMap(resource)
            found += targets.filter { !context.isPage($0) && !isHidden($0) }.map { ($0, isSection) }
        }

        var next = 0
        while next < found.count {
            let (entry, isSection) = found[next]
            for (name, references) in entry.referencesToParts(among: rules[entry]?.parts) {
                let listsPages = references.sample.compactMap(resource).allSatisfy(context.isPage)
                let isLongListOfPages = listsPages && references.count > 8
                guard isSection || !name.isAboutPage, !isLongListOfPages else { continue }
                add(references.links, isSection: true)
            }
            if includingEmbeds { add(context.entriesEmbedded(in: entry), isSection: false) }
            next += 1
        }
        return found.dropFirst().map(\.entry)
    }

    /// The entries in a component's rich text, but for those of its own type, which may be only teasers.
    private func entriesEmbedded(in entry: Resource) -> [ResourceLink] {
        let links = component(of: entry).parts.flatMap { part in
            if case .richText(let value) = part.content { value.embeddedBlocks } else { [ResourceLink]() }
        }
        return links.filter { $0.kind == .entry && resource(for: $0)?.contentType != entry.contentType }
    }
}

extension JSONValue {
    /// The targets of the blocks that are embedded in rich text.
    package var embeddedBlocks: [ResourceLink] {
        guard storedDocument?.mayHoldLinks ?? true else { return [] }
        var links: [ResourceLink] = []
        document?.content.walkSkippingTexts { node in
            if case .embeddedBlock(let embed) = node { links.append(embed.target) }
        }
        return links
    }
}

extension Resource {
    /// Whether the entry holds what a page tells search engines.
    package var isSEO: Bool {
        kind == .entry && FieldName(contentType ?? "").has(anyOf: ["seo", "metadata", "meta"])
    }

    /// The fields that refer to entries which may be shown.
    var referencesToParts: [(name: FieldName, references: References)] { referencesToParts(among: nil) }

    func referencesToParts(among parts: [String]?) -> [(name: FieldName, references: References)] {
        fields.compactMap { id, value in
            guard let references = References(value), references.sample.first?.kind == .entry else {
                return nil
            }
            let name = FieldName(id)
            let isShown =
                parts?.contains { $0 == id || $0 + "Collection" == id }
                ?? !(name.isMachinery || (name.isSurrounding && !references.areBlocks))
            return isShown ? (name, references) : nil
        }
    }
}
