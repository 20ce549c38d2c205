/// The documents in some input, and the entries and assets that came with them.
///
/// JSON can have any shape: a response of Contentful's REST or GraphQL APIs, an export, a Gatsby query, JSON
/// Lines, or your own structure with documents somewhere inside. For other formats, use a `SourceCollector`.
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

    /// An entry as it was read, with all its locales, whether or not it has rich text.
    package struct Entry: Sendable {
        package internal(set) var record: Resource
        /// The `entryNumber` of its documents.
        package let number: Int
        package let origin: SourceDocument.Origin
        package let isLinked: Bool
        package internal(set) var hasDocuments: Bool
        /// Whether it is a draft in a source that holds only what is published.
        package internal(set) var isWithheld: Bool = false
    }

    /// Every document, in the order of the input: all locales, and those of linked entries too.
    public private(set) var documents: [SourceDocument]
    /// The entries and assets to resolve links against.
    public let resources: ResourceSet
    /// What reading found, in the order of the inputs.
    public let findings: [Finding]

    /// An entry's id is empty where a GraphQL query left it out.
    package internal(set) var entries: [Entry] = []
    /// Whether it is from the Sync API, where having nothing new is normal.
    package internal(set) var isSync: Bool = false

    /// What is wrong with the input as a whole: the findings that are warnings.
    public var warnings: [Warning] {
        findings.filter { $0.severity == .warning }.map { Warning(message: $0.message) }
    }

    init(numbered documents: [SourceDocument], resources: ResourceSet, findings: [Finding]) {
        var resources = resources
        resources.cache = Cache()
        resources.typeIndexes = Monitor([:])
        self.documents = documents
        self.resources = resources
        self.findings = findings
    }

    /// The same input with other documents.
    package func replacing(documents: [SourceDocument]) -> RichTextSource {
        var source = self
        source.documents = documents
        return source
    }

    /// Creates a source from documents of your own. Their entries are added to `resources`.
    public init(documents: [SourceDocument], resources: ResourceSet = ResourceSet()) {
        var collector = SourceCollector()
        collector.builder.resources = resources
        for document in documents { collector.add(document) }
        self = collector.finish()
    }

    /// Reads one input, in UTF-8 or UTF-16. An input without documents is no error.
    public init(json: some Sequence<UInt8>, limits: Limits = Limits()) throws(ReadingError) {
        try self.init(pages: [json], limits: limits)
    }

    /// Reads one input from its JSON as text.
    public init(json: String, limits: Limits = Limits()) throws(ReadingError) {
        try self.init(json: json.utf8, limits: limits)
    }

    /// Reads several inputs as one pool, such as the pages of a query or a series of sync deltas.
    ///
    /// The last version of an entry wins, and a deletion removes it.
    public init(pages: [some Sequence<UInt8>], limits: Limits = Limits()) throws(ReadingError) {
        var collector = SourceCollector(limits: limits)
        for page in pages {
            collector.read(SourceInput(bytes: page), as: ContentfulReader())
            if let error = collector.firstError { throw error }
        }
        self = collector.finish()
    }

    /// The documents that match, one for each field: in `locale`, or else in the nearest locale that it has.
    ///
    /// Those of linked entries count only where no others match. Without a `locale`, the default one is used.
    public func select(
        entry: String? = nil, contentType: String? = nil, field: String? = nil, locale: String? = nil
    )
        -> [SourceDocument]
    {
        let selection = DocumentSelection(entry: entry, contentType: contentType, field: field, locale: locale)
        return (try? selection.documents(in: self)) ?? []
    }
}
