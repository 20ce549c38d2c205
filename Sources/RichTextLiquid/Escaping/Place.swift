import RichTextModel
import RichTextRender

/// What a template writes, which decides how its values are escaped.
package enum Language: Sendable, Hashable {
    /// Nothing is escaped.
    case plain
    case html, markdown
    /// The whole output is one address.
    case address

    /// Whether a template's own text would mean something else once it was escaped.
    func hasMarkup(_ text: String) -> Bool {
        let signs = self == .markdown ? "<&\"\\`*_[]#|~{>\n" : "<&\""
        return text.utf8.contains(where: signs.utf8.contains)
    }

}

/// The kind of place that a template's output has reached. Positions are offsets in the output.
enum Place: Equatable {
    case anywhere
    /// Between elements of HTML.
    case htmlText
    /// Where tags would show as text or not at all: in `<title>`, `<textarea>` or a comment.
    case wordsOnly
    case attribute
    case address(start: Int, isInTag: Bool)
    /// A `srcset`: addresses and their sizes, with commas between them.
    case addressList(start: Int)
    case style
    case script
    /// In a tag, but in no quoted attribute.
    case tag
    /// In an event handler, or another attribute that is run as code.
    case handler

}
