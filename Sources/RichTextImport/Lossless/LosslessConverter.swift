import CCMark
import RichTextModel

/// Walks cmark-gfm's tree of lossless Markdown. Unlike `Converter`, it changes nothing to make it fit or read well.
struct LosslessConverter {
    private static let marksByTag: [String: Mark] = [
        "b": .bold, "strong": .bold, "i": .italic, "em": .italic, "u": .underline, "code": .code,
        "sup": .superscript, "sub": .subscript, "s": .strikethrough, "del": .strikethrough,
    ]

    private let source: MarkdownSource
    private let limits: Limits
    /// The open nodes, each with the children that it has so far and its line. Inline links are among them.
    private var frames: [(node: RichTextNode, children: [RichTextNode], line: Int)] = [
        (.unknown(UnknownNode(nodeType: "document")), [], 1)
    ]
    private var marks: [Mark] = []
    private var data: JSONObject = JSONObject()
    private var line: Int = 1
    private var image: (description: String, depth: Int) = ("", 0)
    /// Whether the current paragraph has an embed that is marked as inline.
    private var isMarkedInline: Bool = false
    private(set) var findings: [Finding] = []
    private(set) var hasPictures: Bool = false

    init(source: MarkdownSource, limits: Limits) {
        self.source = source
        self.limits = limits
    }

    mutating func convert() throws(ReadingError) -> RichTextDocument {
        let source = source
        try source.parse(isPlain: true, limits: limits) { tree, linesBefore throws(ReadingError) in
            try tree.consume { node, isEntering throws(ReadingError) in
                if image.depth > 0 || node.type == CMARK_NODE_IMAGE {
                    return passImage(node, isEntering: isEntering)
                }
                if isEntering, node.isBlock, node.line > 0 { line = node.line + linesBefore }
                if isEntering { enter(node) } else { leave(node) }
                if frames.count > limits.nodeDepth - 4 { throw .tooDeep(limits, line: line) }
            }
        }
        return RichTextDocument(frames[0].children, data: data)
    }

    private mutating func report(_ message: String, _ severity: Finding.Severity = .error, line: Int? = nil) {
        findings.append(
            Finding(.malformedMarkup, message, severity: severity, at: Finding.Place(line: line ?? self.line)))
    }

    private mutating func enter(_ node: CMarkTree.Node) {
        switch node.type {
        case CMARK_NODE_TEXT:
            let text = node.literalBytes
            // The writer has an entity for the parenthesis where such words are meant as text.
            if text.contains("](entry:") || text.contains("](asset:"),
                !source.withLine(line, { $0.contains("]&#40;") })
            {
                report("a link to an entry or an asset is broken; write it as [words](entry:ID)")
            }
            add(text: text.string)
        case CMARK_NODE_SOFTBREAK, CMARK_NODE_LINEBREAK:
            add(text: node.type == CMARK_NODE_SOFTBREAK ? " " : "\n")
            line += 1
        case CMARK_NODE_CODE: add(text: node.literal, adding: [.code])
        case CMARK_NODE_EMPH: marks.append(.italic)
        case CMARK_NODE_STRONG: marks.append(.bold)
        case CMARK_NODE_LINK: open(target(of: node).map { .link(to: $0, []) } ?? .link(to: node.url, []))
        case CMARK_NODE_HTML_INLINE: readInlineTag(node.literal)
        case CMARK_NODE_HTML_BLOCK: node.literal.withBytes { readBlockTags($0) }
        case CMARK_NODE_CODE_BLOCK: readFence(node)
        case CMARK_NODE_THEMATIC_BREAK: add(block: .rule, line: line)
        case CMARK_NODE_PARAGRAPH: open(.paragraph([]))
        case CMARK_NODE_HEADING: open(.heading(level: node.headingLevel, []))
        case CMARK_NODE_BLOCK_QUOTE: open(.blockquote([]))
        case CMARK_NODE_LIST: open(.list(ordered: node.isOrdered, items: []))
        case CMARK_NODE_ITEM: open(.listItem(ListItemNode([])))
        case CMARK_NODE_DOCUMENT: break
        default:
            switch node.typeName {
            case "strikethrough": marks.append(.strikethrough)
            case "table": open(.table(TableNode([])))
            case "table_cell":
                open(
                    .tableCell(
                        TableCellNode(isHeader: node.parent?.typeName.equals("table_header") == true, [])))
                open(.paragraph([]))
            default: open(.tableRow(TableRowNode([])))
            }
        }
    }

