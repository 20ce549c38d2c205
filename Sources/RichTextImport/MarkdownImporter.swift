import RichTextHTML
import RichTextModel

/// Turns GitHub Flavored Markdown into rich text that Contentful accepts.
///
///     let result = try MarkdownImporter().convert("# Hello\n\nSome *words*.")
///     upload(result.document.json)
///
/// No text is lost. What rich text can't hold gets a plainer form, and a warning with its line.
public struct MarkdownImporter: Sendable {
    /// An image in the Markdown.
    public struct ImageReference: Sendable, Hashable {
        /// The address as it was written.
        public let url: String
        /// The alternative text.
        public let description: String
        /// The title, or an empty string.
        public let title: String
    }

    /// What a conversion gives.
    public struct Conversion: Sendable {
        /// The rich text.
        public let document: RichTextDocument
        /// What got a plainer form, in the order of the lines.
        public let warnings: [Finding]
    }

    /// The bounds on size, nesting, tables and paragraphs, which are checked before parsing.
    public var limits: Limits = Limits()

    /// Gives the asset that stands for an image. Without one, the image becomes a link to its address.
    public var asset: (@Sendable (ImageReference) -> ResourceLink?)?

    /// Reads the HTML in the Markdown.
    public var html: HTMLReader = HTMLReader()

    /// Creates an importer.
    public init() {}

    /// Converts Markdown. Front matter at its top is skipped.
    public func convert(_ markdown: String) throws(ReadingError) -> Conversion {
        try convert(bytes: markdown.utf8)
    }

    /// Converts the bytes of a Markdown file in UTF-8.
    public func convert(bytes: some Sequence<UInt8>) throws(ReadingError) -> Conversion {
        let source = try MarkdownSource(SourceInput(bytes: bytes), limits: limits)
        var converter = Converter(source: source, html: html, limits: limits)
        var (document, findings) = try converter.convert()
        var conformance = SchemaConformance()
        var context = TransformContext()
        conformance.asset = { [asset] picture in
            let parts = PictureParts(picture.fields)
            return asset?(ImageReference(url: parts.url, description: parts.description, title: parts.title))
        }
        conformance.apply(to: &document, in: &context)
        findings += context.findings
        findings.sort { $0.place.line ?? 1 < $1.place.line ?? 1 }
        return Conversion(document: document, warnings: findings)
    }
}
