import RichTextModel
import RichTextRender

/// Writes Markdown. A standalone page has the rest of its entry as YAML front matter.
public struct MarkdownFormat: PageFormat {
    /// The extensions of Markdown files.
    public let suffixes: [String] = ["md", "markdown", "mdx"]
    /// Renders the rich text.
    public var renderer: RichTextRenderer<MarkdownTarget>
    /// What is added around it.
    public var options: PageOptions

    /// Creates the format.
    public init(
        renderer: RichTextRenderer<MarkdownTarget> = RichTextRenderer(), options: PageOptions = PageOptions()
    ) {
        self.renderer = renderer
        self.options = options
    }

    /// One page for all documents where it is standalone or has anchors.
    public var grouping: PageGrouping { options.grouping(hasAnchors: renderer.configuration.headingAnchors) }

    /// The renderer.
    public var markdownRenderer: RichTextRenderer<MarkdownTarget>? { renderer }

    /// Writes a page.
    public func write(_ page: Page, to output: inout PageOutput) throws {
        guard renderer.target.isForGenerator || (!options.isStandalone && page.path == nil) else {
            var format = self
            format.renderer.target.isForGenerator = true
            return try format.write(page, to: &output)
        }
        let templates = options.isStandalone ? page.templates().compactMap(\.markdown) : []
        guard !templates.isEmpty else { return try writePlainly(page, to: &output) }
        let templated = TemplatedPage(standalone: page)
        var plainResult = PageResult()
        let markdown = templated.written(
            by: templates, as: MarkdownScope.self, with: page.prepared(renderer),
            withContents: options.hasContents
        ) {
            do {
                return try PageOutput.collecting(reportingTo: &plainResult) { try writePlainly(page, to: &$0) }
                    .string
            } catch {
                plainResult.failure = error
                return ""
            }
        }
        output.result.append(templated.result)
        output.result.append(plainResult)
        if output.result.failure == nil { try output.write(markdown) }
    }

    private func writePlainly(_ page: Page, to output: inout PageOutput) throws {
        if options.isStandalone { try writeFrontMatter(of: page, to: &output) }
        try page.render(with: renderer, withContents: options.hasContents, to: &output)
    }

    private func writeFrontMatter(of page: Page, to output: inout PageOutput) throws {
        guard let entry = page.entry else {
            if page.documents.count == 1 {
                let facts = JSONObject(texts: ["title": page.title, "robots": page.documents[0].robots])
                let written = page.documents[0].frontMatter.map { $0.text + "\n" }
                return try output.write(
                    written ?? YAML.frontMatter(JSONObject(facts.filter { !$0.value.isNull })))
            }
            guard page.documents.contains(where: { $0.record != nil }) else { return }
            let message = "one file can't have the front matter of several entries"
            return output.report(Finding(.severalEntries, message, severity: .note))
        }
        let frontMatter = EntryFrontMatter(page: page, renderer: page.prepared(renderer))
        try output.write(YAML.frontMatter(frontMatter.values(of: entry, reportingTo: &output.result)))
    }
}