    private mutating func leave(_ node: CMarkTree.Node) {
        switch node.type {
        case CMARK_NODE_EMPH: end(.italic)
        case CMARK_NODE_STRONG: end(.bold)
        case CMARK_NODE_LINK: close()
        case _ where node.typeName.equals("strikethrough"): end(.strikethrough)
        default:
            while tableTags.last.map({ $0 >= frames.count - 1 }) == true {
                report("a <table> is not closed", line: frames[frames.count - 1].line)
                closeTag()
            }
            guard node.type != CMARK_NODE_DOCUMENT else { return }
            if node.typeName.equals("table_row"), let columns = node.parent?.columnCount,
                source.extraCells(inLine: line, after: columns) != []
            {
                report("the row has more cells than the header; write a | in a cell as \\|")
            }
            if node.typeName.equals("table_cell") { close() }
            close()
        }
    }

    // MARK: Building

    private mutating func open(_ node: RichTextNode) { frames.append((node, [], line)) }

    private mutating func close() {
        var (node, children, start) = frames.removeLast()
        switch node {
        case .hyperlink, .resourceHyperlink:
            node.content = children.isEmpty ? [""] : children
            if !children.every(Structure.isText) { report("rich text can't hold an embed in a link") }
            return frames[frames.count - 1].children.append(node)
        case .paragraph, .heading:
            let isInline =
                exchange(&isMarkedInline, with: false) || !Structure.isParagraph(node)
                || tableTags.last != frames.count - 1
                    && frames[frames.count - 1].node.nodeType.hasSuffix("-cell")
            marks = []
            if children.count == 1, case .embeddedInline(let embed) = children[0], !isInline {
                return add(block: .embeddedBlock(embed), line: start)
            }
            if children.contains(where: { $0.nodeType == "embedded-asset-inline" && $0.target?.resolved == nil }
            ) {
                report("an asset can be embedded only in a paragraph of its own", line: start)
            }
            if children.isEmpty { children = [""] }
        case .listItem, .blockquote, .tableCell: if children.isEmpty { children = [.paragraph([""])] }
        case .table:
            // Pipes need a header row, so a table without one is written with an empty one.
            let isEmptyHeader =
                children.first?.content.every {
                    $0.nodeType == "table-header-cell" && $0.content == [.paragraph([""])]
                } == true
            if isEmptyHeader, children.count > 1, tableTags.last != frames.count { children.removeFirst() }
            fallthrough
        default: if children.isEmpty { report("a \(node.nodeType) is empty", line: start) }
        }
        node.content = children
        add(block: node, line: start)
    }

    private mutating func add(block: RichTextNode, line: Int) {
        let parent = frames[frames.count - 1].node.nodeType
        if !block.isAllowed(in: parent), block.target?.resolved == nil {
            report("rich text can't hold \(block.nodeType) in \(parent)", line: line)
        }
        frames[frames.count - 1].children.append(block)
    }

    private mutating func add(text: String, adding own: [Mark] = []) {
        frames[frames.count - 1].children.appendJoiningText(.text(text, marks: (marks + own).uniqued()))
    }

    private mutating func end(_ mark: Mark) {
        if let index = marks.lastIndex(of: mark) { marks.remove(at: index) }
    }

    // MARK: Links and embeds

    private mutating func target(of node: CMarkTree.Node) -> ResourceLink? {
        let address = node.url
        let title = node.title
        if !["", "address", "inline"].contains(title) {
            report("rich text has no link titles, so \"\(title)\" is left out", .warning)
        }
        guard title != "address" else { return nil }
        let link = ResourceLink(address: address)
        if link == nil, ResourceLink.hasScheme(address) {
            report(
                "\"\(address.prefix(80))\" has no valid id, which is 1 to 64 letters, digits, dots, hyphens and underscores"
            )
        } else if link == nil, case let scheme = address.pieces(separatedBy: ":"), scheme.count == 2,
            scheme[0].count > 3, let meant = ["entry", "asset"].nearest(to: scheme[0].lowercased())
        {
            report(
                "\"\(address.prefix(80))\" is kept as an address; did you mean \(meant):\(scheme[1])?", .warning
            )
        }
        return link
    }

