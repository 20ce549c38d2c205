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

    /// Writes a page. To run a renderer over its content, call `page.render(with:to:)`.
    func write(_ page: Page, to output: inout PageOutput) throws
}

extension PageFormat {
    /// A page for each document, under its title where there are several.
    public var grouping: PageGrouping { .titled }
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

    /// Writes text exactly as it is, in UTF-8.
    public mutating func write(_ text: String) throws { try emit(ByteBuffer(text.utf8)) }

    /// Writes bytes.
    public mutating func write(bytes: some Sequence<UInt8>) throws { try emit(ByteBuffer(bytes)) }

    mutating func write(_ bytes: ByteBuffer) throws { try emit(bytes) }

    /// Reports something about the page.
    public mutating func report(_ finding: Finding) { result.findings.append(finding) }
}
