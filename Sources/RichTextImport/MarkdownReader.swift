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

    /// Adds the input as one document. Front matter at its top is skipped.
    public func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError) {
        let (document, findings) = try read(input, limits: collector.limits)
        collector.add(document)
        for finding in findings { collector.report(finding) }
    }

    package func read(_ input: SourceInput, limits: Limits) throws(ReadingError) -> (
        document: RichTextDocument, findings: [Finding]
    ) {
        var converter = Converter(source: try MarkdownSource(input, limits: limits), limits: limits)
        return try converter.convert()
    }
}
