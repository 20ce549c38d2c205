import RichTextModel

/// Reads GitHub Flavored Markdown, and keeps what renderers can show although Contentful can't store it.
///
/// To get rich text that Contentful accepts, add `SchemaConformance`, or use `MarkdownImporter`.
public struct MarkdownReader: SourceFormat {
    /// The name `markdown`.
    public let name: String = "markdown"
    /// The extensions of Markdown and MDX.
    public let suffixes: [String] = ["md", "markdown", "mdx"]

    /// Creates the reader.
    public init() {}

    /// The limit `markdownBytes`.
    public func maximumBytes(within limits: Limits) -> Int { limits.markdownBytes }

    /// Adds the input as one document, whose title is that of its front matter.
    ///
    /// A file whose front matter shows that it is lossless Markdown is read as that.
    public func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError) {
        let source = try MarkdownSource(input, limits: collector.limits)
        guard !source.isLossless else { return try LosslessMarkdownReader.read(source, into: &collector) }
        var converter = Converter(source: source, limits: collector.limits)
        let (content, findings) = try converter.convert(jobs: collector.jobs)
        var document = SourceDocument(content)
        document.frontMatter = source.frontMatter
        document.title = source.frontMatter?["title"]?.text?.trimmed
        collector.add(document)
        if let fault = source.frontMatter?.fault {
            collector.report(Finding(.frontMatter, fault.message, at: Finding.Place(line: fault.line)))
        }
        for member in source.frontMatter?.members ?? []
        where FileRules.dateKeys.contains(member.key.lowercased()) {
            guard let text = member.value.text, !text.isEmpty, Timestamp(written: text) == nil else { continue }
            let message =
                "the date \"\(text.prefix(60))\" can't be read, or could mean two days; write it as YYYY-MM-DD"
            collector.report(Finding(.unreadDate, message, at: Finding.Place(line: member.line)))
        }
        for finding in findings { collector.report(finding) }
    }

}
