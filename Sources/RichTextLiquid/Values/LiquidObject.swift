import RichTextModel

/// Something that the host lends to a template, such as an entry or a node's content.
package protocol LiquidObject: AnyObject, Sendable {
    /// The value after a dot, or nil if there is no such member.
    func member(_ name: String) -> Value?

    /// The object as plain text, for the places that can hold no markup.
    var words: String { get }

    /// What an `href` or a `src` gets in place of the words.
    var address: String? { get }

    /// The object as a string in the template's language.
    var markup: Value { get }

    /// The same where it is written whole, and no filter gets to see it.
    var writtenMarkup: Value { get }

    /// The same for a cell of a table in Markdown, which is one line.
    var markupInCell: Value { get }
    /// Appends the markup without making a string of it first. Returns false to have `markup` used.
    func appendMarkup(to bytes: inout ByteBuffer) -> Bool

    /// Whether the object equals `empty` and `blank`.
    var isEmpty: Bool { get }

    /// Two objects with the same identity are equal.
    var identity: String? { get }

    var json: JSONValue { get }
}

extension LiquidObject {
    package func member(_ name: String) -> Value? { nil }
    package var words: String { "" }
    package var address: String? { nil }
    package var markup: Value { .text(words) }
    package var writtenMarkup: Value { markup }
    package var markupInCell: Value { writtenMarkup }
    package func appendMarkup(to bytes: inout ByteBuffer) -> Bool { false }
    package var isEmpty: Bool { false }
    package var identity: String? { nil }
    package var json: JSONValue { JSONValue(words) }
}
