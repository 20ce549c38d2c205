/// Gathers what readers find in any number of inputs into one `RichTextSource`.
///
///     var collector = SourceCollector()
///     collector.read(SourceInput(name: "space.json", bytes: export), as: ContentfulReader())
///     collector.read(SourceInput(name: "intro.md", bytes: markdown), as: MarkdownReader())
///     let source = collector.source
public struct SourceCollector {
    var builder: SourceBuilder
    /// Whether the documents of the current input are wanted, or only its resources.
    private(set) var listsDocuments: Bool = true
    /// What the first JSON value without rich text was, for `noRichText`.
    var firstShape: String?
    /// Whether that value was a list without elements.
    package internal(set) var hasOnlyEmptyCollection: Bool = false
    package private(set) var firstError: ReadingError?
    /// How many threads a reader may use.
    package var jobs: Int = 1

    /// Creates an empty collector.
    public init(limits: Limits = Limits()) { builder = SourceBuilder(limits: limits) }

    /// Whether an input whose documents are wanted had an entry, a deletion or a part of a content model.
    package private(set) var holdsSpace: Bool = false

    /// The bounds that a reader should keep to.
    package var limits: Limits { builder.limits }

    /// What has been collected, as far as it is published.
    public var source: RichTextSource {
        var collector = self
        return collector.finish().asHandedOut
    }

    /// All that has been collected. It takes the documents out of the collector, which is quicker than copying them.
    package mutating func finish() -> RichTextSource { builder.finish() }

    /// The error for inputs that held no document.
    package var noRichText: ReadingError {
        ReadingError(.noRichText, "no rich text: the input is \(firstShape ?? "empty")")
    }

    /// Reads an input. If that fails, the error becomes a finding, and further inputs can still be read.
    ///
    /// With `resourcesOnly`, its entries and assets serve as the targets of links, and no document is listed.
    public mutating func read(_ input: SourceInput, as format: any SourceFormat, resourcesOnly: Bool = false) {
        builder.begin(input, line: nil)
        listsDocuments = !resourcesOnly
        let countBefore = builder.resourceCount
        do {
            try checkSize(of: input, for: format)
            try format.read(input, into: &self)
        } catch {
            report(error)
        }
        if listsDocuments, builder.resourceCount > countBefore { holdsSpace = true }
        builder.begin(nil, line: nil)
        listsDocuments = true
    }

    private func checkSize(of input: SourceInput, for format: any SourceFormat) throws(ReadingError) {
        let maximum = format.maximumBytes(within: limits)
        guard input.buffer.count > maximum else { return }
        let named = ["html": "htmlBytes", "markdown": "markdownBytes"][format.name]
        let name = named ?? (maximum == limits.inputBytes ? "inputBytes" : "maximumBytes")
        throw .limit(name, maximum, "the input is too large")
    }

    /// Adds a document that belongs to no entry.
    public mutating func add(_ document: RichTextDocument) { add(SourceDocument(document)) }

    /// Adds a document with its entry, which links can then lead to.
    public mutating func add(_ document: SourceDocument) {
        if listsDocuments { builder.add(document) } else if let entry = document.entry { add(entry) }
    }

    /// Adds a record of another CMS, which gets another id if one of another collection has its own.
    package mutating func add(record: Resource, documents: [SourceDocument]) {
        if listsDocuments { builder.add(record: record, documents: documents) } else { add(record) }
    }

    /// Counts a page of another CMS's query, so that a warning can say when others are missing.
    package mutating func addPage(items: Int, of total: Int) {
        if listsDocuments { builder.paging.add(items: items, of: total) }
    }

    /// Adds an entry or an asset as a target for links.
    public mutating func add(_ resource: Resource) { builder.resources.insert(resource) }

    /// Reports something about the current input, whose name is added to the place.
    public mutating func report(_ finding: Finding) { builder.report(finding) }

    mutating func report(_ error: ReadingError) {
        if firstError == nil { firstError = error }
        report(error.finding)
    }
}
