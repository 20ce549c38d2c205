import RichTextModel

/// Semantic HTML, as a fragment for a page of your own.
///
/// Cards, floats and stacks carry classes that start with `rt-`. `HTMLTarget.stylesheet` styles them.
public struct HTMLTarget: RenderTarget {
    /// The `target` of links to other sites, such as `_blank`.
    public var externalLinkTarget: String?
    /// The `rel` of links to other sites, such as `noopener nofollow`.
    public var externalLinkRel: String?
    /// Whether block elements stand on lines of their own.
    public var breaksLines: Bool = true
    /// The finished output.
    public var output: OutputBuffer = OutputBuffer()

    /// Whether output has been handed on in the middle of a line.
    private var drainedLineIsOpen: Bool = false
    /// Where the last closing tag of a mark ended, so that a neighbour with the same mark can share it.
    private var lastMark: (tag: String, end: Int) = ("", -1)

    /// Creates the target.
    public init() {}

    /// Writes text, escaped, with `<br>` for each line break.
    public mutating func write(_ text: String) {
        text.withBytes { output.bytes.append(htmlText: $0, lineBreak: "<br>") }
    }

    /// Writes text, escaped, with its line breaks as they are: for the inside of `<pre>`.
    public mutating func write(preformatted text: String) {
        text.withBytes { output.bytes.append(htmlText: $0, lineBreak: "\n") }
    }

    /// Writes markup exactly as it is. Never pass it content that you haven't escaped.
    public mutating func write(raw html: String) { output.bytes.append(html) }

    /// Forgets positions in the output, which may now be handed on.
    public mutating func endTopLevelBlock() {
        lastMark.end = -1
        drainedLineIsOpen = lineIsOpen
    }

    private var lineIsOpen: Bool { output.bytes.isEmpty ? drainedLineIsOpen : output.bytes.last != "\n" }

    @inline(__always)
    fileprivate mutating func open(_ name: String, _ attributes: KeyValuePairs<String, String?>)
        -> HTMLElementKind
    {
        let kind = name.withBytes { name in
            let kind = HTMLElementKind(name)
            if kind.isBlock, breaksLines, lineIsOpen { output.bytes.append(literal: "\n") }
            output.bytes.append(literal: "<")
            output.bytes.append(name)
            return kind
        }
        if !attributes.isEmpty { write(attributes) }
        output.bytes.append(literal: ">")
        if kind == .container || kind == .emptyBlock, breaksLines { output.bytes.append(literal: "\n") }
        return kind
    }

    private mutating func write(_ attributes: KeyValuePairs<String, String?>) {
        for case (let name, let value?) in attributes {
            output.bytes.append(literal: " ")
            output.bytes.append(name)
            output.bytes.append(literal: "=\"")
            value.withBytes { output.bytes.append(htmlAttribute: $0) }
            output.bytes.append(literal: "\"")
        }
    }

    @inline(__always)
    fileprivate mutating func close(_ name: String, _ kind: HTMLElementKind) {
        guard kind != .emptyBlock, kind != .emptyInline else { return }
        if kind == .container, breaksLines, lineIsOpen { output.bytes.append(literal: "\n") }
        output.bytes.append(literal: "</")
        output.bytes.append(name)
        if kind.isBlock, breaksLines {
            output.bytes.append(literal: ">\n")
        } else {
            output.bytes.append(literal: ">")
        }
    }

    fileprivate mutating func openMark(_ tag: String) {
        guard lastMark.end == output.bytes.count, lastMark.tag == tag else {
            _ = open(tag, [:])
            return
        }
        output.bytes.truncate(to: output.bytes.count - tag.utf8.count - 3)
        lastMark.end = -1
    }

    fileprivate mutating func closeMark(_ tag: String) {
        close(tag, .inline)
        lastMark = (tag, output.bytes.count)
    }
}

extension RenderContext<HTMLTarget> {
    /// Writes an element around what `content` writes. An element such as `img` gets no closing tag.
    ///
    /// The values of attributes are escaped, and those that are nil are left out. Names are written as
    /// given. Pass an address through `address(_:)` first.
    @inline(__always)
    public mutating func element(
        _ name: String, _ attributes: KeyValuePairs<String, String?> = [:],
        _ content: (inout Self) -> Void = { _ in }
    ) {
        let kind = target.open(name, attributes)
        content(&self)
        target.close(name, kind)
    }

    /// Writes an inline element around a marked text. A neighbour with the same element shares it.
    public mutating func element(_ name: String, around marked: MarkedText) {
        target.openMark(name)
        renderContent(of: marked)
        target.closeMark(name)
    }
}

/// How an element sits among the lines of the output.
private enum HTMLElementKind {
    case inline, emptyInline
    /// Stands on a line of its own, with its content.
    case block, emptyBlock
    /// Its tags stand on lines of their own.
    case container

    var isBlock: Bool { self != .inline && self != .emptyInline }

    @inline(__always)
    init(_ name: ByteView) {
        @inline(__always) func named(_ literal: StaticString) -> Bool {
            name.count == literal.utf8CodeUnitCount && name.has(literal, at: 0)
        }
        if name.count == 1 {
            self = name[0] == "p" ? .block : .inline
        } else if named("li") || named("td") || named("th") || (name[0] == "h" && name[1].isDigit) {
            self = .block
        } else if named("ul") || named("ol") || named("tr") || named("table") || named("thead")
            || named("tbody") || named("blockquote")
        {
            self = .container
        } else if named("strong") || named("em") || named("code") {
            self = .inline
        } else {
            self.init(rarer: name.string)
        }
    }

    private init(rarer name: String) {
        switch name {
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
