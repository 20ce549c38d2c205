extension RichTextSource {
    /// The source with a document for each long text that is the body of its entry, and only the entries that `keeps` takes.
    ///
    /// `body` names the field. Where the entry has nothing in it, the document is empty.
    package func addingBodies(
        in body: (Entry) -> String?, read: (Resource, _ field: String) -> RichTextDocument?,
        keeping keeps: (Resource) -> Bool = { _ in true }
    ) -> RichTextSource {
        var documents = documents.filter { $0.record.map(keeps) ?? true }
        var numbers = Dictionary(documents.map { ($0.entryID, $0.entryNumber) }) { $1 }
        var next = (self.documents.map(\.entryNumber).max() ?? 0) + 1
        var entries = entries
        let localizer = Localizer(resources)
        for (index, entry) in entries.enumerated()
        where keeps(entry.record) && !(resources.withholdsUnpublished && entry.record.isUnpublished) {
            guard let field = body(entry) else { continue }
            let record = entry.record
            let number = numbers[entry.record.id] ?? next
            numbers[record.id] = number
            next = next + 1
            let locales: [String?] =
                record.holdsAllLocales
                ? record[field]?.plainObject?.map(\.key) ?? [resources.locales.defaultLocale] : [record.locale]
            for locale in locales {
                let localized = resources.localized(record, in: locale)
                var document = SourceDocument(
                    read(localized, field) ?? RichTextDocument(), entry: record, field: field,
                    locale: locale ?? localized.locale)
                document.localizer = localizer
                document.origin = entry.origin
                document.entryNumber = number
                document.isLinked = entry.isLinked
                documents.append(document)
            }
            entries[index] = Entry(
                record: record, origin: entry.origin, isLinked: entry.isLinked, hasDocuments: true)
        }
        var source = RichTextSource(numbered: documents, resources: resources, findings: findings)
        source.entries = entries
        return source
    }
}
