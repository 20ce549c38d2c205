import RichTextModel

/// An output format: its options, the state of its writer, and its node renderers.
///
/// Each render works on its own copy of the renderer's `target`.
public protocol RenderTarget: Sendable {
    /// Creates the target with its default options.
    init()

    /// Sets the slots that the format has its own form for.
    ///
    /// The others keep neutral renderers, which lose no text: a container renders its children, an embed
    /// asks the providers, and a view becomes paragraphs and links.
    static func installRenderers(in renderer: inout RichTextRenderer<Self>)

    /// The language that the output is written in, if it is one of these. By default it is nil.
    ///
    /// Such a format gets the configuration's `${…}` strings for that language, a linked table of contents, and no-break spaces for
    /// `keepsSpaces`. Liquid's `.html` templates are for `HTMLTarget` alone.
    static var markup: MarkupLanguage? { get }

    /// Whether a link's address reaches the output, so that a link without one is worth a note. By default it does.
    static var writesAddresses: Bool { get }

    /// The finished output. A streaming render empties it between top-level blocks.
    var output: OutputBuffer { get set }

    /// Writes text so that it reads as text, whatever characters it holds.
    mutating func write(_ text: String)

    /// Writes a node's value without its marks. By default it is passed to `write(_:)` as a string.
    mutating func write(_ text: TextNode)

    /// Is called after each top-level block. By default it does nothing.
    mutating func endTopLevelBlock()

    /// Is called once at the end, to write what was held back. By default it does nothing.
    mutating func finish()
}

extension RenderTarget {
    /// None.
    public static var markup: MarkupLanguage? { nil }
    /// True.
    public static var writesAddresses: Bool { true }
    /// Writes the node's value.
    public mutating func write(_ text: TextNode) { write(text.value) }
    /// Does nothing.
    public mutating func endTopLevelBlock() {}
    /// Does nothing.
    public mutating func finish() {}
}

/// A language that raw markup can be written in.
public struct MarkupLanguage: Sendable, Hashable {
    private let name: String

    /// HTML.
    public static let html: MarkupLanguage = MarkupLanguage(name: "html")
    /// Markdown.
    public static let markdown: MarkupLanguage = MarkupLanguage(name: "markdown")
}

/// The UTF-8 that a target has written.
public struct OutputBuffer: Sendable {
    package var bytes: ByteBuffer = ByteBuffer()

    /// Creates an empty buffer.
    public init() {}

    /// Appends a string exactly as it is.
    public mutating func append(_ string: String) { bytes.append(string) }

    var string: String { bytes.withBytes { $0.validatedString() } }
}

/// Receives output in chunks while a document is rendered.
public protocol OutputSink {
    /// Takes the next chunk, which is whole UTF-8. An error ends the render and is passed on.
    mutating func write(_ bytes: [UInt8]) throws
}

extension [UInt8]: OutputSink {
    /// Appends the chunk.
    public mutating func write(_ bytes: [UInt8]) { self += bytes }
}
