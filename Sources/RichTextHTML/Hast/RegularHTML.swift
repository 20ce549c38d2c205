import RichTextModel

/// Reads HTML whose tags are its tree: common elements, properly nested, with quoted attributes.
///
/// It gives up at anything that a browser would mend or read in a special way.
struct RegularHTML {
    private enum Kind {
        case inline, link, emptyInline, emptyBlock
        /// A paragraph or a heading, which a block inside it would end.
        case line
        case container, list, item, table, rowGroup, row, cell

        init?(tag: ByteView) {
            switch tag {
            case "strong", "em", "code", "u", "s", "b", "i", "sup", "sub", "span", "bdi", "video", "audio":
                self = .inline
            case "a": self = .link
            case "br", "img": self = .emptyInline
            case "hr": self = .emptyBlock
            case "p", "h1", "h2", "h3", "h4", "h5", "h6", "pre": self = .line
            case "blockquote", "div", "figure", "figcaption", "aside", "section", "details", "summary":
                self = .container
            case "ul", "ol": self = .list
            case "li": self = .item
            case "table": self = .table
            case "thead", "tbody": self = .rowGroup
            case "tr": self = .row
            case "td", "th": self = .cell
            default: return nil
            }
        }

        var holdsOnlyTableParts: Bool { self == .table || self == .rowGroup || self == .row }

        func allows(_ child: Kind) -> Bool {
            switch child {
            case .rowGroup: self == .table
            case .row: self == .rowGroup
            case .cell: self == .row
            case .item: self == .list
            case .inline, .link, .emptyInline: !holdsOnlyTableParts
            default: !holdsOnlyTableParts && self != .inline && self != .link && self != .line
            }
        }
    }

    private let html: ByteView
    private let root: Kind
    private var position: Int = 0
    private var open: [(tag: Range<Int>, kind: Kind)] = []

    /// Returns false where the HTML is not regular. What has been written is of no use then.
    static func write(_ html: ByteView, inside parent: String, to writer: inout HastWriter) -> Bool {
        var reader = RegularHTML(html: html, root: parent.withBytes(Kind.init) ?? .container)
        guard html.find(from: 0, where: { $0 == "\r" || $0 == "\0" }) == html.count else { return false }
        while reader.position < html.count {
            guard reader.readNode(to: &writer) else { return false }
        }
        return reader.open.isEmpty
    }

    private var parent: Kind { open.last?.kind ?? root }

    private mutating func readNode(to writer: inout HastWriter) -> Bool {
        guard html[position] == "<" else { return readText(to: &writer) }
        if html[position + 1] == "/" { return readEndTag(to: &writer) }
        guard html.has("<!--", at: position) else { return readStartTag(to: &writer) }
        let start = position + "<!--".count
        let end = html.find(">", from: start)
        guard end - 2 > start, html.has("-->", at: end - 2) else { return false }
        writer.comment(html[start..<end - 2])
        position = end + 1
        return true
    }

    private mutating func readText(to writer: inout HastWriter) -> Bool {
        let text = html[position..<html.find("<", from: position)]
        position += text.count
        guard !parent.holdsOnlyTableParts || text.trimmedRange.isEmpty else { return false }
        guard text.contains("&") else {
            writer.text(text)
            return true
        }
        guard let decoded = Self.decoded(text) else { return false }
        decoded.withBytes { writer.text($0) }
        return true
    }

    private mutating func readEndTag(to writer: inout HastWriter) -> Bool {
        let end = html.find(">", from: position)
        guard let element = open.popLast(), end < html.count,
            html[position + 2..<end].hasSameBytes(as: html[element.tag])
        else { return false }
        writer.close()
        position = end + 1
        return true
    }

    private mutating func readStartTag(to writer: inout HastWriter) -> Bool {
        let tag = position + 1..<html.find(from: position) { $0 == " " || $0 == ">" || $0 == "/" }
        guard let kind = Kind(tag: html[tag]), parent.allows(kind), open.count < 100 else { return false }
        if kind == .link, open.contains(where: { $0.kind == .link }) { return false }
        position = tag.upperBound
        guard let attributes = readAttributes() else { return false }
        let isEmpty = kind == .emptyInline || kind == .emptyBlock
        while isEmpty, html[position] == " " || html[position] == "/" { position += 1 }
        // A browser drops a line break at the start of `<pre>`.
        guard html[position] == ">", !(html[tag].equals("pre") && html[position + 1] == "\n") else {
            return false
        }
        position += 1
        writer.open(html[tag], attributes: attributes)
        if isEmpty { writer.close() } else { open.append((tag, kind)) }
        return true
    }

    private mutating func readAttributes() -> [(name: String, value: String)]? {
        var attributes: [(name: String, value: String)] = []
        while html[position] == " ", html[position + 1].isLetter {
            let nameEnd = html.find(from: position + 1) { !($0.within("a", "z") || $0 == "-") }
            guard html.has("=\"", at: nameEnd) else { return nil }
            let name = html[position + 1..<nameEnd].string
            let valueEnd = html.find("\"", from: nameEnd + 2)
            guard let value = Self.decoded(html[nameEnd + 2..<valueEnd]) else { return nil }
            guard !attributes.contains(where: { $0.name == name }) else { return nil }
            attributes.append((name, value.string))
            position = valueEnd + 1
        }
        return attributes
    }

    /// Nil where there is an entity that we don't write ourselves.
    private static func decoded(_ text: ByteView) -> ByteBuffer? {
        var result = ByteBuffer()
        var start = 0
        while case let ampersand = text.find("&", from: start), ampersand < text.count {
            let end = min(text.find(";", from: ampersand) + 1, text.count)
            result.append(text[start..<ampersand])
            switch text[ampersand..<end] {
            case "&amp;": result.append(literal: "&")
            case "&lt;": result.append(literal: "<")
            case "&gt;": result.append(literal: ">")
            case "&quot;": result.append(literal: "\"")
            case "&#39;": result.append(literal: "'")
            case "&#123;": result.append(literal: "{")
            default: return nil
            }
            start = end
        }
        result.append(text[start..<text.count])
        return result
    }
}
