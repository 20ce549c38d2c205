import RichTextDialects
import RichTextHTML
import RichTextImport
import RichTextModel

/// The table of readers, which the program and every `Pipeline` start with.
public enum Readers {
    /// Contentful's JSON, Markdown, HTML, and the formats of other CMSs.
    public static let all: [any SourceFormat] = table()

    /// `selector` chooses the element to read in HTML. With `isLossless`, all Markdown is read as lossless.
    package static func table(selector: String? = nil, isLossless: Bool = false) -> [any SourceFormat] {
        let markdown: any SourceFormat = isLossless ? LosslessMarkdownReader() : MarkdownReader()
        return [ContentfulReader.withDialects, markdown, HTMLReader(selector: selector)] + DialectReader.all
    }
}
