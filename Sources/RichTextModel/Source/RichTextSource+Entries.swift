extension RichTextSource {
    /// The source for a format that writes entries whole: a document for each rich text field, and else an empty one.
    ///
    /// Rich text inside a JSON field is left out, because it is no body and the field is written as it is.
    /// An entry that had no document gets one only if `isWanted`.
    package func withWholeEntries(where isWanted: (Resource) -> Bool) -> RichTextSource {
        let kept = documents.filter { !$0.isPartOfField }
        let numbersWithBody = Set(kept.map(\.entryNumber))
        let localizer = Localizer(resources)
        var added: [SourceDocument] = []
        for entry in entries where !entry.isWithheld && !entry.record.id.isEmpty {
            guard !numbersWithBody.contains(entry.number), entry.hasDocuments || isWanted(entry.record) else {
                continue
            }
            let record = entry.record
            let field = resources.contentType(of: record)?.fields.first { $0.type == "RichText" }?.id
            let own = record.holdsAllLocales ? record.valuesByLocale.map(\.locale).uniqued() : []
            for locale in own.isEmpty ? [record.locale ?? resources.locales.defaultLocale] : own {
                var blank = SourceDocument(
                    RichTextDocument(), of: entry, field: field, locale: locale, localizer: localizer)
                blank.subject = .blank
                added.append(blank)
            }
        }
        return replacing(documents: kept).adding(added)
    }
}

extension SourceDocument {
    /// A document that is made for an entry, and wasn't read.
    package init(
        _ content: RichTextDocument, of entry: RichTextSource.Entry, field: String?, locale: String?,
        localizer: Localizer
    ) {
        self.init(content, entry: entry.record, field: field, locale: locale)
        self.localizer = localizer
        origin = entry.origin
        entryNumber = entry.number
        isLinked = entry.isLinked
        isConverted = false
    }

    /// Whether it is a Markdown or HTML file, and no field of an entry.
    package var isFile: Bool { isConverted && record == nil }

    fileprivate var isPartOfField: Bool {
        guard !isConverted, entryID != nil, let record, let stored = record[field ?? ""] else { return false }
        let value = record.holdsAllLocales ? stored[locale ?? ""] : stored
        return value.map { !$0.isDocument } ?? false
    }
}
