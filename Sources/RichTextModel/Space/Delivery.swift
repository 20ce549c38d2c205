extension RichTextSource {
    /// The source without what Contentful's Delivery API would withhold. Its findings count what that was.
    ///
    /// That is drafts and archived items, an entry's draft locales, omitted fields, locales that aren't
    /// delivered, and private tags. `includingDrafts` keeps the first two, as the Preview API does.
    public func delivered(includingDrafts: Bool = false) -> RichTextSource {
        var delivery = Delivery(resources: resources, includesDrafts: includingDrafts)
        var served = resources
        served.withholdsUnpublished = !includingDrafts
        served.isPreview = includingDrafts
        served.updateAll { delivery.served($0, counting: true) }
        for code in resources.locales.undelivered { served.locales.remove(code) }

        let localizer = Localizer(served)
        let documents = documents.compactMap { document -> SourceDocument? in
            guard includingDrafts || !document.isDraft else {
                if document.record == nil { delivery.draftFileCount += 1 }
                return nil
            }
            guard let record = document.record else { return document }
            guard let changed = delivery.served(record, counting: false) else { return document }
            let value = changed[document.field ?? ""]
            guard (changed.holdsAllLocales ? value?[document.locale ?? ""] : value) != nil else { return nil }
            var document = document
            document.record = changed
            document.localizer = localizer
            return document
        }
        var source = RichTextSource(numbered: documents, resources: served, findings: delivery.findings)
        source.entries = entries.map { entry in
            var entry = entry
            entry.isWithheld = !includingDrafts && entry.record.isUnpublished
            entry.record = delivery.served(entry.record, counting: false) ?? entry.record
            return entry
        }
        return source
    }
}

/// Takes out of each resource what the Delivery API would, and counts it.
private struct Delivery {
    let resources: ResourceSet
    let includesDrafts: Bool
    var draftFileCount: Int = 0
    private var drafts: [Resource.Kind: Int] = [:]
    private var draftLocaleCount: Int = 0
    private var omittedFields: Set<String> = []
    private var undeliveredLocales: Set<String> = []
    private var privateTags: Set<String> = []

    init(resources: ResourceSet, includesDrafts: Bool) {
        self.resources = resources
        self.includesDrafts = includesDrafts
    }

    /// The resource as it is served, or nil if that is how it stands.
    mutating func served(_ resource: Resource, counting: Bool) -> Resource? {
        if resource.isUnpublished, !includesDrafts {
            if counting { drafts[resource.kind, default: 0] += 1 }
            return nil
        }
        let omitted = resources.contentType(of: resource)?.omittedFields ?? []
        let draftLocales = includesDrafts ? [] : resource.locales(withStatus: "draft")
        let hidden = resources.locales.undelivered.union(draftLocales)
        let tags = resource.tags.filter(resources.privateTags.contains)
        guard !omitted.isEmpty || !hidden.isEmpty || !tags.isEmpty else { return nil }

        var contents = resource.contents
        var removed: Set<String> = []
        contents.tags.removeAll(where: tags.contains)
        contents.fields.members = resource.fields.compactMap { name, value in
            guard !omitted.contains(name) else {
                omittedFields.insert("\(resource.contentType ?? "").\(name)")
                return nil
            }
            guard
                let values = resource.holdsAllLocales ? value.plainObject : resource.locale.map({ [$0: value] })
            else { return (name, value) }
            let kept = values.filter { !hidden.contains($0.key) }
            removed.formUnion(values.map(\.key).filter(hidden.contains))
            return kept.isEmpty ? nil : (name, resource.holdsAllLocales ? JSONValue(JSONObject(kept)) : value)
        }
        privateTags.formUnion(tags)
        undeliveredLocales.formUnion(removed.intersection(resources.locales.undelivered))
        if counting { draftLocaleCount += removed.subtracting(resources.locales.undelivered).count }
        return Resource(contents)
    }

    var findings: [Finding] {
        func part(_ count: Int, _ noun: String, plural: String? = nil) -> String? {
            count == 0 ? nil : counted(count, noun, plural: plural)
        }
        func part(_ names: Set<String>, _ noun: String) -> String? {
            part(names.count, noun).map { "\($0) (\(names.sorted().listed()))" }
        }
        let unpublished = [
            part(drafts[.entry] ?? 0, "draft or archived entry", plural: "draft or archived entries"),
            part(drafts[.asset] ?? 0, "draft or archived asset"), part(draftLocaleCount, "draft translation"),
            part(draftFileCount, "draft file"),
        ]
        let hidden = [
            part(omittedFields, "omitted field"), part(undeliveredLocales, "undelivered locale"),
            part(privateTags, "private tag"),
        ]
        return [(Finding.Rule.draftsWithheld, unpublished), (.notDelivered, hidden)].compactMap { rule, parts in
            let words = parts.compactMap(\.self).joined(separator: ", ")
            return words.isEmpty ? nil : Finding(rule, "withheld " + words, severity: .note)
        }
    }
}
