import CCMark
import RichTextHTML
import RichTextModel

/// Walks cmark-gfm's tree, and hands what it finds to a `DocumentBuilder`.
struct Converter {
    private let source: MarkdownSource
    private let limits: Limits
    private var builder: DocumentBuilder
    private let closedTags: ClosedTags
    /// The lines before the section that is being passed.
    private var linesBefore: Int = 0
    /// The alternative text of the image that is being passed, and how many images are open.
    private var image: (description: String, depth: Int) = ("", 0)
    /// For cmark's number of each footnote, its number in the order of use.
    private var footnoteNumbers: [Int: Int] = [:]
    private var footnotes: [[RichTextNode]] = []
    /// Whether a bare address is being passed that has been added already.
    private var isInCutAddress: Bool = false
    /// How many addresses of one word have been cut off it so far.
    private var cutDepth: Int = 0
    /// The mark that the next tag ends.
    private var taggedMark: Mark?

    init(source: MarkdownSource, html: HTMLReader = HTMLReader(), limits: Limits) {
        self.source = source
        self.limits = limits
        builder = DocumentBuilder(html: html, limits: limits)
        closedTags = source.closedTags
    }

    mutating func convert(jobs: Int = 1) throws(ReadingError) -> (
        document: RichTextDocument, findings: [Finding]
    ) {
        let source = source
        try source.parse(limits: limits, jobs: jobs) { tree, linesBefore throws(ReadingError) in
            self.linesBefore = linesBefore
            try tree.consume { node, isEntering throws(ReadingError) in
                pass(node, isEntering: isEntering)
                if let error = builder.error { throw error }
                if builder.isTooDeep { throw .tooDeep(limits, line: builder.line) }
            }
        }
        if !footnotes.isEmpty {
            // Those that nothing refers to come last.
            func rank(_ index: Int) -> Int { footnoteNumbers[index + 1] ?? footnotes.count + index }
            let order = footnotes.indices.sorted { rank($0) < rank($1) }
            builder.closeAll()
            builder.add(.rule)
            let items = order.enumerated().map { index, key in
                var item = ListItemNode(footnotes[key])
                item.footnote = index + 1
                return RichTextNode.listItem(item)
            }
            builder.add(.list(ListNode(isOrdered: true, items)))
        }
        var (document, findings) = try builder.finish()
        if !source.extensions.headingIDs.isEmpty || closedTags.hasHeading {
            document.redirectLinksToHeadingIDs()
        }
        findings += source.extensions.findings
        return (document, findings)
    }

    private mutating func pass(_ node: CMarkTree.Node, isEntering: Bool) {
        if isInCutAddress {
            isInCutAddress = node.type != CMARK_NODE_LINK
        } else if image.depth > 0 || node.type == CMARK_NODE_IMAGE {
            passImage(node, isEntering: isEntering)
        } else if isEntering {
            enter(node)
        } else {
            leave(node)
        }
    }

    /// Links only the address where cmark has taken the rest of a sentence too. Returns false for any other link.
    private mutating func addCutAddress(of link: CMarkTree.Node) -> Bool {
        guard let text = link.firstChild, text.next == nil, text.literalBytes.contains("."),
            let (address, rest) = text.literal.splitAfterBareAddress, link.url.hasSuffix(text.literal)
        else { return false }
        let isWrittenOut = source.withLine(builder.line) { line in
            [">", "]("].contains { line.string.includes(text.literal + $0) }
        }
        guard !isWrittenOut else { return false }
        builder.beginLink(to: String(link.url.dropLast(text.literal.count)) + address)
        builder.add(text: address)
        builder.endLink()
        // The rest may have markup, and further addresses.
        cutDepth += 1
        defer { cutDepth -= 1 }
        if cutDepth < 20 {
            let tree = rest.withBytes { CMarkTree($0, sectionSize: $0.count) { _, _ in } }
            tree.consume { node, isEntering in if !node.isBlock { pass(node, isEntering: isEntering) } }
        } else {
            builder.add(text: rest)
        }
        return true
    }

