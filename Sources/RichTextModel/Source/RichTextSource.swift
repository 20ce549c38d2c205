/// The documents in some JSON, and the entries and assets that came with them.
///
/// The JSON can have any shape: a response of Contentful's REST or GraphQL APIs, an export, a Gatsby
/// query, JSON Lines, or your own structure with documents somewhere inside.
///
///     let source = try RichTextSource(json: responseBytes)
///     for found in source.select(field: "body") {
///         print(renderer.render(found, resources: source.resources).output)
///     }
public struct RichTextSource: Sendable {
    /// Something that is wrong with the input as a whole, such as pages that are missing.
    public struct Warning: Sendable, Hashable, CustomStringConvertible {
        /// The cause in words.
        public let message: String

        /// The message.
        public var description: String { message }
    }

    /// Every document, in the order of the input: all locales, and those of linked entries too.
    public let documents: [SourceDocument]
    /// The entries and assets to resolve links against.
    public let resources: ResourceSet
    /// What is wrong with the input as a whole.
    public let warnings: [Warning]

    init(documents: [SourceDocument], resources: ResourceSet, warnings: [String]) {
        self.documents = documents
        self.resources = resources
        self.warnings = warnings.map(Warning.init)
    }

    /// Reads one input, in UTF-8 or UTF-16. An input without documents is no error.
    public init(json: some Sequence<UInt8>, limits: Limits = Limits()) throws(ReadingError) {
        try self.init(pages: [json], limits: limits)
    }

    /// Reads several inputs as one pool, such as the pages of a query or a series of sync deltas.
    ///
    /// The last version of an entry wins, and a deletion removes it.
    public init(pages: [some Sequence<UInt8>], limits: Limits = Limits()) throws(ReadingError) {
        var reader = SourceReader(limits: limits)
        for page in pages {
            if let error = reader.read(ByteBuffer(page)).first { throw error }
        }
        self = reader.source
    }

    /// The documents that match, one for each field: in `locale`, or else in the nearest locale that it has.
    ///
    /// Those of linked entries count only where no others match. Without a `locale`, the default one is used.
    public func select(
        entry: String? = nil, contentType: String? = nil, field: String? = nil, locale: String? = nil
    )
        -> [SourceDocument]
    {
        var selection = DocumentSelection()
        (selection.entry, selection.contentType) = (entry, contentType)
        (selection.field, selection.locale) = (field, locale)
        return (try? selection.documents(in: self)) ?? []
    }
}

/// A document with the place where it was found.
public struct SourceDocument: Sendable {
    /// The entry that has the document as a field, in the document's locale.
    public package(set) var entry: Resource?
    /// The name of the field.
    public let field: String?
    /// The locale, if the input tells it.
    public package(set) var locale: String?
    /// Where the document stands in its JSON value, such as `items[0].fields.body`.
    public let path: String
    /// Whether the entry came only as the target of a link, as those in `includes` do.
    public internal(set) var isLinked: Bool

    package let value: JSONValue
    package let origin: Origin
    /// The entry as it was read, with all its locales.
    package internal(set) var record: Resource?
    /// The same number for all documents of one entry.
    package internal(set) var entryNumber: Int = 0
    /// The entry's title, once a caller that shows it has worked it out.
    package var title: String?
    /// The path below the field, which tells apart the documents in a field of JSON.
    let pathInField: String

    /// The input that a document came from.
    package struct Origin: Sendable, Equatable {
        package var name: String = ""
        /// The line where its value starts, if the input has several values.
        package var line: Int?
        /// Tells apart values that have neither a name nor a line.
        var number: Int = 0
    }

    /// The id of the entry, if it has one.
    package var entryID: String? { entry.flatMap { $0.id.isEmpty ? nil : $0.id } }

    /// The document. It is decoded on each use, so that a large input never has to be held decoded.
    public var document: RichTextDocument { value.document ?? RichTextDocument() }

    /// Each way in which the document, exactly as it was written, breaks Contentful's schema.
    public func violations() -> [Violation] { Validator.violations(in: value) }
}
