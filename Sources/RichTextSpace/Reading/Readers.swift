import RichTextDialects
import RichTextHTML
import RichTextImport
import RichTextModel

/// The table of all readers, which the `richtext` program uses.
///
///     var pipeline = Pipeline(format: HTMLFormat())
///     pipeline.sourceFormats = Readers.all
public enum Readers {
    /// Contentful's JSON, Markdown with its HTML and all of YAML in its front matter, HTML, and the other CMSs.
    public static let all: [any SourceFormat] = table()

    /// Reads a Markdown file or field.
    package static let markdown: MarkdownReader = MarkdownReader(html: HTMLReader())

    /// `selector` chooses the element to read in HTML. With `isLossless`, all Markdown is read as lossless.
    package static func table(selector: String? = nil, isLossless: Bool = false) -> [any SourceFormat] {
        let first: [any SourceFormat] = [
            ContentfulReader.withDialects, isLossless ? LosslessMarkdownReader() : markdown,
            HTMLReader(selector: selector),
        ]
        return first + DialectReader.all
    }
}
