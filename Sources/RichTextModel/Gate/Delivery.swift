/// Takes out of a source what a gate withholds, and counts it.
struct Delivery {
    private let whole: RichTextSource
    private let gate: Gate
    private let resources: ResourceSet
    /// For each content type, the fields that are omitted, and those that aren't localised.
    private let restrictions: [String: (omitted: Set<String>, shared: [String])]

    /// Each resource that has been looked at, as it is served. A source holds most of them three times.
    private var served: [ObjectIdentifier: Resource] = [:]
    private var drafts: [Resource.Kind: Int] = [:]
    private var draftFileCount: Int = 0
    private var draftLocaleCount: Int = 0
    private var omittedFields: Set<String> = []
    private var undeliveredLocales: Set<String> = []
    private var privateTags: Set<String> = []

    init(of whole: RichTextSource, through gate: Gate) {
        self.whole = whole
        self.gate = gate
        resources = whole.resources
        restrictions = resources.contentTypes.mapValues { ($0.omittedFields, $0.sharedFields) }
    }

    mutating func source() -> RichTextSource {
        var set = resources
        var hasRefusals = false
        set.updateAll { resource in
            let result = serve(resource)
            hasRefusals = hasRefusals || result.isRefused
            return result.identity == resource.identity ? nil : result
        }
        set.withholdsUnpublished = !gate.includesDrafts
        set.isPreview = gate.includesDrafts
        set.hasWithheld = !drafts.isEmpty
        set.refusesEdits = hasRefusals
        for code in resources.locales.undelivered { set.locales.remove(code) }

        let localizer = Localizer(set)
        let documents = whole.documents.compactMap { serve($0, localizedBy: localizer) }
        let entries = whole.entries.map { original in
            var entry = original
            entry.isWithheld = set.withholds(original.record)
            entry.record = serve(original.record)
            return entry
        }
        return whole.replacing(documents: documents, entries: entries, resources: set)
    }

    // MARK: Documents

    private mutating func serve(_ original: SourceDocument, localizedBy localizer: Localizer) -> SourceDocument?
    {
        guard let record = original.record else {
            let isAskedFor = gate.includesDrafts || (gate.admitsLoneFile && whole.isLoneFile)
            if isAskedFor || !original.isDraft { return original }
            draftFileCount += 1
            return nil
        }
        guard gate.includesDrafts || !record.isUnpublished else { return nil }
        let entry = serve(record)
        guard entry.identity != record.identity else { return original }
        guard !isTakenOut(original, of: record, leaving: entry) else { return nil }
        var document = original
        document.record = entry
        document.localizer = localizer
        return document
    }

    private func isTakenOut(_ document: SourceDocument, of record: Resource, leaving entry: Resource) -> Bool {
        if let locale = document.locale, hiddenLocales(of: record).contains(locale) { return true }
        func value(in resource: Resource) -> JSONValue? {
            let field = resource[document.field ?? ""]
            return resource.holdsAllLocales ? field?[document.locale ?? ""] : field
        }
        // Another CMS's record also lists the rich text of its sections, which is in none of its own fields.
        return value(in: record) != nil && value(in: entry) == nil
    }

    // MARK: Resources

    /// The very same resource where nothing is taken out of it.
    private mutating func serve(_ resource: Resource) -> Resource {
        if let known = served[resource.identity] { return known }
        var result = resource
        if resource.isUnpublished, !gate.includesDrafts {
            drafts[resource.kind, default: 0] += 1
        } else {
            removeValues(from: &result)
            removePrivateTags(from: &result)
            if let locales = refusedLocales(of: resource) { result.contents.refusedLocales = locales }
        }
        served[resource.identity] = result
        return result
    }

    private func hiddenLocales(of resource: Resource) -> Set<String> {
        let undelivered = resources.locales.undelivered
        let drafts = gate.includesDrafts ? [] : resource.locales(withStatus: .draft)
        return drafts.isEmpty ? undelivered : undelivered.union(drafts)
    }

