import RichTextModel

/// Passes the HTML in Markdown on to its reader. Without one, the elements that rich text has are converted here,
/// and of the others the text is kept.
struct EmbeddedHTML {
    private static let marks: [String: Mark] = [
        "b": .bold, "strong": .bold, "i": .italic, "em": .italic, "u": .underline, "ins": .underline,
        "code": .code, "kbd": .code, "samp": .code, "tt": .code, "sup": .superscript, "sub": .subscript,
        "s": .strikethrough, "del": .strikethrough, "strike": .strikethrough,
    ]
    private static let otherBlocks: Set<String> = [
        "div", "section", "article", "aside", "header", "footer", "nav", "main", "figure", "figcaption",
        "details", "summary", "center", "dl", "dt", "dd", "caption", "address", "form", "fieldset", "html",
        "head", "body", "title",
    ]
    private static let otherInlines: Set<String> = [
        "span", "font", "small", "big", "mark", "abbr", "cite", "q", "time", "var", "dfn", "label", "picture",
        "wbr", "button", "ruby", "rt", "rp", "col", "colgroup",
    ]

    /// The elements that are often written without a closing tag.
    private static let mayStayOpen: Set<String> = [
        "br", "hr", "img", "wbr", "col", "p", "li", "tr", "td", "th", "dt", "dd",
    ]

    /// The elements that have a closing tag anywhere in the Markdown.
    private let closedTags: Set<String>
    private var entities: [String: String] = [:]

    init(closedTags: Set<String>) { self.closedTags = closedTags }

    var mayHoldHeadings: Bool { (1...6).contains { closedTags.contains("h\($0)") } }

    mutating func read(_ html: String, isBlock: Bool, into builder: inout DocumentBuilder) {
        if builder.hasHTMLReader {
            let tag = isBlock ? nil : html.withBytes { HTMLTag(in: $0, at: 0) }
            let isText = tag.map { !$0.isComment && isWord($0) && !html.hasSuffix("/>") } ?? false
            if isText { builder.add(text: html) } else { builder.add(markup: html, isBlock: isBlock) }
            return
        }
        html.withBytes { bytes in
            var index = 0
            var textStart = 0
            while case let start = bytes.find("<", from: index), start < bytes.count, !builder.isTooDeep {
                index = start + 1
                guard let tag = HTMLTag(in: bytes, at: start) else { continue }
                add(text: bytes[textStart..<start], to: &builder)
                index = tag.end
                if isBlock, !tag.isClosing, ["pre", "script", "style", "textarea"].contains(tag.name) {
                    index = readCode(in: bytes, after: tag, from: start, into: &builder)
                } else if tag.isComment {
                    builder.note("rich text can't hold an HTML comment, so it is left out")
                } else if !apply(tag, isBlock: isBlock, to: &builder) {
                    builder.note("rich text can't hold the HTML <\(tag.name)>, so it is kept as text")
                    builder.add(text: bytes[start..<index].string)
                }
                builder.line += bytes[start..<index].buffer.count { $0 == "\n" }
                textStart = index
            }
            add(text: bytes[textStart..<bytes.count], to: &builder)
        }
        guard isBlock else { return }
        builder.endInlines()
        builder.marks = []
    }

    /// A tag in a sentence that nothing closes is a word, as in "set <label> to any text".
    private func isWord(_ tag: HTMLTag) -> Bool {
        !closedTags.contains(tag.name) && !Self.mayStayOpen.contains(tag.name)
            && !(["source", "input", "a"].contains(tag.name) && !tag.attributes.isEmpty)
    }

    /// Returns false for a tag that is to stay as it was written, such as `<T>` or `<iframe>`.
    private mutating func apply(_ tag: HTMLTag, isBlock: Bool, to builder: inout DocumentBuilder) -> Bool {
        func attribute(_ name: String) -> String { (tag.attributes[name] ?? "").withBytes { decoded($0) } }
        guard isBlock || !isWord(tag) else { return false }
        if let mark = Self.marks[tag.name] {
            if tag.isClosing {
                builder.endMark(mark)
            } else if builder.marks.count < 100 {
                builder.beginMark(mark)
            }
            return true
        }
        switch tag.name {
        case "br": builder.add(text: "\n")
        case "hr": builder.add(.rule)
        case "a":
            if tag.isClosing {
                builder.endLink()
            } else if tag.attributes["href"] != nil {
                builder.beginLink(to: attribute("href"))
            }
        case "img":
            builder.add(
                picture: .picture(
                    url: attribute("src"), description: attribute("alt"), title: attribute("title")))
        case "thead", "tbody", "tfoot": break
        case "p", "ul", "ol", "li", "blockquote", "table", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6":
            if tag.isClosing { builder.close(tags: [tag.name]) } else { open(tag, in: &builder) }
        case let name where Self.otherBlocks.contains(name) || Self.otherInlines.contains(name):
            if Self.otherBlocks.contains(name) { builder.endInlines() }
            if !tag.isClosing {
                builder.note("rich text can't hold the HTML <\(name)>, so only its text is kept")
            }
        default: return false
        }
        return true
    }

