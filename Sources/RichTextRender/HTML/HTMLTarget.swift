import RichTextModel

/// Semantic HTML, as a fragment for a page of your own.
///
/// Cards, floats and stacks carry classes that start with `rt-`. `HTMLTarget.stylesheet` styles them.
public struct HTMLTarget: RenderTarget {
    typealias Attribute = (key: String, value: String?)

    /// HTML.
    public static var markup: MarkupLanguage? { .html }

    /// The `target` of links to other sites, such as `_blank`.
    public var externalLinkTarget: String?
    /// The `rel` of links to other sites, such as `noopener nofollow`.
    public var externalLinkRel: String?
    /// Whether block elements stand on lines of their own.
    public var breaksLines: Bool = true
    /// Classes to add to elements.
    ///
    /// A key is an element's name, such as `h2`, or a dot and one of its classes, such as `.rt-card`. The `code`
    /// of a code block has the key `pre code`, so that `code` is for inline code alone.
    public var classes: [String: String] = [:] { didSet { isCustomized = true } }
    /// Attributes to set on elements, under the same keys.
    public var attributes: [String: [String: String]] = [:] { didSet { isCustomized = true } }
    /// Changes the attributes of any element, after `classes` and `attributes` have been applied.
    ///
    /// Values are escaped, and an address that you set must pass `allowedSchemes`.
    public var customizeTag: (@Sendable (_ tag: inout StartTag, _ environment: RenderEnvironment) -> Void)? {
        didSet { isCustomized = true }
    }
    /// How pictures are written.
    public var images: ImageOptions = ImageOptions()
    /// The finished output.
    public var output: OutputBuffer = OutputBuffer()

    /// The direction of the page that the output goes into, where that is known.
    package var pageDirection: TextDirection?
    /// Whether blocks get `dir`. The official flavour has none.
    var statesDirections: Bool = true
    /// Whether any of the three ways to change tags is set, which most renders test once for each element.
    private(set) var isCustomized: Bool = false
    var isInCodeBlock: Bool = false
    var rightToLeftWatch: RightToLeftWatch = RightToLeftWatch()
    /// Whether output has been handed on in the middle of a line.
    private var drainedLineIsOpen: Bool = false
    /// Where the last closing tag of a mark ended, so that a neighbour with the same mark can share it.
    private var lastMark: (tag: String, end: Int) = ("", -1)
    /// The attributes of that mark, where tags are customised.
    private var lastMarkAttributes: [Attribute] = []

    /// Creates the target.
    public init() {}

    /// Writes text, escaped, with `<br>` for each line break.
    public mutating func write(_ text: String) {
        text.withBytes { output.bytes.append(htmlText: $0, lineBreak: "<br>") }
    }

    /// Writes a node's value in the same way.
    public mutating func write(_ text: TextNode) {
        text.pooled.withBytes { output.bytes.append(htmlText: $0, lineBreak: "<br>") }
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
        rightToLeftWatch = RightToLeftWatch()
    }

    /// Exchanges the output for other bytes, in which no position that was remembered holds.
    package mutating func swapOutput(with bytes: inout ByteBuffer) {
        swap(&output.bytes, &bytes)
        rightToLeftWatch = RightToLeftWatch()
        lastMark.end = -1
    }

    /// Ends the current line, unless lines aren't broken.
    package mutating func endLine() {
        if breaksLines, lineIsOpen { output.bytes.append(literal: "\n") }
    }

    private var lineIsOpen: Bool { output.bytes.isEmpty ? drainedLineIsOpen : output.bytes.last != "\n" }

    @inline(__always)
    mutating func open(_ name: String, _ attributes: some Collection<Attribute>)
        -> HTMLElementKind
    {
        // Inlined, this folds to a few stores where the name is a literal.
        @inline(__always) func open(_ name: ByteView) -> HTMLElementKind {
            let kind = HTMLElementKind(name)
            if kind.isBlock, breaksLines, lineIsOpen { output.bytes.append(literal: "\n") }
            if attributes.isEmpty { output.bytes.append("<", name, ">") } else { write(name, attributes) }
            if kind == .container || kind == .emptyBlock, breaksLines { output.bytes.append(literal: "\n") }
            if kind == .block { rightToLeftWatch = RightToLeftWatch(from: output.bytes.count) }
            return kind
        }
        return name.withBytes(open)
    }