    private mutating func enter(_ node: CMarkTree.Node) {
        // Only blocks know their line for sure. Within one, each break is counted.
        if node.isBlock, node.line > 0 { builder.line = node.line + linesBefore }
        switch node.type {
        case CMARK_NODE_TEXT: builder.add(text: node.literalBytes)
        case CMARK_NODE_SOFTBREAK, CMARK_NODE_LINEBREAK:
            if node.type == CMARK_NODE_SOFTBREAK { builder.addSoftBreak() } else { builder.add(text: "\n") }
            builder.line += 1
        case CMARK_NODE_CODE: builder.add(text: node.literalBytes, adding: .code)
        case CMARK_NODE_EMPH: builder.beginMark(.italic)
        case CMARK_NODE_STRONG: builder.beginMark(.bold)
        case CMARK_NODE_LINK:
            isInCutAddress = addCutAddress(of: node)
            guard !isInCutAddress else { return }
            builder.beginLink(to: node.url, title: node.title)
        case CMARK_NODE_FOOTNOTE_REFERENCE:
            let key = Int(node.literal) ?? 0
            footnoteNumbers[key] = footnoteNumbers[key] ?? footnoteNumbers.count + 1
            builder.add(
                text: String(footnoteNumbers[key] ?? 0), adding: .superscript,
                data: [Annotation.footnote: JSONValue(footnoteNumbers[key] ?? 0)])
        case CMARK_NODE_HTML_INLINE: passTag(node)
        case CMARK_NODE_HTML_BLOCK where node.literal.trimmed == Extensions.marker: passMarker()
        case CMARK_NODE_HTML_BLOCK: builder.add(markup: node.literal, isBlock: true)
        case CMARK_NODE_CODE_BLOCK:
            let maths = source.extensions.maths[builder.line] ?? ("", "")
            let code = (maths.first.isEmpty ? "" : maths.first + "\n") + node.literal + maths.last
            let info = FenceInfo(node.fenceInfo)
            for caption in RichTextNode.caption(info.title) { builder.add(caption) }
            builder.add(code: code, language: info.language)
        case CMARK_NODE_THEMATIC_BREAK: builder.add(.rule)
        case CMARK_NODE_PARAGRAPH: builder.open(.paragraph([]))
        case CMARK_NODE_HEADING:
            var heading = HeadingNode(level: node.headingLevel, [])
            heading.ownID = source.extensions.headingIDs[builder.line]
            builder.open(.heading(heading))
        case CMARK_NODE_BLOCK_QUOTE:
            // Of several quotes that start on one line, the innermost is meant.
            let isInnermost = node.firstChild?.type != CMARK_NODE_BLOCK_QUOTE
            builder.open((isInnermost ? source.extensions.quotes[builder.line] : nil) ?? .blockquote([]))
        case CMARK_NODE_LIST:
            builder.openList(isOrdered: node.isOrdered, start: node.isOrdered ? node.listStart : 1)
        case CMARK_NODE_FOOTNOTE_DEFINITION:
            // cmark has moved the definitions to the end, where a fenced container may still be open.
            builder.closeAll()
            builder.open(.listItem(ListItemNode([])))
        case CMARK_NODE_ITEM:
            var item = ListItemNode([])
            if node.typeName.equals("tasklist") { item.isChecked = node.isChecked }
            builder.open(.listItem(item))
        default: enterExtension(node)
        }
    }

    /// Markdown has tags for three marks. Around a word or two, they are taken here, which spares parsing the block as HTML.
    private mutating func passTag(_ node: CMarkTree.Node) {
        if let mark = taggedMark.take() { return builder.endMark(mark) }
        let pair: (mark: Mark, closer: StaticString)? =
            switch node.literalBytes {
            case "<u>": (.underline, "</u>")
            case "<sub>": (.subscript, "</sub>")
            case "<sup>": (.superscript, "</sup>")
            default: nil
            }
        // A longer text may be raised or lowered only to make it small, which the reader of HTML tells.
        guard let (mark, closer) = pair, let text = node.next, text.type == CMARK_NODE_TEXT,
            mark == .underline || text.literalBytes.count < TextNode.shortestSmallPrint,
            text.next?.type == CMARK_NODE_HTML_INLINE, text.next?.literalBytes.equals(closer) ?? false
        else { return add(tag: node.literal) }
        builder.beginMark(mark)
        taggedMark = mark
    }

    private mutating func add(tag: String) {
        if closedTags.isWord(tag) { builder.add(text: tag) } else { builder.add(markup: tag, isBlock: false) }
    }

    private mutating func passMarker() {
        switch source.extensions.markers[builder.line] {
        case .open(let container): builder.open(container, isFenced: true)
        case .close: builder.closeFenced()
        case .blocks(let blocks): for block in blocks { builder.add(block) }
        case nil: break
        }
    }

    private mutating func enterExtension(_ node: CMarkTree.Node) {
        switch node.typeName {
        case "strikethrough": builder.beginMark(.strikethrough)
        case "table":
            var table = TableNode([])
            table.alignments = node.alignments
            builder.open(.table(table))
        case "table_header", "table_row": builder.open(.tableRow(TableRowNode([])))
        case "table_cell":
            builder.open(
                .tableCell(TableCellNode(isHeader: node.parent?.typeName.equals("table_header") ?? false, [])))
        default: break
        }
    }

    private mutating func leave(_ node: CMarkTree.Node) {
        switch node.type {
        case CMARK_NODE_DOCUMENT, CMARK_NODE_FOOTNOTE_REFERENCE: break
        case CMARK_NODE_EMPH: builder.endMark(.italic)
        case CMARK_NODE_STRONG: builder.endMark(.bold)
        case CMARK_NODE_LINK: builder.endLink()
        case CMARK_NODE_FOOTNOTE_DEFINITION: footnotes.append(builder.takeInnermost())
        case _ where node.typeName.equals("strikethrough"): builder.endMark(.strikethrough)
        default:
            if node.typeName.equals("table_row") { keepExtraCells(of: node) }
            builder.close()
        }
    }

    /// GFM drops the cells that a row has too many of.
    private mutating func keepExtraCells(of row: CMarkTree.Node) {
        let extra = source.extraCells(inLine: row.line + linesBefore, after: row.parent?.columnCount ?? .max)
        guard !extra.isEmpty else { return }
        builder.warn("the row has more cells than the header, so the rest is added to its last cell")
        builder.appendToLastChild(.paragraph([.text(extra.joined(separator: " | "))]))
    }

    private mutating func passImage(_ node: CMarkTree.Node, isEntering: Bool) {
        guard node.type == CMARK_NODE_IMAGE else {
            if isEntering {
                image.description +=
                    node.type == CMARK_NODE_SOFTBREAK || node.type == CMARK_NODE_LINEBREAK ? " " : node.literal
            }
            return
        }
        image.depth += isEntering ? 1 : -1
        guard image.depth == 0 else { return }
        let description = exchange(&image.description, with: "")
        builder.add(
            picture: .picture(url: node.url, description: description, title: node.title))
    }
}
