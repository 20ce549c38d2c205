import RichTextImport
import RichTextModel
import RichTextRender

// From a source to the documents that are written.

extension Pipeline {
    /// What the configuration says about pages, with the pipeline's own reader for Markdown.
    package var pageRules: PageRules {
        let reader = sourceFormats.first { $0.suffixes.contains("md") } ?? MarkdownReader()
        return configuration.pageRules(markdownReader: reader).changing {
            $0.limits = limits
            $0.callerChecksFields = true
        }
    }

    /// Whether a source without rich text has something to write all the same.
    package func findsPages(in source: RichTextSource, scope: RichTextSource.PageScope? = nil) -> Bool {
        guard let scope = scope ?? format.input.scope else { return !withNamedEntry(source).documents.isEmpty }
        return !withPages(source, scope: scope, rules: pageRules).documents.isEmpty
    }

    /// The source with a document for each page in `scope` whose content isn't rich text.
    package func withPages(_ source: RichTextSource, scope: RichTextSource.PageScope, rules: PageRules)
        -> RichTextSource
    {
        // A slug that is ambiguous is reported once the selection is applied.
        let selection = (try? selection.resolvingSlug(in: source)) ?? selection
        let index = PageIndex(source, rules: rules, onlyComposed: scope < .withContent, jobs: jobs)
        return source.withPages(scope, index: index, rules: rules, selection: selection)
    }

    /// A format that writes an entry whole can write the one that is selected, even if it has no rich text.
    private func withNamedEntry(_ source: RichTextSource) -> RichTextSource {
        guard format.input.coversEveryEntry, format.grouping == .standalone else { return source }
        let id = (try? selection.resolvingSlug(in: source))?.entry
        return source.withWholeEntries { $0.id == id }
    }

    /// The selected documents for one output, and the source that they are from.
    package func documents(in source: RichTextSource, rules: PageRules, as wanted: PageInput? = nil)
        throws(DocumentSelection.NoMatch) -> (
            source: RichTextSource, selected: [SourceDocument]
        )
    {
        let input = wanted ?? format.input
        let source = input.scope.map { withPages(source, scope: $0, rules: rules) } ?? withNamedEntry(source)
        let selected = try selection.documents(in: source)
        guard input.joinsComponents, !selected.every({ !$0.isComposed }) else { return (source, selected) }

        // What a page shows isn't written again by itself.
        let pages = selected.filter(\.isComposed)
        let pageNumbers = Set(pages.map(\.entryNumber))
        var shown: Set<String> = []
        if selected.contains(where: { !pageNumbers.contains($0.entryNumber) }),
            !selection.includesLinked || input == .allPages
        {
            for page in pages {
                let context = PageContext(resources: source.resources, locale: page.locale, rules: rules)
                guard let entry = page.entry else { continue }
                shown.formUnion(context.components(reachedFrom: entry, includingEmbeds: true).map(\.id))
            }
        }
        let rest = selected.filter { document in
            document.isComposed
                || !(pageNumbers.contains(document.entryNumber)
                    || document.entryID.map(shown.contains) ?? false)
        }
        return (source, rest)
    }
}
