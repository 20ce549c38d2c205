/// The documents in some input, and the entries and assets that came with them.
///
/// JSON can have any shape: a response of Contentful's REST or GraphQL APIs, an export, a Gatsby query, JSON
/// Lines, or your own structure with documents somewhere inside. For other formats, use a `SourceCollector`.
///
///     let source = try RichTextSource(json: responseBytes)
///     for found in source.select(field: "body") {
///         print(try renderer.render(found, resources: source.resources).get())
///     }
///
/// It holds only what is published. For more, see `delivered(includingDrafts:acceptingEdits:)` and `whole`.
public struct RichTextSource: Sendable {
    /// An entry as it was read, with all its locales, whether or not it has rich text.
    package struct Entry: Sendable {
        package internal(set) var record: Resource
        /// The `entryNumber` of its documents.
        package let number: Int
        package let origin: SourceDocument.Origin
        package let isLinked: Bool
        package var hasDocuments: Bool
        /// Whether it is a draft in a source that holds only what is published.
        package internal(set) var isWithheld: Bool = false
    }

    /// How much of a space the input is.
    package enum Extent: Sendable {
        /// An export or a pull, so that an entry which it lacks is gone.
        case whole
        /// It has further pages, is from the Sync API or is one entry, or some of it couldn't be read.
        case partial
        case unknown
    }

    /// Every document, in the order of the input: all locales, and those of linked entries too.
    public private(set) var documents: [SourceDocument]
    /// The entries and assets to resolve links against.
    public private(set) var resources: ResourceSet
    /// What reading found, in the order of the inputs.
    public let findings: [Finding]

    /// An entry's id is empty where a GraphQL query left it out.
    package internal(set) var entries: [Entry] = []
    /// Whether it is from the Sync API, where having nothing new is normal.
    package internal(set) var isSync: Bool = false
    package internal(set) var extent: Extent = .unknown
    /// The ids of the entries that the input says were deleted or unpublished.
    package internal(set) var deletedEntries: Set<String> = []
    /// Nil for a source that holds all that was read.
    var passage: Passage?

    /// Whether the input is one Markdown or HTML file that was given by name.
    var isLoneFile: Bool {
        documents.count == 1 && documents[0].isFile && documents[0].origin.relativePath == nil
    }

    /// What is wrong with the input as a whole: the findings that are warnings.
    public var warnings: [Finding] { findings.filter { $0.severity == .warning } }

    init(numbered documents: [SourceDocument], resources: ResourceSet, findings: [Finding]) {
        self.documents = documents
        self.resources = resources.withFreshCaches
        self.findings = findings
    }

    /// The same input with all its contents changed.
    func replacing(documents: [SourceDocument], entries: [Entry], resources: ResourceSet) -> RichTextSource {
        var source = replacing(documents: documents)
        source.entries = entries
        source.resources = resources.withFreshCaches
        return source
    }

    /// The same input, where a text that has no translation is that of the default locale.
    package var forTranslating: RichTextSource {
        var resources = resources
        resources.locales.alwaysFallsBack = true
        let localizer = Localizer(resources)
        let documents = documents.map { document in
            var document = document
            document.localizer = localizer
            return document
        }
        return replacing(documents: documents, entries: entries, resources: resources)
    }

    /// The same input with other documents.
    package func replacing(documents: [SourceDocument]) -> RichTextSource {
        var source = self
        source.documents = documents
        return source
    }

    /// The same input with documents that were made for its entries, each among those of its entry.
    package func adding(_ made: [SourceDocument]) -> RichTextSource {
        guard !made.isEmpty else { return self }
        let numbers = Set(made.map(\.entryNumber))
        var source = replacing(documents: (documents + made).sorted { $0.entryNumber < $1.entryNumber })
        for index in entries.indices where numbers.contains(entries[index].number) {
            source.entries[index].hasDocuments = true
        }
        return source
    }

    /// Creates a source from documents of your own. Their entries are added to `resources`.
    public init(documents: [SourceDocument], resources: ResourceSet = ResourceSet()) {
        var collector = SourceCollector()
        collector.builder.resources = resources
        for document in documents { collector.add(document) }
        self = collector.finish().asHandedOut
    }

    /// Reads one input, in UTF-8. An input without documents is no error.
    public init(json: some Sequence<UInt8>, limits: Limits = Limits()) throws(ReadingError) {
        try self.init(pages: [json], limits: limits)
    }

    /// Reads one input from its JSON as text.
    public init(json: String, limits: Limits = Limits()) throws(ReadingError) {
        try self.init(json: json.utf8, limits: limits)
    }

    /// Reads several inputs as one pool, such as the pages of a query or a series of sync deltas.
    ///
    /// The newest revision of an entry counts, and a deletion removes it.
    public init(pages: [some Sequence<UInt8>], limits: Limits = Limits()) throws(ReadingError) {
        var collector = SourceCollector(limits: limits)
        for page in pages {
            collector.read(SourceInput(bytes: page), as: ContentfulReader())
            if let error = collector.firstError { throw error }
        }
        self = collector.finish().asHandedOut
    }

    /// The source as the public ways of reading give it, so that nothing unpublished gets out by accident.
    package var asHandedOut: RichTextSource { passing(Gate(), isChosen: false) }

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

extension ResourceSet {
    fileprivate var withFreshCaches: ResourceSet {
        var resources = self
        resources.cache = Cache()
        resources.memo = Memo()
        resources.typeIndexes = Monitor([:])
        return resources
    }
}
