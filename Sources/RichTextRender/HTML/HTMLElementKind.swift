import RichTextModel

/// How an element sits among the lines of the output.
enum HTMLElementKind {
    case inline, emptyInline
    /// Stands on a line of its own, with its content.
    case block, emptyBlock
    /// Its tags stand on lines of their own.
    case container

    var isBlock: Bool { self != .inline && self != .emptyInline }

    @inline(__always)
    init(_ name: ByteView) {
        switch name {
        case "p", "li", "td", "th": self = .block
        case "a": self = .inline
        default: self.init(rarer: name)
        }
    }

    @inline(never)
    private init(rarer name: ByteView) {
        switch name {
        case "ul", "ol", "tr", "table", "thead", "tbody", "blockquote": self = .container
        case "h1", "h2", "h3", "h4", "h5", "h6": self = .block
        case "div", "figure", "details", "aside", "section", "article", "nav", "header", "footer", "main", "dl",
            "tfoot":
            self = .container
        case "pre", "figcaption", "summary", "dt", "dd", "caption": self = .block
        case "img", "br", "source", "track", "wbr", "input", "col", "embed", "area": self = .emptyInline
        case "hr", "meta", "link": self = .emptyBlock
        default: self = .inline
        }
    }
}
