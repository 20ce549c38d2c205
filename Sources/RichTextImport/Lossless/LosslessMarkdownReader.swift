import RichTextModel

/// Reads the Markdown of `RichTextRenderer.losslessFlavor()` as the document that it was written from.
///
/// A mistake that was made while editing, such as a heading in a quote, is an error with its line.
public struct LosslessMarkdownReader: SourceFormat {
    /// The name `markdown`, since it takes the place of `MarkdownReader`.
    public let name: String = "markdown"
    /// The extensions of Markdown.
    public let suffixes: [String] = MarkdownReader().suffixes

    /// Creates the reader.
    public init() {}

    /// The limit `markdownBytes`.
    public func maximumBytes(within limits: Limits) -> Int { limits.markdownBytes }

    /// Adds the input as one document, with the entry, field and locale that its front matter names.
    public func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError) {
        try Self.read(MarkdownSource(input, isLossless: true, limits: collector.limits), into: &collector)
    }

    static func read(_ source: MarkdownSource, into collector: inout SourceCollector) throws(ReadingError) {
        var converter = LosslessConverter(source: source, limits: collector.limits)
        let content = try converter.convert()
        for finding in converter.findings { collector.report(finding) }
        guard !converter.findings.contains(where: { $0.severity == .error }) else { return }

        let top = source.frontMatter
        let entry = top?["id"].map { id in
            Resource(
                .entry, id: id, contentType: top?["contentType"], locale: top?["locale"],
                fields: top?["title"].map { ["title": JSONValue($0)] } ?? [:])
        }
        var document = SourceDocument(content, entry: entry, field: top?["field"])
        // Only a picture that was added by its address has yet to fit the schema.
        document.frontMatter = top
        document.isConverted = converter.hasPictures
        collector.add(document)
    }
}
