import RichTextModel
import RichTextRender

/// A way out: writes pages as one kind of file.
///
///     struct TitleList: PageFormat {
///         let suffixes = ["txt"]
///         let grouping = PageGrouping.bare
///         func write(_ page: Page, to output: inout PageOutput) throws {
///             try output.write((page.title ?? "Untitled") + "\n")
///         }
///     }
///
/// One value serves every page, on any thread.
public protocol PageFormat: Sendable {
    /// The extensions of its files without the dot, the usual one first.
    var suffixes: [String] { get }

    /// How documents become pages where all go to one output. By default it is `titled`.
    var grouping: PageGrouping { get }

    /// What the format is given to write. By default it is `fields` where the grouping is `bare`, and else `pages`.
    var input: PageInput { get }

    /// Whether an entry's page holds all its rich text, and not only its body. By default it does where it is standalone.
    var writesAllFields: Bool { get }

    /// The renderer for a site's HTML, if the format has one. By default it has none.
    ///
    /// Where a format lends this or `markdownRenderer`, the site writes its pages itself, and doesn't call `write`.
    var htmlRenderer: RichTextRenderer<HTMLTarget>? { get }

    /// The renderer for a site's Markdown, if the format has one. By default it has none.
    var markdownRenderer: RichTextRenderer<MarkdownTarget>? { get }

    /// Writes a page. To run a renderer over its content, call `page.render(with:to:)`.
    func write(_ page: Page, to output: inout PageOutput) throws
}

extension PageFormat {
    /// A page for each document, under its title where there are several.
    public var grouping: PageGrouping { .titled }
    /// Fields where they stand bare, and else pages.
    public var input: PageInput { grouping == .bare ? .fields : .pages }
    /// True where it is standalone.
    public var writesAllFields: Bool { grouping == .standalone }
    /// None.
    public var htmlRenderer: RichTextRenderer<HTMLTarget>? { nil }
    /// None.
    public var markdownRenderer: RichTextRenderer<MarkdownTarget>? { nil }
}

/// What a pipeline hands to a `PageFormat`.
public struct PageInput: Sendable, Hashable {
    /// Which pages get a document although their content isn't rich text.
    let coverage: Plan.Coverage?
    /// Whether a page of components takes in its own texts and those of its components.
    let joinsComponents: Bool
    /// Whether a folder has a file for every entry, with or without rich text.
    package var coversEveryEntry: Bool = false

    /// Whether only the team sees the output, so that it holds drafts too.
    package var isForTeam: Bool = false

    /// Stored rich text has no place for a mark.
    var marksStatus: Bool { isForTeam && !isStored }

    func forTeam(_ isForTeam: Bool = true) -> PageInput {
        var input = self
        input.isForTeam = isForTeam
        return input
    }

    /// Whether the rich text is as Contentful stores it.
    package var isStored: Bool { coverage == nil }

    /// The rich text as it is stored, and nothing else: for a format that Contentful is to read again.
    public static let storedText: PageInput = PageInput(coverage: nil, joinsComponents: false)
    /// The same, and in a folder an empty document for each entry that has no rich text.
    static let storedEntries: PageInput = PageInput(
        coverage: nil, joinsComponents: false, coversEveryEntry: true)
    /// Each rich text field by itself, and a page's components as one more.
    public static let fields: PageInput = PageInput(coverage: .composed, joinsComponents: false)
    /// A page of components as a whole, and each other rich text field by itself.
    public static let pages: PageInput = PageInput(coverage: .composed, joinsComponents: true)
    /// The same, and the pages whose body is Markdown too.
    public static let allPages: PageInput = PageInput(coverage: .withText, joinsComponents: true)
}

/// How several documents become the pages of one output. In a folder, a page is always one entry.
public enum PageGrouping: Sendable, Hashable {
    /// A page for each document, with nothing added to it or written between them.
    case bare
    /// A page for each document. Where there are several, each has its title, and a blank line separates them.
    case titled
    /// One page of all documents under their titles, so that anchors are unique among them.
    case joined
    /// As `joined`, but the fields of a single entry are that entry's page, with one of them as its body.
    case standalone
}

/// Where a `PageFormat` writes a page and reports its findings.
public struct PageOutput: ~Copyable {
    private let emit: (ByteBuffer) throws -> Void
    var result: PageResult = PageResult()

    /// Lends `body` an output, and returns what it reported.
    static func writing(to emit: (ByteBuffer) throws -> Void, _ body: (inout PageOutput) throws -> Void)
        throws -> PageResult
    {
        try withoutActuallyEscaping(emit) { emit in
            var output = PageOutput(emit: emit)
            try body(&output)
            return output.result
        }
    }

    /// What `body` writes. What it reports is added to `result`.
    static func collecting(reportingTo result: inout PageResult, _ body: (inout PageOutput) throws -> Void)
        throws
        -> ByteBuffer
    {
        var bytes = ByteBuffer()
        result.append(try writing(to: { bytes.append($0) }, body))
        return bytes
    }

    /// Writes text exactly as it is, in UTF-8.
    public mutating func write(_ text: String) throws { try emit(ByteBuffer(text.utf8)) }

    /// Writes bytes.
    public mutating func write(bytes: some Sequence<UInt8>) throws { try emit(ByteBuffer(bytes)) }

    package mutating func write(_ bytes: ByteBuffer) throws { try emit(bytes) }

    /// What another format writes for the page. Its findings are reported here.
    package mutating func bytes(of page: Page, as format: any PageFormat) throws -> ByteBuffer {
        try Self.collecting(reportingTo: &result) { try format.write(page, to: &$0) }
    }

    /// Reports something about the page.
    public mutating func report(_ finding: Finding) { result.findings.append(finding) }
}
