import RichTextHTML
import RichTextModel

/// Builds a document from the opening and closing of Markdown's blocks, and the text and HTML between.
struct DocumentBuilder {
    private struct Frame {
        /// The node without its children.
        var node: RichTextNode
        /// Whether a line such as `:::note` opened it. cmark doesn't know such containers, and won't close them.
        var isFenced: Bool = false
        var children: [RichTextNode] = []
    }

    private let html: HTMLReader
    private let limits: Limits
    private var frames: [Frame] = [Frame(node: .unknown(UnknownNode(nodeType: "document")))]
    /// The inline nodes since the last block began or ended.
    private var inlines: [RichTextNode] = []
    private var link: HyperlinkNode?
    private var pool: TextPool = TextPool()
    private var findings: [Finding] = []

    var line: Int = 1
    /// The marks that are open, which may repeat.
    private var marks: [Mark] = []
    /// Why the reader of HTML refused.
    private(set) var error: ReadingError?
    /// Whether a line has ended since the last text.
    private var hasSoftBreak: Bool = false

    init(html: HTMLReader, limits: Limits) {
        self.html = html
        self.limits = limits
    }

    var isTooDeep: Bool {
        frames.count > min(limits.markdownDepth * 2, limits.nodeDepth - 6) + 2
    }
    mutating func warn(_ message: String) {
        let finding = Finding(.malformedMarkup, message, at: Finding.Place(line: line))
        if findings.last != finding { findings.append(finding) }
    }

    /// Adds the line to the nodes that a finding can be about. On all, it would cost time and memory.
    private func withLine(_ node: consuming RichTextNode) -> RichTextNode {
        if !node.isPart, !(Structure.isParagraph(node) && node.data.isEmpty) { node.line = line }
        return node
    }

    // MARK: Inline content

    mutating func add(text: String, adding mark: Mark? = nil, data: JSONObject = [:]) {
        text.withBytes { add(text: $0, adding: mark, data: data) }
    }

    mutating func add(text: ByteView, adding mark: Mark? = nil, data: JSONObject = [:]) {
        guard text.count > 0 else { return }
        let all =
            marks.count + (mark == nil ? 0 : 1) <= 1
            ? mark.map { [$0] } ?? marks : Self.markOrder.filter { $0 == mark || marks.contains($0) }
        var node = pool.node(text, marks: all)
        node.data = data
        add(inline: .text(node))
    }

    private static let markOrder: [Mark] = [
        .bold, .italic, .underline, .strikethrough, .superscript, .subscript, .code,
    ]

    mutating func addSoftBreak() {
        endSoftBreak(before: nil)
        hasSoftBreak = true
    }

    /// Keeps HTML for its reader, which sees it once the block or the container around it has ended.
    mutating func add(markup: String, isBlock: Bool) {
        let node = RichTextNode.markup(markup, line: line)
        guard isBlock else { return add(inline: node) }
        endInlines()
        append(node)
    }

    private mutating func add(inline node: RichTextNode) {
        endSoftBreak(before: node)
        if link == nil { inlines.appendJoiningText(node) } else { link?.content.appendJoiningText(node) }
    }

    /// The end of a line is a space, but not after a break or between two Chinese or Japanese characters.
    private mutating func endSoftBreak(before node: RichTextNode?) {
        guard exchange(&hasSoftBreak, with: false) else { return }
        let previous = link?.content.last ?? inlines.last
        guard previous?.markup == nil else { return add(inline: .markup("\n", line: line - 1)) }
        let last = previous?.plainText.unicodeScalars.last
        let next = node?.plainText.unicodeScalars.first
        if last != "\n", !(last?.needsNoSpace == true && next?.needsNoSpace == true) { add(text: " ") }
    }

    mutating func beginMark(_ mark: Mark) {
        // The space belongs before the mark, unless there turns out to be none.
        if hasSoftBreak,
            (link?.content.last ?? inlines.last)?.plainText.unicodeScalars.last?.needsNoSpace != true
        {
            endSoftBreak(before: nil)
        }
        marks.append(mark)
    }

    mutating func endMark(_ mark: Mark) {
        endSoftBreak(before: nil)
        if let index = marks.lastIndex(of: mark) { marks.remove(at: index) }
    }

    mutating func beginLink(to uri: String, title: String = "") {
        endLink()
        endSoftBreak(before: nil)
        link = HyperlinkNode(uri: uri, [])
        guard !title.isEmpty else { return }
        link?.title = title
        link?.data[Annotation.line] = JSONValue(line)
    }

    mutating func endLink() {
        guard link != nil else { return }
        endSoftBreak(before: nil)
        guard var link = link.take() else { return }
        if link.content.isEmpty { link.content = [""] }
        inlines.append(.hyperlink(link))
    }