    /// Opens a block, after closing those whose end tags HTML lets be left out.
    private func open(_ tag: HTMLTag, in builder: inout DocumentBuilder) {
        builder.close(tags: ["p"], within: ["li", "td", "th", "blockquote"])
        switch tag.name {
        case "p": builder.open(.paragraph([]), tag: tag.name)
        case "blockquote": builder.open(.blockquote([]), tag: tag.name)
        case "table": builder.open(.table(TableNode([])), tag: tag.name)
        case "ul", "ol":
            builder.openList(
                isOrdered: tag.name == "ol", start: tag.attributes["start"].flatMap { Int($0) } ?? 1,
                tag: tag.name)
        case "li":
            builder.close(tags: ["li"], within: ["ul", "ol"])
            builder.open(.listItem(ListItemNode([])), tag: tag.name)
        case "tr":
            builder.close(tags: ["tr"], within: ["table"])
            builder.open(.tableRow(TableRowNode([])), tag: tag.name)
        case "td", "th":
            builder.close(tags: ["td", "th"], within: ["table"])
            var cell = TableCellNode(isHeader: tag.name == "th", [])
            cell.columnSpan = tag.attributes["colspan"].flatMap { Int($0) } ?? 1
            cell.rowSpan = tag.attributes["rowspan"].flatMap { Int($0) } ?? 1
            builder.open(.tableCell(cell), tag: tag.name)
        default: builder.open(.heading(level: Int(tag.name.dropFirst()) ?? 1, []), tag: tag.name)
        }
    }

    /// Makes a code block of what is in `<pre>`, or of a whole script or style. Returns the index after it.
    private mutating func readCode(
        in bytes: ByteView, after tag: HTMLTag, from start: Int, into builder: inout DocumentBuilder
    ) -> Int {
        var text = ""
        var index = tag.end
        var end = bytes.count
        var textStart = index
        while case let next = bytes.find("<", from: index), next < bytes.count {
            index = next + 1
            guard let inner = HTMLTag(in: bytes, at: next) else { continue }
            text += decoded(bytes[textStart..<next])
            index = inner.end
            textStart = inner.end
            if inner.isClosing, inner.name == tag.name {
                end = inner.end
                break
            }
        }
        if tag.name != "pre" {
            builder.note("rich text can't hold the HTML <\(tag.name)>, so it is kept as code")
        }
        builder.add(
            code: tag.name == "pre" ? text + decoded(bytes[textStart..<end]) : bytes[start..<end].string,
            language: "")
        return end
    }

    /// Adds text with its white space collapsed, as a browser shows it.
    private mutating func add(text: ByteView, to builder: inout DocumentBuilder) {
        var collapsed = ByteBuffer()
        for byte in text.buffer {
            if !byte.isWhitespace {
                collapsed.append(byte)
            } else if collapsed.isEmpty ? !builder.isAtSpace : collapsed.last != " " {
                collapsed.append(0x20)
            }
            if byte == "\n" { builder.line += 1 }
        }
        if !collapsed.isEmpty { builder.add(text: collapsed.withBytes { decoded($0) }) }
    }

    private mutating func decoded(_ text: ByteView) -> String {
        var result = ""
        var index = 0
        while case let start = text.find("&", from: index), start < text.count {
            var end = text[start + 1] == "#" ? start + 2 : start + 1
            while text[end].isAlphanumeric { end += 1 }
            result += text[index..<start].string
            index = text[end] == ";" ? end + 1 : start + 1
            let entity = text[start..<index].string
            if entities[entity] == nil { entities[entity] = CMarkTree.decode(entity: entity) }
            result += entities[entity] ?? entity
        }
        return result + text[index..<text.count].string
    }
}
