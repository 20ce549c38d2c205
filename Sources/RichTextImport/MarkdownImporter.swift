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

    /// Whether the result is only to be rendered. It then keeps what the schema forbids but renderers can show.
    package var isForDisplay: Bool = false

    /// Creates an importer.
    public init() {}

    /// Converts Markdown. Front matter at its top is skipped.
    public func convert(_ markdown: String) throws(ReadingError) -> Conversion {
        try convert(bytes: markdown.utf8)
    }

    /// Converts the bytes of a Markdown file in UTF-8 or UTF-16.
    public func convert(bytes: some Sequence<UInt8>) throws(ReadingError) -> Conversion {
        let source = try MarkdownSource(ByteBuffer(bytes), limits: limits)
        var converter = Converter(source: source, importer: self)
        return try converter.convert()
    }
}
