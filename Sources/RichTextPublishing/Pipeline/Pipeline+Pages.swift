import RichTextImport
import RichTextModel
import RichTextRender

// From a source to the documents that are written.
extension Pipeline {
    /// What the configuration says about pages, with the pipeline's own reader for Markdown.
    package var pageRules: PageRules {
        var rules = configuration.pageRules
        rules.markdownReader = sourceFormats.first { $0.suffixes.contains("md") } ?? MarkdownReader()
        rules.limits = limits
        rules.callerChecksFields = true
        return rules
    }

    /// Whether a source without rich text has something to write all the same.
    package func findsPages(in source: RichTextSource, covering coverage: Plan.Coverage? = nil) -> Bool {
        guard let coverage = coverage ?? format.input.coverage else {
            return !withNamedEntry(source).documents.isEmpty
        }
        return !plan(of: source, covering: coverage, rules: pageRules).source.documents.isEmpty
    }

    package func plan(of source: RichTextSource, covering coverage: Plan.Coverage, rules: PageRules) -> Plan {
        // A slug that is ambiguous is reported once the selection is applied.
        let selection = (try? selection.resolvingSlug(in: source)) ?? selection
        return Plan(
            of: source, rules: rules, covering: coverage, selection: selection,
            isForTeam: format.input.isForTeam)
    }

    /// The entry or the field that is selected can be written as it is stored, even if it has no rich text.
    func withNamedEntry(_ source: RichTextSource) -> RichTextSource {
        guard format.input.coversEveryEntry else {
            return selection.field.map { Plan.source(source, withTextField: $0, rules: pageRules) } ?? source
        }
        guard format.grouping == .standalone else { return source }
        let id = (try? selection.resolvingSlug(in: source))?.entry
        return source.withWholeEntries { $0.id == id }
    }

    /// The selected documents for one output, and the source that they are from.
    package func documents(in source: RichTextSource, rules: PageRules, as wanted: PageInput? = nil)
        throws(DocumentSelection.NoMatch) -> (source: RichTextSource, selected: [SourceDocument])
    {
        let input = wanted ?? format.input
        guard let coverage = input.coverage else {
            let isForTranslating = input.coversEveryEntry && selection.locale != nil
            let source = withNamedEntry(isForTranslating ? source.forTranslating : source)
            return (source, try selection.documents(in: source))
        }
        let plan = plan(of: source, covering: coverage, rules: rules)
        var selected = try selection.documents(in: plan.source)
        guard input.joinsComponents else { return (plan.source, selected) }

        let isLikeSite = coverage > .composed
        if selected.contains(where: { $0.subject == .entry }) {
            selected = plan.withoutComponents(selected, keepingShared: selection.includesLinked && !isLikeSite)
        }
        let namesEntries = selection.entry != nil || selection.contentType != nil
        if isLikeSite, !namesEntries, !format.input.isForTeam { selected = plan.withoutLeftovers(selected) }
        return (plan.source, selected)
    }
}
