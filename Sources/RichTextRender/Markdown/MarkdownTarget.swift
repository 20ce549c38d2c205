import RichTextModel

/// GitHub Flavored Markdown that parses back to the same blocks, text, marks and links, and suits MDX too.
///
/// Text is held until its paragraph ends, because how a mark or a character is written depends on its
/// neighbours.
public struct MarkdownTarget: RenderTarget {
    /// Markdown.
    public static var markup: MarkupLanguage? { .markdown }

    /// The finished output.
    public var output: OutputBuffer = OutputBuffer()

    var inline: InlineRuns = InlineRuns()
    var blocks: BlockWriter = BlockWriter()
    /// The tables that are being collected, outermost first.
    var tables: [MarkdownTable] = []
    private var writer: InlineWriter = InlineWriter()
    private var headingLevel: Int = 0
    /// A heading is one line, so the blocks of a view inside it become part of that line.
    package internal(set) var isInHeading: Bool = false

    /// Set where a template places the output, so that it isn't known what stands around it.
    package var fragment: Fragment?

    /// Whether a site generator is going to read the output. It runs its own tags even in code, so such code is HTML.
    package var isForGenerator: Bool = false

    package enum Fragment { case inline, blocks }

    /// Creates the target.
    public init() {}

    /// Writes text into the current paragraph, escaped where it needs to be.
    public mutating func write(_ text: String) { text.withBytes { inline.append($0, isRaw: false) } }

    /// Writes a node's value in the same way.
    public mutating func write(_ text: TextNode) { text.pooled.withBytes { inline.append($0, isRaw: false) } }

    /// Writes inline markup exactly as it is. Never pass it content that you haven't escaped.
    public mutating func write(raw markdown: String) { markdown.withBytes { inline.append($0, isRaw: true) } }

    /// Writes lines of markup as a block of their own, indented for the lists and quotes around it.
    public mutating func write(rawBlock markdown: String) {
        endParagraph()
        guard !isInHeading else { return write(raw: markdown.lines.joined(separator: " ")) }
        guard tables.isEmpty else { return writeInCell(markdown.lines.joined(separator: " ")) }
        blocks.separate(.other)
        for line in markdown.lines { blocks.writeLine(line, in: &output.bytes) }
    }

    /// Writes the last paragraph.
    public mutating func finish() { endParagraph() }

    /// Ends the current paragraph, if anything was written in it.
    mutating func endParagraph() {
        guard !inline.isEmpty || headingLevel > 0 else { return }
        guard !isInHeading else { return inline.text.last == " " ? () : write(" ") }
        defer { inline.removeAll() }
        if let table = tables.indices.last {
            return writer.write(
                inline, as: tables[table].isHTML ? .html : .cell, prefix: ByteBuffer(), to: &tables[table].cell)
        }
        guard !inline.isBlank || headingLevel > 0 else { return }
        blocks.separate(headingLevel > 0 ? .other : .paragraph)
        blocks.beginLine(in: &output.bytes)
        if headingLevel > 0 {
            output.bytes.append(ByteView("###### ")[(6 - headingLevel)..<(inline.isBlank ? 6 : 7)])
        }
        writer.isFragment = fragment != nil
        let isOneLine = headingLevel > 0 || fragment == .inline
        writer.write(inline, as: isOneLine ? .heading : .paragraph, prefix: blocks.prefix, to: &output.bytes)
        output.bytes.append(literal: "\n")
    }

    /// Whether blocks are written on one line, as they are in a table or a heading.
    var isOnOneLine: Bool { isInHeading || !tables.isEmpty }

    /// Stops the columns of the current table from being aligned, because something else is going to fill a cell.
    package mutating func forgetColumnWidths() {
        if let table = tables.indices.last { tables[table].knowsWidths = false }
    }

    mutating func endHeading(level: Int) {
        headingLevel = min(max(level, 1), 6)
        endParagraph()
        headingLevel = 0
    }

    mutating func writeInCell(_ markup: String) {
        endParagraph()
        tables[tables.count - 1].cell.append(
            tables[0].isHTML ? markup : markup.pieces(separatedBy: "|").joined(separator: "\\|"))
    }
}
