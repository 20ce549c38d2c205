/// Reads the HTML inside another format, such as Markdown. `HTMLReader`, in `RichTextHTML`, is one.
public protocol HTMLFragmentReader: Sendable {
    /// The blocks that the pieces make together, and what was found in them.
    func read(_ pieces: [HTMLPiece], limits: Limits) throws(ReadingError) -> (
        blocks: [RichTextNode], findings: [Finding]
    )
}

/// A part of a run of blocks, or of a line of text, in which HTML and another format alternate.
public enum HTMLPiece: Sendable {
    /// HTML, with the line that it starts on, or 0. Its elements may end in later pieces.
    case markup(String, line: Int)
    /// What the other format has made a node of already.
    case node(RichTextNode)
}
