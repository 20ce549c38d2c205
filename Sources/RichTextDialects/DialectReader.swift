import RichTextModel

/// Reads the rich text of another CMS, wherever it stands in some JSON.
///
///     var pipeline = Pipeline(format: HTMLFormat())
///     pipeline.sourceFormats = [ContentfulReader.withDialects]   // or [DialectReader.portableText]
///
/// A custom block becomes an embedded entry of its type, so providers and a configuration work on it.
public struct DialectReader: SourceFormat {
    /// Sanity's Portable Text.
    public static let portableText: DialectReader = DialectReader(PortableText())
    /// ProseMirror, Tiptap, Storyblok and Atlassian's ADF.
    public static let proseMirror: DialectReader = DialectReader(ProseMirror())
    /// Lexical and Payload.
    public static let lexical: DialectReader = DialectReader(Lexical())
    /// Strapi's blocks.
    public static let strapi: DialectReader = DialectReader(Strapi())
    /// DatoCMS's structured text.
    public static let dast: DialectReader = DialectReader(DAST())
    /// Prismic's rich text.
    public static let prismic: DialectReader = DialectReader(Prismic())
    /// All of the above.
    public static let all: [DialectReader] = [portableText, proseMirror, lexical, strapi, dast, prismic]

    /// The name of the dialect, such as `portable-text`.
    public var name: String { dialect.name }
    let dialect: any Dialect

    private init(_ dialect: any Dialect) { self.dialect = dialect }

    /// Adds each document of this dialect, and ignores Contentful's own.
    public func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError) {
        var reader = ContentfulReader(searchingFor: [dialect])
        reader.readsContentful = false
        try reader.read(input, into: &collector)
    }
}

extension ContentfulReader {
    /// A reader that recognises every dialect in an input that has none of Contentful's rich text.
    public static let withDialects: ContentfulReader = ContentfulReader(
        searchingFor: DialectReader.all.map(\.dialect))

    fileprivate init(searchingFor dialects: [any Dialect]) {
        self.init()
        otherSearch = Dialects(all: dialects)
    }
}

private struct Dialects: RichTextSearch {
    let all: [any Dialect]

    func add(from value: JSONValue, named name: String, to collector: inout SourceCollector)
        throws(ReadingError) -> Bool
    {
        let search = RecordSearch(dialects: all, limits: collector.limits, inputName: name)
        let found = search.items(in: value)
        if let error = search.error { throw error }
        for item in found {
            switch item {
            case .document(let document): collector.add(document)
            case .record(let record, let documents): collector.add(record: record, documents: documents)
            case .asset(let asset): collector.add(asset)
            }
        }
        for finding in search.findings { collector.report(finding) }
        if search.hasSystemRows {
            let message = "left out what the CMS serves to no visitor, such as accounts, keys and releases"
            collector.report(Finding(.notDelivered, message, severity: .note))
        }
        if !found.isEmpty, let page = Systems.page(of: value) {
            collector.addPage(items: page.items, of: page.total)
        }
        return !found.isEmpty || search.hasSystemRows
    }
}