    private mutating func removeValues(from resource: inout Resource) {
        let type = resource.contentType.flatMap { restrictions[$0] }
        let omitted = (type?.omitted ?? []).filter { resource[$0] != nil }
        let hidden = hiddenLocales(of: resource)
        let stale = fieldsWithOldTranslations(in: resource, among: type?.shared ?? [])
        guard !omitted.isEmpty || !hidden.isEmpty || !stale.isEmpty else { return }

        let removed = hidden.intersection(resource.valuesByLocale.compactMap(\.locale))
        omittedFields.formUnion(omitted.map { "\(resource.contentType ?? "").\($0)" })
        undeliveredLocales.formUnion(removed.intersection(resources.locales.undelivered))
        draftLocaleCount += removed.subtracting(resources.locales.undelivered).count

        var fields = JSONObject()
        for (name, value) in resource.fields where !omitted.contains(name) {
            guard resource.holdsAllLocales else {
                if removed.isEmpty { fields.members.append((name, value)) }
                continue
            }
            let kept = (value.plainObject ?? [:]).filter { locale, _ in
                let isOldTranslation = stale.contains(name) && locale != resources.locales.declaredDefault
                return !hidden.contains(locale) && !isOldTranslation
            }
            if !kept.isEmpty { fields.members.append((name, JSONValue(JSONObject(kept)))) }
        }
        resource.fields = fields
    }

    /// A field that is no longer localised keeps its translations in an export, but Contentful doesn't serve them.
    private func fieldsWithOldTranslations(in resource: Resource, among shared: [String]) -> [String] {
        guard resource.holdsAllLocales, let main = resources.locales.declaredDefault else { return [] }
        return shared.filter { resource[$0]?.plainObject?.contains { $0.key != main } ?? false }
    }

    private mutating func removePrivateTags(from resource: inout Resource) {
        let hidden = resource.tags.filter(resources.privateTags.contains)
        guard !hidden.isEmpty else { return }
        privateTags.formUnion(hidden)
        resource.tags.removeAll(where: hidden.contains)
    }

    /// The locales in which the resource would show an edit. None stands for all, and nil for a resource that passes.
    private func refusedLocales(of resource: Resource) -> [String]? {
        // The Preview API doesn't reliably say which of its texts are published.
        if resources.isPulledPreview { return gate.includesDrafts ? nil : [] }
        guard !gate.acceptsEdits, resource.hasUnpublishedEdits else { return nil }
        let changed = resource.locales(withStatus: .changed)
        return resources.locales.all.filter {
            resources.locales.chain(from: $0).contains(where: changed.contains)
        }
    }

    // MARK: Notes

    var notes: [Finding] {
        func part(_ count: Int, _ noun: String, plural: String? = nil) -> String? {
            count == 0 ? nil : counted(count, noun, plural: plural)
        }
        func part(_ names: Set<String>, _ noun: String) -> String? {
            part(names.count, noun).map { "\($0) (\(names.sorted().listed()))" }
        }
        func note(_ rule: Finding.Rule, _ parts: [String?]) -> Finding? {
            let words = parts.compactMap(\.self).joined(separator: ", ")
            return words.isEmpty ? nil : Finding(rule, "withheld " + words, severity: .note)
        }
        let unpublished = [
            part(drafts[.entry] ?? 0, "draft or archived entry", plural: "draft or archived entries"),
            part(drafts[.asset] ?? 0, "draft or archived asset"),
            part(draftLocaleCount, "draft translation"),
            part(draftFileCount, "draft file"),
        ]
        let hidden = [
            part(omittedFields, "omitted field"),
            part(undeliveredLocales, "undelivered locale"),
            part(privateTags, "private tag"),
        ]
        return [note(.draftsWithheld, unpublished), note(.notDelivered, hidden)].compactMap(\.self)
    }
}