    mutating func add(picture: Resource) {
        guard picture.pictureParts?.url.isEmpty == false else {
            return add(text: picture.pictureParts?.words ?? "")
        }
        // Badges side by side would fuse into one word where they are shown by their descriptions.
        if !hasSoftBreak, let last = link?.content.last ?? inlines.last, last.endsInPicture {
            if link?.content.isEmpty == false { link?.content.append(" ") } else { inlines.append(" ") }
        }
        add(inline: withLine(.inlineEmbed(ResourceLink(picture))))
    }

    /// Makes a block of the inline nodes so far: of the innermost frame's kind if that holds text.
    mutating func endInlines() {
        hasSoftBreak = false
        if link?.content.isEmpty == true, inlines.isEmpty { link = nil }
        endLink()
        var content = exchange(&inlines, with: [])
        if case .text(var last)? = content.last,
            last.pooled.withBytes({ $0.count == 0 || $0[$0.count - 1] == " " }), !last.marks.contains(.code)
        {
            let spaces = last.value.utf8.reversed().prefix { $0 == " " }.count
            if spaces > 0 { last.value.unicodeScalars.removeLast(spaces) }
            content.replaceSubrange((content.count - 1)..., with: last.value.isEmpty ? [] : [.text(last)])
        }
        guard !content.isEmpty else { return }
        var block = frames[frames.count - 1].node.holdsText ? frames[frames.count - 1].node : .paragraph([])
        block.content = content
        if content.contains(where: {
            $0.markup != nil || !Structure.isText($0) && $0.content.contains { $0.markup != nil }
        }) {
            for part in readHTML(in: content) { append(block.holding(part)) }
        } else if content.count == 1, case .embeddedInline(let picture) = content[0],
            Structure.isParagraph(block)
        {
            append(.embeddedBlock(picture))
        } else {
            append(block)
        }
    }

    private mutating func readHTML(in nodes: [RichTextNode]) -> [RichTextNode] {
        do {
            let result = try html.read(nodes.flatMap(\.pieces), limits: limits)
            findings += result.findings
            return result.blocks
        } catch {
            self.error = error
            return []
        }
    }

    private mutating func readingHTML(in blocks: [RichTextNode]) -> [RichTextNode] {
        blocks.every { $0.markup == nil } ? blocks : readHTML(in: blocks)
    }

    // MARK: Blocks

    mutating func add(_ block: RichTextNode) {

        endInlines()
        append(withLine(block))
    }

    mutating func add(code: String, language: String) {
        if !code.isEmpty { add(.code(code, language: language)) }
    }

    mutating func openList(isOrdered: Bool, start: Int) {
        open(.list(ListNode(isOrdered: isOrdered, start: start)))
    }

    mutating func open(_ node: RichTextNode, isFenced: Bool = false) {
        endInlines()
        frames.append(Frame(node: withLine(node), isFenced: isFenced, children: node.content))
    }

    /// Closes cmark's innermost block, and any fenced container that was left open in it.
    mutating func close() {
        while frames.count > 2, frames[frames.count - 1].isFenced { closeInnermost() }
        closeInnermost()
        marks = []
    }

    mutating func closeFenced() {
        if frames[frames.count - 1].isFenced { closeInnermost() }
    }

    mutating func closeAll() {
        while frames.count > 1 { closeInnermost() }
        endInlines()
    }

    /// Closes the innermost block, and returns its children in place of adding it.
    mutating func takeInnermost() -> [RichTextNode] {
        close()
        return frames[frames.count - 1].children.popLast()?.content ?? []
    }

    mutating func appendToLastChild(_ block: RichTextNode) {
        guard let index = frames[frames.count - 1].children.indices.last else { return }
        frames[frames.count - 1].children[index].content.append(block)
    }

    private mutating func closeInnermost() {

        endInlines()
        var frame = frames.removeLast()
        frame.children = readingHTML(in: frame.children)
        guard !frame.node.holdsText else {
            if frame.children.isEmpty, case .heading = frame.node {
                frame.node.content = [""]
                frame.children = [frame.node]
            }
            for child in frame.children { append(child) }
            return
        }
        frame.node.content = frame.children
        if let node = frame.node.completed { append(node) }
    }

    private mutating func append(_ block: RichTextNode) { frames[frames.count - 1].children.append(block) }

    mutating func finish() throws(ReadingError) -> (document: RichTextDocument, findings: [Finding]) {
        closeAll()
        let blocks = readingHTML(in: frames[0].children)
        if let error { throw error }
        return (RichTextDocument(blocks.asBlocks), findings)
    }
}
