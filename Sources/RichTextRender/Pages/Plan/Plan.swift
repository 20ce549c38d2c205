import RichTextModel

/// A source with a document for each page that an output wants, so that a page is selected and named like any text.
package struct Plan: Sendable {
    /// Which pages get a document although their content isn't rich text. Each has all of the one before it.
    package enum Coverage: Sendable, Comparable {
        /// Those that are made of components, and those whose configured body is Markdown.
        case composed
        /// Also those whose text is Markdown.
        case withText
        /// Also those that have no text, if only for their titles.
        case everyPage
    }

    /// The source with those documents.
    package private(set) var source: RichTextSource
    package let context: PageContext
    private let localizer: Localizer
    private var pageLocales: PageLocales

    /// The entry that `selection` names gets a document whether or not it is a page. Readers get no hidden field.
    package init(
        of source: RichTextSource, rules: PageRules, covering coverage: Coverage, selection: DocumentSelection,
        isForTeam: Bool = false
    ) {
        self.source = source
        context = PageContext(resources: source.resources, rules: rules)
        localizer = Localizer(source.resources)
        pageLocales = PageLocales(in: source.resources, context: context)
        if !isForTeam, selection.field == nil {
            self.source = source.replacing(documents: source.documents.filter(context.isShown))
        }

        let withText = Set(self.source.documents.map(\.entryNumber))
        var added = selection.field.map(documents(ofTextField:)) ?? []
        let withNamedText = Set(added.map(\.entryNumber))
        for found in source.entries where !found.isWithheld && !withNamedText.contains(found.number) {
            let isNamed = selection.names(found.record)
            guard isNamed || mayNeedDocument(found, covering: coverage) else { continue }
            added += documents(
                for: found, covering: coverage, isNamed: isNamed, hasText: withText.contains(found.number))
        }
        self.source = self.source.adding(added)
    }

    /// The source with the Markdown of a long text field as rich text, for a format that Contentful is to read again.
    package static func source(_ source: RichTextSource, withTextField field: String, rules: PageRules)
        -> RichTextSource
    {
        let plan = Plan(
            of: source.replacing(documents: []), rules: rules, covering: .composed,
            selection: DocumentSelection(field: field))
        let converted = plan.source.documents.filter { $0.field == field }.map { found in
            var found = found
            found.document = found.document.rewritten { node in
                // A picture at Contentful's own address is the asset that it names.
                let asset = node.target?.resolved?.pictureParts.flatMap { ContentfulHosts.asset(at: $0.url) }?
                    .link
                guard let asset, !node.isInline, source.resources.has(asset) else { return [node] }
                return [.embed(asset)]
            }
            return found
        }
        return source.adding(converted)
    }

    /// A long text that is asked for by its name is the Markdown that it holds.
    private func documents(ofTextField field: String) -> [SourceDocument] {
        source.entries.filter { found in
            let record = found.record
            guard !found.isWithheld, record.kind == .entry, let value = record[field] else { return false }
            let isText = (record.holdsAllLocales ? value.plainObject?.first?.value : value)?.string != nil
            return isText && source.resources.contentType(of: record)?[field]?.type ?? "Text" == "Text"
        }.flatMap { documents(of: $0, from: field) }
    }

    /// A quick test that rules out most articles.
    private func mayNeedDocument(_ found: RichTextSource.Entry, covering coverage: Coverage) -> Bool {
        if coverage > .composed, !found.hasDocuments { return true }
        if let settings = context.rules.roles.contentType(found.record),
            settings.parts != nil || !settings.fields.isEmpty
        {
            return true
        }
        func mayRefer(_ value: JSONValue) -> Bool {
            guard let first = (value.array?.first ?? value).plainObject else { return false }
            return first["sys"]?["linkType"]?.string != "Asset"
        }
        return found.record.fields.contains { _, value in
            found.record.holdsAllLocales
                ? value.plainObject?.contains { mayRefer($0.value) } ?? false : mayRefer(value)
        }
    }

    private mutating func documents(
        for found: RichTextSource.Entry, covering coverage: Coverage, isNamed: Bool, hasText: Bool
    )
        -> [SourceDocument]
    {
        let entry = source.resources.withAllFields(found.record)
        let isPage = context.isPage(entry)
        if isPage || isNamed, context.isComposed(entry) { return documents(standingFor: found, entry) }
        let markdown = context.markdownBody(of: entry)
        if let markdown, context.roles[entry][markdown]?.role == .body {
            return documents(of: found, from: markdown)
        }
        guard !hasText, isNamed || (isPage && coverage > .composed) else { return [] }
        if let markdown { return documents(of: found, from: markdown) }
        if isNamed, !context.component(of: entry).isEmpty { return documents(standingFor: found, entry) }
        return isPage && coverage == .everyPage ? documents(of: found, from: "") : []
    }

    /// One for each locale that the page or any of its components has a value in.
    private mutating func documents(standingFor found: RichTextSource.Entry, _ entry: Resource)
        -> [SourceDocument]
    {
        var locales = [found.record.locale]
        if found.record.holdsAllLocales {
            locales = (found.record.valuesByLocale.map(\.locale) + pageLocales.translations(of: entry))
                .uniqued()
        }
        return locales.map { locale in
            SourceDocument(RichTextDocument(), of: found, field: nil, locale: locale, localizer: localizer)
                .standingForEntry(in: context)
        }
    }

    /// One for each translation of a Markdown field. Where the entry has nothing in it, the document is empty.
    private func documents(of found: RichTextSource.Entry, from field: String) -> [SourceDocument] {
        let record = found.record
        let translations: [String?] =
            record[field]?.plainObject?.map(\.key) ?? [source.resources.locales.defaultLocale]
        return (record.holdsAllLocales ? translations : [record.locale]).map { locale in
            let content = context.richText(in: field, of: source.resources.localized(record, in: locale))
            var page = SourceDocument(
                content ?? RichTextDocument(), of: found, field: field, locale: locale, localizer: localizer)
            page.isConverted = true
            return page
        }
    }

    // MARK: Narrowing

    /// Whether a document is a page's, or is of no entry at all.
    package func isOfPage(_ document: SourceDocument) -> Bool {
        guard let record = document.record, record.kind == .entry else { return true }
        guard record.contentType == nil else { return context.isPage(record) }
        // Without a type, only its place in the input tells.
        return !document.isLinked || document.entry.map(context.isPage) ?? false
    }

    /// The source for a site: its pages, and one more for each content type that is a list.
    package func site(withHome home: Int?) -> RichTextSource {
        let pages = source.documents.filter { isOfPage($0) || $0.entryNumber == home }
        let lists = Dictionary(
            grouping: source.entries.filter { !$0.isWithheld && context.roles.role(of: $0.record) == .list }
        ) {
            $0.record.contentType ?? ""
        }
        let firstNumber = max(source.entries.map(\.number).max() ?? 0, pages.map(\.entryNumber).max() ?? 0) + 1
        let listPages = lists.sorted { $0.key < $1.key }.enumerated().flatMap { index, list in
            documents(listing: list.value.map(\.record), ofType: list.key, number: firstNumber + index)
        }
        return source.replacing(documents: pages + listPages)
    }

    private func documents(listing records: [Resource], ofType type: String, number: Int) -> [SourceDocument] {
        let resources = source.resources
        let oldestFirst = records.sorted {
            $0.system["createdAt"]?.string ?? "" < $1.system["createdAt"]?.string ?? ""
        }
        let links = oldestFirst.map(\.id).uniqued().map { ResourceLink(.entry, id: $0).jsonValue }
        let name = resources.contentTypes[type]?.displayName ?? type.humanized
        let fields: JSONObject = [
            "title": JSONValue(name), "slug": JSONValue(type), "sections": JSONValue(links),
        ]
        let locales = records.flatMap(\.valuesByLocale).map(\.locale).uniqued()
        return locales.map { locale in
            var page = SourceDocument(
                RichTextDocument(), entry: Resource(.entry, id: "", locale: locale, fields: fields))
            page.isConverted = false
            page.subject = .list
            page.entryNumber = number
            return page
        }
    }

    /// For each component that a visitor reaches, the id of the first page that shows it.
    ///
    /// Lists and the site's frame count as pages.
    package var hosts: [String: String] {
        var hosts: [String: String] = [:]
        var seen: Set<ResourceLink> = []
        for entry in roots {
            for component in components(of: entry, seen: &seen) { hosts[component.id] = entry.id }
        }
        return hosts
    }

    /// All the pages that show an entry, with its own if it has one.
    package func pages(showing entry: Resource) -> [Resource] {
        roots.filter { page in
            var seen: Set<ResourceLink> = []
            return page.id == entry.id || components(of: page, seen: &seen).contains { $0.id == entry.id }
        }
    }

    /// The published entries that show without anything referring to them.
    private var roots: some Sequence<Resource> {
        source.entries.lazy.filter { !$0.isWithheld }.map { source.resources.withAllFields($0.record) }.filter {
            [.page, .list, .site].contains(context.roles.role(of: $0))
        }
    }

    private func components(of root: Resource, seen: inout Set<ResourceLink>) -> [Resource] {
        context.components(
            reachedFrom: root, through: [.parts, .body, .related, .byline, .tags, .link], includingEmbeds: true,
            seen: &seen)
    }

    /// The documents that aren't written as a part of a page of components among them.
    package func withoutComponents(_ selected: [SourceDocument], keepingShared: Bool) -> [SourceDocument] {
        let pages = selected.filter { $0.subject == .entry }
        let pageNumbers = Set(pages.map(\.entryNumber))
        var shown: Set<String> = []
        if !keepingShared, selected.contains(where: { !pageNumbers.contains($0.entryNumber) }) {
            var seen: [String?: Set<ResourceLink>] = [:]
            for page in pages {
                guard let entry = page.entry else { continue }
                let components = context.inLocale(page.locale).components(
                    reachedFrom: entry, through: [.parts, .body], includingEmbeds: true,
                    seen: &seen[page.locale, default: []])
                shown.formUnion(components.map(\.id))
            }
        }
        return selected.filter { document in
            document.subject == .entry
                || !(pageNumbers.contains(document.entryNumber) || shown.contains(document.entryID ?? ""))
        }
    }

    /// The documents that a visitor of the site could come across.
    package func withoutLeftovers(_ selected: [SourceDocument]) -> [SourceDocument] {
        func needsHost(_ document: SourceDocument) -> Bool {
            document.record.map { ![.page, .list, .site].contains(context.roles.role(of: $0)) } ?? false
        }
        guard source.resources.isWholeSpace || source.documents.contains(where: isOfPage),
            selected.contains(where: needsHost)
        else { return selected }
        let hosts = hosts
        return selected.filter {
            !needsHost($0) || $0.record?.contentType == nil || hosts[$0.entryID ?? ""] != nil
        }
    }
}