    private mutating func passImage(_ node: CMarkTree.Node, isEntering: Bool) {
        guard node.type == CMARK_NODE_IMAGE else {
            if isEntering { image.description += node.literal }
            return
        }
        image.depth += isEntering ? 1 : -1
        guard image.depth == 0 else { return }
        let description = exchange(&image.description, with: "")
        let link = target(of: node)
        if node.title == "inline" { isMarkedInline = true }
        if link == nil { hasPictures = true }
        let picture = RichTextNode.inlineEmbed(ResourceLink(.picture(url: node.url, description: description)))
            .starting(onLine: line)
        frames[frames.count - 1].children.append(link.map { .inlineEmbed($0) } ?? picture)
    }

    // MARK: What Markdown lacks

    /// The indices of the frames that tags of a table opened.
    private var tableTags: [Int] = []

    private mutating func closeTag() {
        close()
        tableTags.removeLast()
    }

    private mutating func readInlineTag(_ html: String) {
        guard let tag = html.withBytes({ HTMLTag(in: $0, at: 0) }), !tag.isComment else { return }
        if let mark = Self.marksByTag[tag.name]
            ?? tag.attributes["data-mark"].map({ Mark(name: $0.percentDecoded) })
        {
            if tag.isClosing { end(mark) } else { marks.append(mark) }
        } else if tag.name == "span", tag.isClosing,
            let index = marks.lastIndex(where: { if case .custom = $0 { true } else { false } })
        {
            marks.remove(at: index)
        } else if tag.name == "br" {
            add(text: "\n")
        } else {
            report("rich text can't hold the HTML <\(tag.name)>, so it is kept as text", .warning)
            add(text: html)
        }
    }

    private mutating func readBlockTags(_ html: ByteView) {
        var index = 0
        while case let start = html.find(from: index, where: { !($0 == " " || $0.within("\t", "\r")) }),
            start < html.count, frames.count < limits.nodeDepth
        {
            line += html[index..<start].buffer.count { $0 == "\n" }
            guard html[start] == "<", let tag = HTMLTag(in: html, at: start) else {
                return report("text in a table's HTML needs blank lines around it")
            }
            index = tag.end
            var cell = TableCellNode(isHeader: tag.name == "th", [])
            for key in ["colspan", "rowspan"] {
                cell.data[key] = tag.attributes[key].flatMap { Int($0) }.map { JSONValue($0) }
            }
            let nodes: [String: RichTextNode] = [
                "table": .table(TableNode([])), "tr": .tableRow(TableRowNode([])), "td": .tableCell(cell),
                "th": .tableCell(cell),
            ]
            if let node = nodes[tag.name], !tag.isClosing {
                tableTags.append(frames.count)
                open(node)
            } else if let node = nodes[tag.name] {
                guard tableTags.last == frames.count - 1,
                    frames[frames.count - 1].node.nodeType == node.nodeType
                else { return report("</\(tag.name)> closes nothing") }
                closeTag()
            } else if tag.name == "br" {
                add(block: .paragraph([""]), line: line)
            } else if !tag.isComment {
                return report("rich text can't hold the HTML <\(tag.name)>")
            }
        }
    }

    private mutating func readFence(_ node: CMarkTree.Node) {
        guard node.fenceInfo == "richtext" else {
            if !node.fenceInfo.isEmpty {
                report(
                    "rich text has no place for the language of a code block, so \"\(node.fenceInfo)\" is left out",
                    .warning)
            }
            return add(
                block: node.literal.isEmpty ? .paragraph([""]) : .code(node.literal, language: nil), line: line)
        }
        do {
            guard let object = try JSONValue(json: node.literal, limits: limits).object,
                object["nodeType"] != nil
            else { return report("the JSON is no node") }
            // It is taken as it is, since the document may have broken the schema before.
            if object["nodeType"] == "document" {
                data = object["data"]?.object ?? [:]
            } else {
                frames[frames.count - 1].children.append(RichTextNode(object))
            }
        } catch {
            report(error.message, line: line + (error.line ?? 1))
        }
    }
}
