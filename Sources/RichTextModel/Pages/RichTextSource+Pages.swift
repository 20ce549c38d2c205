// A page whose content isn't rich text gets a document, so that it is selected, named and written as any other.

extension RichTextSource {
    /// Which of the entries that have no rich text, or more than that, get a document for their page.
    package enum PageScope: Sendable, Comparable {
        /// Only the pages that are made of components.
        case composed
        /// Also the entries whose configured `body` is Markdown.
        case configured
        /// Also the pages whose body is Markdown.
        case withContent
        /// Also the pages that have no text, if only for their titles.
        case everyPage
        /// The same pages, and the documents of all other entries are left out.
        case site
    }

    /// The source with those documents. The entry that `selection` names gets one whether or not it is a page.
    package func withPages(_ scope: PageScope, index: PageIndex, rules: PageRules, selection: DocumentSelection)
        -> RichTextSource
    {
        guard scope > .composed || !index.composed.isEmpty || selection.entry ?? selection.contentType != nil
        else { return self }
        let maker = PageDocuments(source: self, rules: rules)
        var entries = entries
        var added: [SourceDocument] = []
        for (position, found) in entries.enumerated() where !found.isWithheld {
            let isPage = index.pages.contains(found.number)
            let isNamed = scope != .site && selection.names(found.record)
            guard isPage || isNamed || scope == .configured else { continue }

            let documents: [SourceDocument]
            if index.composed.contains(found.number) {
                documents = maker.composedDocuments(of: found)
            } else if isNamed, maker.isShownAsComponents(found) {
                documents = maker.composedDocuments(
                    of: found, isComponent: !isPage && !maker.looksLikePage(found))
            } else if scope >= .configured || isNamed, let field = maker.configuredMarkdownBody(of: found) {
                documents = maker.documents(of: found, from: field)
            } else if !found.hasDocuments, isNamed || (isPage && scope >= .withContent) {
                let field = maker.longestMarkdown(of: found)
                let isWanted = field != nil || (isPage && scope >= .everyPage)
                documents = isWanted ? maker.documents(of: found, from: field ?? "") : []
            } else {
                continue
            }
            added += documents
            if !documents.isEmpty { entries[position].hasDocuments = true }
        }
        guard !added.isEmpty || scope == .site else { return self }

        let numbers = Set(entries.map(\.number))
        let kept = documents.filter {
            scope != .site || index.pages.contains($0.entryNumber) || $0.isConverted
                || !numbers.contains($0.entryNumber)
        }
        var source = replacing(
            documents: added.isEmpty ? kept : (kept + added).sorted { $0.entryNumber < $1.entryNumber })
        source.entries = entries
        return source
    }
}

/// Makes the documents for the pages of one source.
private struct PageDocuments {
    private let resources: ResourceSet
    private let localizer: Localizer
    private let context: PageContext
    private let hasTranslations: Bool

    init(source: RichTextSource, rules: PageRules) {
        resources = source.resources
        localizer = Localizer(resources)
        context = PageContext(resources: resources, locale: nil, rules: rules)
        hasTranslations = resources.locales.all.count > 1
    }

    /// Whether an entry that was asked for by name would otherwise lose its components, or show nothing at all.
    func isShownAsComponents(_ found: RichTextSource.Entry) -> Bool {
        let entry = resources.withAllFields(found.record)
        let hasBody = found.hasDocuments || longestMarkdown(of: found) != nil
        if context.isComposed(entry) { return true }
        guard !hasBody else { return false }
        let content = context.isPage(entry) ? context.content(ofPage: entry) : context.component(of: entry)
        return !content.isEmpty
    }

    func looksLikePage(_ found: RichTextSource.Entry) -> Bool {
        context.isPage(resources.withAllFields(found.record))
    }

    /// One for each locale that the page or any of its components has a value in.
    func composedDocuments(of found: RichTextSource.Entry, isComponent: Bool = false) -> [SourceDocument] {
        var locales = [found.record.locale]
        if found.record.holdsAllLocales {
            let components =
                hasTranslations ? context.components(reachedFrom: resources.withAllFields(found.record)) : []
            let records =
                [found.record]
                + components.compactMap { resources.record(for: ResourceLink(.entry, id: $0.id)) }
            let own = found.record.valuesByLocale.map(\.locale)
            let translated = records.flatMap(\.valuesByLocale).map(\.locale).filter {
                $0 != resources.locales.defaultLocale
            }
            locales = (own + translated).uniqued()
        }
        return locales.map { locale in
            var page = document(RichTextDocument(), of: found, field: nil, locale: locale)
            page.compose(in: context)
            page.isComponent = isComponent
            return page
        }
    }

    /// One for each translation of a Markdown field. Where the entry has nothing in it, the document is empty.
    func documents(of found: RichTextSource.Entry, from field: String) -> [SourceDocument] {
        let record = found.record
        let translations: [String?] =
            record[field]?.plainObject?.map(\.key) ?? [resources.locales.defaultLocale]
        return (record.holdsAllLocales ? translations : [record.locale]).map { locale in
            let content = context.richText(in: field, of: resources.localized(record, in: locale))
            var page = document(content ?? RichTextDocument(), of: found, field: field, locale: locale)
            page.isConverted = true
            return page
        }
    }

    func configuredMarkdownBody(of found: RichTextSource.Entry) -> String? {
        context.rules[found.record]?.body.flatMap {
            resources.withAllFields(found.record)[$0]?.string == nil ? nil : $0
        }
    }

    func longestMarkdown(of found: RichTextSource.Entry) -> String? {
        let entry = resources.withAllFields(found.record)
        let fields = context.markdownFields(of: entry).filter {
            !FieldName($0).isMachinery && !$0.isInternalName
        }
        return fields.first { $0 == "body" || $0 == "content" }
            ?? fields.max { entry[$0]?.byteCount ?? 0 < entry[$1]?.byteCount ?? 0 }
    }

    private func document(
        _ content: RichTextDocument, of found: RichTextSource.Entry, field: String?, locale: String?
    ) -> SourceDocument {
        SourceDocument(content, of: found, field: field, locale: locale, localizer: localizer)
    }
}

extension SourceDocument {
    /// Makes this the document of a page of components. It embeds them, for a format that looks only at documents.
    package mutating func compose(in context: PageContext) {
        guard let entry else { return }
        let lists = entry.referencesToParts(among: context.rules[entry]?.parts).filter { !$0.name.isAboutPage }
        self = emptied(as: nil)
        document = RichTextDocument(lists.flatMap { $0.references.links.map(RichTextNode.embed) })
        isComposed = true
    }
}
