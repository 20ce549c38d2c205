import RichTextModel
import RichTextRender

/// The faults of whole entries: translations that are missing, and slugs that are taken.
struct EntryCheck: Sendable {
    private struct Slug: Hashable {
        let contentType: String?
        let locale: String?
        let text: String
    }

    private let resources: ResourceSet
    /// The locale whose translations are checked.
    private let locale: String?
    private var idsBySlug: [Slug: [String]] = [:]

    init(_ source: RichTextSource, locale wanted: String?, rules: PageRules) {
        resources = source.resources
        let known = resources.locales.all.first { $0.lowercased() == wanted?.lowercased() }
        locale = known == resources.locales.defaultLocale ? nil : known
        // Several buttons may well lead to one page by its slug.
        let pages = PageContext(resources: resources, rules: rules)
        for entry in source.entries
        where !entry.record.id.isEmpty && pages.roles.role(of: entry.record) != .link {
            for slug in slugs(of: entry.record) { idsBySlug[slug, default: []].append(entry.record.id) }
        }
    }

    func findings(of entry: Resource) -> [Finding] {
        duplicateSlugs(of: entry) + missingTranslations(of: entry)
    }

    /// Says which entries' translations can't be checked, and why. No finding about them would pass for success.
    static func noteOnUnchecked(_ source: RichTextSource, selection: DocumentSelection) -> Finding? {
        guard let wanted = selection.locale else { return nil }
        let resources = source.resources
        let locale = resources.locales.all.first { $0.lowercased() == wanted.lowercased() }
        guard locale == nil || locale != resources.locales.defaultLocale else { return nil }
        func note(_ cause: String) -> Finding {
            Finding(.notChecked, "not checked: missing translations, \(cause)", severity: .note)
        }
        guard locale != nil else { return note("because the input has no locale \(wanted)") }

        let entries = source.entries.map(\.record).filter {
            !$0.fields.isEmpty && selection.admits(entry: $0.id, contentType: $0.contentType)
        }
        if entries.contains(where: { !$0.holdsAllLocales }) {
            return note("because the input has its entries in one locale, where an export has them in all")
        }
        let undefined = entries.filter { resources.contentType(of: $0)?.fields.isEmpty ?? true }
        guard !undefined.isEmpty else { return nil }
        let types = undefined.map { $0.contentType ?? "(unknown)" }.uniqued().listed(atMost: 5)
        return note("because the input doesn't say which fields are localised in \(types)")
    }

    private func slugs(of entry: Resource) -> [Slug] {
        guard !entry.isUnpublished, let value = entry["slug"] else { return [] }
        let values =
            entry.holdsAllLocales ? value.object?.map { ($0.key, $0.value) } ?? [] : [(entry.locale, value)]
        return values.compactMap { (locale: String?, value: JSONValue) in
            guard let text = value.string, !text.isEmpty else { return nil }
            return Slug(contentType: entry.contentType, locale: locale, text: text)
        }
    }

    private func duplicateSlugs(of entry: Resource) -> [Finding] {
        slugs(of: entry).compactMap { slug in
            guard let other = idsBySlug[slug]?.first(where: { $0 != entry.id }) else { return nil }
            let place = Finding.Place(entry: entry.id, field: "slug", locale: slug.locale)
            return Finding(
                .duplicateSlug, "entry \(other) has the slug \"\(slug.text)\" too", severity: .error, at: place)
        }
    }

    /// A picture or a number is usually meant to be the same in all locales, so only texts count.
    private func missingTranslations(of entry: Resource) -> [Finding] {
        guard let locale, entry.holdsAllLocales, let original = resources.locales.defaultLocale else {
            return []
        }
        let fields = resources.contentType(of: entry)?.fields ?? []
        return fields.filter(\.isLocalized).compactMap { field in
            let values = entry[field.id]
            guard hasWords(values?[original], in: field), !hasWords(values?[locale], in: field) else {
                return nil
            }
            let place = Finding.Place(entry: entry.id, field: field.id, locale: locale)
            return Finding(
                .missingTranslation, "the field has no text in \(locale)", severity: .error, at: place)
        }
    }

    private func hasWords(_ value: JSONValue?, in field: ContentType.Field) -> Bool {
        switch field.items?.type ?? field.type {
        case "Symbol", "Text": !(value?.string ?? value?.array?.first?.string ?? "").trimmed.isEmpty
        case "RichText": !(value?.document?.content.plainText ?? "").trimmed.isEmpty
        default: false
        }
    }
}