    private mutating func write(_ name: ByteView, _ attributes: some Collection<Attribute>) {
        output.bytes.append("<", name, "")
        for case (let name, let value?) in attributes {
            name.withBytes { output.bytes.append(" ", $0, "=\"") }
            value.withBytes { output.bytes.append(htmlAttribute: $0) }
            output.bytes.append(literal: "\"")
        }
        output.bytes.append(literal: ">")
    }

    @inline(__always)
    fileprivate mutating func close(_ name: String, _ kind: HTMLElementKind) {
        guard kind != .emptyBlock, kind != .emptyInline else { return }
        if kind == .container, breaksLines, lineIsOpen { output.bytes.append(literal: "\n") }
        @inline(__always) func close(_ name: ByteView) {
            if kind.isBlock, breaksLines {
                output.bytes.append("</", name, ">\n")
            } else {
                output.bytes.append("</", name, ">")
            }
        }
        name.withBytes(close)
    }

    fileprivate mutating func openMark(_ tag: String) {
        guard lastMark.end == output.bytes.count, lastMark.tag == tag else {
            return tag.withBytes { output.bytes.append("<", $0, ">") }
        }
        output.bytes.truncate(to: output.bytes.count - tag.utf8.count - 3)
        lastMark.end = -1
    }

    /// Neighbours share a tag only if they have the same attributes too.
    fileprivate mutating func openMark(_ tag: String, _ attributes: [Attribute]) {
        if lastMark.end == output.bytes.count, lastMark.tag == tag,
            attributes.elementsEqual(lastMarkAttributes, by: ==)
        {
            return openMark(tag)
        }
        tag.withBytes { write($0, attributes) }
    }

    fileprivate mutating func closeMark(_ tag: String, _ attributes: [Attribute]) {
        closeMark(tag)
        lastMarkAttributes = attributes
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
        _ content: (inout Self) throws -> Void = { _ in }
    ) {
        let kind = target.isCustomized ? openCustomized(name, Array(attributes)) : target.open(name, attributes)
        attempt(content)
        target.close(name, kind)
    }

    /// Writes an element in the same way, with attributes that are put together at run time.
    public mutating func element(
        _ name: String, attributes: [(key: String, value: String?)],
        _ content: (inout Self) throws -> Void = { _ in }
    ) {
        let kind = target.isCustomized ? openCustomized(name, Array(attributes)) : target.open(name, attributes)
        attempt(content)
        target.close(name, kind)
    }

    /// Writes an `a` with only its `href`. Links are common, and a list of attributes costs an allocation.
    @inline(__always)
    mutating func link(to address: String, _ content: (inout Self) -> Void) {
        guard !target.isCustomized else { return element("a", ["href": address], content) }
        let kind = target.open("a", CollectionOfOne((key: "href", value: address)))
        content(&self)
        target.close("a", kind)
    }

    /// Writes inline code that stays left to right among right-to-left words. Neighbours share the element.
    @inline(never)
    mutating func leftToRightElement(_ name: String, around marked: MarkedText) {
        let own: [HTMLTarget.Attribute] = [("dir", TextDirection.leftToRight.attribute)]
        let attributes = target.isCustomized ? customized(name, own) : own
        target.openMark(name, attributes)
        renderContent(of: marked)
        target.closeMark(name, attributes)
    }

    /// Writes an inline element around a marked text. A neighbour with the same element shares it.
    public mutating func element(_ name: String, around marked: MarkedText) {
        guard !target.isCustomized else {
            let attributes = customized(name, [])
            target.openMark(name, attributes)
            renderContent(of: marked)
            return target.closeMark(name, attributes)
        }
        target.openMark(name)
        renderContent(of: marked)
        target.closeMark(name)
    }
}
