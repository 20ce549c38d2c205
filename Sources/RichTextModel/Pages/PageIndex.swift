/// Which of a source's entries are pages. Every command asks this, so they all agree.
package struct PageIndex: Sendable {
    /// One entry in the default locale, with the fields that only a translation has.
    private struct Candidate {
        let found: RichTextSource.Entry
        let entry: Resource
    }

    /// Who refers to an entry, and how.
    private struct Uses: Sendable {
        /// The ids that are embedded, or are in a field.
        var held: Set<String> = []
        /// The ids that a link in rich text leads to.
        var linked: Set<String> = []
    }

    /// The numbers of the entries that are pages.
    package private(set) var pages: Set<Int> = []
    /// The numbers of the pages that are made of components.
    package private(set) var composed: Set<Int> = []
    /// The ids of the pages that have no slug.
    package private(set) var sluglessIDs: Set<String> = []

    /// With `onlyComposed`, no other pages are looked for, which for a space of articles costs next to nothing.
    package init(_ source: RichTextSource, rules: PageRules, onlyComposed: Bool = false, jobs: Int = 1) {
        let context = PageContext(resources: source.resources, locale: nil, rules: rules)
        let candidates = source.entries.compactMap { found -> Candidate? in
            guard !found.isWithheld, !context.isHidden(found.record) else { return nil }
            guard !onlyComposed || found.record.mayReferToEntries || rules[found.record]?.parts != nil else {
                return nil
            }
            return Candidate(found: found, entry: source.resources.withAllFields(found.record))
        }
        guard !candidates.isEmpty else { return }

        let chosen = Self.pages(
            among: candidates, of: source, in: context, onlyComposed: onlyComposed, jobs: jobs)
        for page in chosen {
            pages.insert(page.found.number)
            if context.isComposed(page.entry) { composed.insert(page.found.number) }
            if !page.entry.hasSlug, !page.entry.id.isEmpty { sluglessIDs.insert(page.entry.id) }
        }
    }

    private static func pages(
        among candidates: [Candidate], of source: RichTextSource, in context: PageContext, onlyComposed: Bool,
        jobs: Int
    ) -> [Candidate] {
        let rules = context.rules
        func isHome(_ candidate: Candidate) -> Bool { candidate.entry.id == rules.settings.home }
        if let types = rules.settings.pageTypes?.map(\.contentTypeKey) {
            return candidates.filter {
                types.contains($0.entry.contentType?.contentTypeKey ?? "") || isHome($0)
            }
        }

        // All entries of a type are pages if it has a configured address, or if one of them has a slug.
        let named = candidates.filter { $0.entry.hasSlug || rules[$0.entry]?.hasAddress ?? false }
        let namedTypes = Set(named.map(\.entry.contentType))
        func isNamed(_ candidate: Candidate) -> Bool {
            let entry = candidate.entry
            return (entry.contentType == nil ? entry.hasSlug : namedTypes.contains(entry.contentType))
                || isHome(candidate)
        }
        let certain = candidates.filter(isNamed)
        let others = candidates.filter { !isNamed($0) && !$0.entry.isNeverPage }
        let withBody =
            onlyComposed
            ? [] : others.filter { $0.found.hasDocuments || !context.markdownFields(of: $0.entry).isEmpty }
        var listing = others.filter { !$0.found.isLinked && listsComponents($0.entry, in: context) }
        guard !withBody.isEmpty || !listing.isEmpty else { return certain }

        let uses = uses(in: source, jobs: jobs)
        listing.removeAll { uses.held.contains($0.entry.id) }
        let componentTypes = Set(withBody.filter { uses.held.contains($0.entry.id) }.map(\.entry.contentType))
        let articles = withBody.filter {
            $0.entry.id.isEmpty && !$0.found.isLinked || uses.linked.contains($0.entry.id)
                || !componentTypes.contains($0.entry.contentType)
        }
        let pages = certain + listing + articles
        // A space of nothing but components would otherwise be a site of nothing.
        return pages.isEmpty ? withBody : pages
    }

    /// Whether an entry lists components that have content, where a menu or a footer lists only links.
    private static func listsComponents(_ entry: Resource, in context: PageContext) -> Bool {
        let lists = entry.referencesToParts.filter { $0.references.isList || $0.name.soundsLikeSections }
        guard !lists.isEmpty, !FieldName(entry.contentType ?? "").isSurrounding else { return false }
        let targets = lists.flatMap(\.references.sample).compactMap(context.resource)
        return targets.contains { !context.isPage($0) && context.hasContent($0) } && context.isComposed(entry)
    }

    /// Drafts count too, or the components of a page that isn't published would become pages themselves.
    private static func uses(in source: RichTextSource, jobs: Int) -> Uses {
        let slices = Parallel.flatMap(source.entries, inSlicesOf: 64, jobs: jobs) { [uses(in: $0)] }
        return Uses(held: Set(slices.lazy.flatMap(\.held)), linked: Set(slices.lazy.flatMap(\.linked)))
    }

    private static func uses(in entries: ArraySlice<RichTextSource.Entry>) -> Uses {
        var uses = Uses()
        for found in entries {
            for (name, _, value) in found.record.valuesByLocale {
                if let references = References(value) {
                    let ids = references.links.map(\.id).filter { $0 != found.record.id && !$0.isEmpty }
                    // What a button leads to isn't shown in its place.
                    if references.isList || !FieldName(name).isDestination { uses.held.formUnion(ids) }
                }
                guard value.storedDocument?.mayHoldLinks ?? true else { continue }
                value.document?.content.walkSkippingTexts { node in
                    guard let id = node.target?.id else { return }
                    if case .resourceHyperlink = node { uses.linked.insert(id) } else { uses.held.insert(id) }
                }
            }
        }
        return uses
    }
}

extension Resource {
    /// Each value of each field, with its locale where that is known.
    package var valuesByLocale: [(field: String, locale: String?, value: JSONValue)] {
        guard holdsAllLocales else { return fields.map { ($0.key, locale, $0.value) } }
        return fields.flatMap { name, values in (values.plainObject ?? [:]).map { (name, $0.key, $0.value) } }
    }

    /// A quick test that rules out most articles.
    fileprivate var mayReferToEntries: Bool {
        func mayRefer(_ value: JSONValue) -> Bool {
            guard let first = (value.array?.first ?? value).plainObject else { return false }
            return first["sys"]?["linkType"]?.string != "Asset"
        }
        return fields.contains { _, value in
            holdsAllLocales ? value.plainObject?.contains { mayRefer($0.value) } ?? false : mayRefer(value)
        }
    }

    /// A snippet of code, or an entry that serves search engines or personalisation.
    fileprivate var isNeverPage: Bool {
        self["code"] != nil || isSEO || FieldName(contentType ?? "").isPersonalization
    }
}

extension ResourceSet {
    /// The entry in the default locale, and with the fields that only a translation has.
    package func withAllFields(_ record: Resource) -> Resource {
        var entry = localized(record, in: nil)
        guard record.holdsAllLocales, entry.fields.count < record.fields.count else { return entry }
        for (name, values) in record.fields where entry[name] == nil {
            entry.fields[name] = values.plainObject?.first { !$0.value.isNull }?.value
        }
        return entry
    }
}
