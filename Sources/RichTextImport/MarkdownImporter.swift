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

    /// Something that rich text can't hold, and what was done about it.
    public struct Warning: Sendable, Hashable, CustomStringConvertible {
        /// The line in the Markdown, counted from 1.
        public let line: Int
        /// What was changed.
        public let message: String
        let rule: Finding.Rule

        /// The warning as a finding.
        public var finding: Finding { Finding(rule, message, at: Finding.Place(line: line)) }

        /// The line and the message.
        public var description: String { "line \(line): \(message)" }
    }

    /// What a conversion gives.
    public struct Conversion: Sendable {
        /// The rich text.
        public let document: RichTextDocument
        /// What got a plainer form, in the order of the lines.
        public let warnings: [Warning]
    }

    /// The bounds on size, nesting, tables and paragraphs, which are checked before parsing.
    public var limits: Limits = Limits()

    /// Gives the asset that stands for an image. Without one, the image becomes a link to its address.
    public var asset: (@Sendable (ImageReference) -> ResourceLink?)?

    /// Reads the HTML in Markdown as a browser would. Without one, only the elements that rich text has are known.
    public var html: (any HTMLFragmentReader)?

    /// Creates an importer.
    public init() {}

    /// Converts Markdown. Front matter at its top is skipped.
    public func convert(_ markdown: String) throws(ReadingError) -> Conversion {
        try convert(bytes: markdown.utf8)
    }

    /// Converts the bytes of a Markdown file in UTF-8 or UTF-16.
    public func convert(bytes: some Sequence<UInt8>) throws(ReadingError) -> Conversion {
        var (document, findings) = try MarkdownReader(html: html).read(
            SourceInput(bytes: bytes), limits: limits)
        var conformance = SchemaConformance()
        var context = TransformContext()
        conformance.asset = { [asset] picture in
            let parts = PictureParts(picture.fields)
            return asset?(ImageReference(url: parts.url, description: parts.description, title: parts.title))
        }
        conformance.apply(to: &document, in: &context)
        findings += context.findings
        let warnings = findings.map { Warning(line: $0.place.line ?? 1, message: $0.message, rule: $0.rule) }
        return Conversion(document: document, warnings: warnings.sorted { $0.line < $1.line })
    }
}
