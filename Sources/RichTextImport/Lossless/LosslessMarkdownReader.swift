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
        let source = try MarkdownSource(input, isLossless: true, limits: collector.limits)
        try Self.read(source, into: &collector)
    }

    static func read(_ source: MarkdownSource, into collector: inout SourceCollector) throws(ReadingError) {
        var converter = LosslessConverter(source: source, limits: collector.limits)
        let content = try converter.convert()
        for finding in converter.findings { collector.report(finding) }
        guard !converter.findings.contains(where: { $0.severity == .error }) else { return }

        let top = source.frontMatter
        func text(_ key: String) -> String? { top?[key]?.text }
        let fields: JSONObject = text("title").map { ["title": JSONValue($0)] } ?? [:]
        let entry = text("id").map {
            Resource(.entry, id: $0, contentType: text("contentType"), locale: text("locale"), fields: fields)
        }
        var document = SourceDocument(content, entry: entry, field: text("field"))
        // Only a picture that was added by its address has yet to fit the schema.
        document.frontMatter = top
        document.isConverted = converter.hasPictures
        collector.add(document)
    }
}
