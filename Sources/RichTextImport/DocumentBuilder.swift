import RichTextModel

/// Builds a document from the opening and closing of blocks, in Markdown or in HTML, and the text between.
struct DocumentBuilder {
    private struct Frame {
        /// The node without its children.
        var node: RichTextNode
        /// The tag that opened it, if HTML did.
        let tag: String?
        var children: [RichTextNode] = []
    }

    private let limits: Limits
    private var frames: [Frame] = [Frame(node: .unknown(UnknownNode(nodeType: "document")), tag: nil)]
    /// The inline nodes since the last block began or ended.
    private var inlines: [RichTextNode] = []
    private var link: HyperlinkNode?
    private var findings: [Finding] = []

    var line: Int = 1
    /// The marks that are open, which may repeat.
    var marks: [Mark] = []
    /// A task's box, which waits for the item's first text.
    var heldText: String = ""

    init(limits: Limits) { self.limits = limits }
    var isTooDeep: Bool {
        frames.count > min(limits.markdownDepth * 2, limits.nodeDepth - 6) + 2
    }
    /// Whether white space would be the first thing on a line, or follow other white space.
    var isAtSpace: Bool {
        guard case .text(let text)? = link?.content.last ?? inlines.last else { return inlines.isEmpty }
        return text.pooled.withBytes { $0.count == 0 || $0[$0.count - 1].isWhitespace }
    }

    mutating func warn(_ message: String) { report(Finding(.malformedMarkup, message)) }

    /// Notes markup that has no node. That matters only where the result is to be stored.
    mutating func note(_ message: String) { report(Finding(.markupSimplified, message, severity: .note)) }

    private mutating func report(_ finding: consuming Finding) {
        finding.place.line = line
        if findings.last != finding { findings.append(finding) }
    }

    private func withLine(_ data: consuming JSONObject) -> JSONObject {
        data[Annotation.line] = JSONValue(line)
        return data
    }

    /// Adds the line to the nodes that a finding can be about. On all, it would cost time and memory.
    private func withLine(_ node: consuming RichTextNode) -> RichTextNode {
        if !node.isPart, !(Structure.isParagraph(node) && node.data.isEmpty) { node.data = withLine(node.data) }
        return node
    }

    // MARK: Inline content

    mutating func add(text: String, adding mark: Mark? = nil, data: JSONObject = [:]) {
        if !heldText.isEmpty { inlines.append(.text(exchange(&heldText, with: ""))) }
        guard !text.isEmpty else { return }
        let all = [Mark.bold, .italic, .underline, .strikethrough, .superscript, .subscript, .code].filter {
            $0 == mark || marks.contains($0)
        }
        func append(to nodes: inout [RichTextNode]) {
            guard case .text(var last)? = nodes.last, last.marks == all, last.data.isEmpty, data.isEmpty else {
                return nodes.append(.text(TextNode(text, marks: all, data: data)))
            }
            nodes.removeLast()
            last.value += text
            nodes.append(.text(last))
        }
        guard var open = link.take() else { return append(to: &inlines) }
        append(to: &open.content)
        link = open
    }

    mutating func endMark(_ mark: Mark) {
        if let index = marks.lastIndex(of: mark) { marks.remove(at: index) }
    }

    mutating func beginLink(to uri: String, data: JSONObject = [:]) {
        endLink()
        add(text: "")
        link = HyperlinkNode(uri: uri, [], data: data.isEmpty ? data : withLine(data))
    }

    mutating func endLink() {
        guard var link = link.take() else { return }
        if link.content.isEmpty { link.content = [""] }
        inlines.append(.hyperlink(link))
    }

    /// A picture that stands alone is embedded. One in a sentence is a link to its file, or words in a link.
    mutating func add(picture: Resource, standsAlone: Bool) {
        let parts = PictureParts(picture.fields)
        let annotation: JSONObject = [Annotation.picture: JSONValue(picture.fields)]
        if link != nil {
            add(text: parts.words, data: withLine(annotation))
        } else if standsAlone, !parts.url.isEmpty {
            add(text: "")
            inlines.append(withLine(.embed(ResourceLink(picture))))
        } else {
            beginLink(to: parts.url, data: annotation)
            add(text: parts.words)
            endLink()
        }
    }

    /// Makes a block of the inline nodes so far: of the innermost frame's kind if that holds text.
    mutating func endInlines() {
        if link?.content.isEmpty == true, inlines.isEmpty { link = nil }
        endLink()
        var content = exchange(&inlines, with: [])
        if case .text(var last)? = content.last, !last.marks.contains(.code) {
            let spaces = last.value.utf8.reversed().prefix { $0 == " " }.count
            if spaces > 0 { last.value.unicodeScalars.removeLast(spaces) }
            content.replaceSubrange((content.count - 1)..., with: last.value.isEmpty ? [] : [.text(last)])
        }
        guard !content.isEmpty else { return }
        var block = frames[frames.count - 1].node.holdsText ? frames[frames.count - 1].node : .paragraph([])
        block.content = content
        let isPicture = content.count == 1 && content[0].target != nil && Structure.isParagraph(block)
        append(isPicture ? content[0] : block)
    }

    // MARK: Blocks

    mutating func add(_ block: RichTextNode) {
        if !heldText.isEmpty { add(text: "") }
        endInlines()
        append(withLine(block))
    }

    /// A single line keeps its newline, which is what makes a paragraph of code a code block.
    mutating func add(code: String, language: String) {
        var lines = code.pieces(separatedBy: "\n")
        if lines.count > 2, lines.last == "" { lines.removeLast() }
        guard !code.isEmpty else { return }
        let text = RichTextNode.text(
            lines.count == 1 ? code + "\n" : lines.joined(separator: "\n"), marks: [.code])
        let data: JSONObject = language.isEmpty ? [:] : [Annotation.language: JSONValue(language)]
        add(.paragraph(ParagraphNode([text], data: data)))
    }

    mutating func openList(isOrdered: Bool, start: Int, tag: String? = nil) {
        let data: JSONObject = start == 1 ? [:] : [Annotation.start: JSONValue(start)]
        open(.list(ListNode(isOrdered: isOrdered, [], data: data)), tag: tag)
    }

    mutating func open(_ node: RichTextNode, tag: String? = nil) {
        endInlines()
        frames.append(Frame(node: withLine(node), tag: tag))
    }

    /// Closes the innermost block of Markdown, and any HTML that was left open in it.
    mutating func close() {
        while frames.count > 2, frames[frames.count - 1].tag != nil { closeInnermost() }
        closeInnermost()
        marks = []
    }

    /// Closes the innermost of `tags` that is open inside both `boundaries` and the current block of Markdown.
    mutating func close(tags: [String], within boundaries: [String] = []) {
        let open = frames.reversed().prefix { $0.tag.map { !boundaries.contains($0) } ?? false }
        guard let distance = open.enumerated().first(where: { tags.contains($0.element.tag ?? "") })?.offset
        else { return }
        for _ in 0...distance { closeInnermost() }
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
        if !heldText.isEmpty { add(text: "") }
        endInlines()
        var frame = frames.removeLast()
        guard !frame.node.holdsText else {
            if frame.children.isEmpty, case .heading = frame.node {
                frame.node.content = [""]
                frame.children = [frame.node]
            }
            for child in frame.children { append(child) }
            return
        }
        if case .table = frame.node {
            // A caption goes above its table.
            let caption = frame.children.prefix(while: \.holdsText)
            for block in caption { append(block) }
            frame.children.removeFirst(caption.count)
        }
        frame.node.content = frame.children
        if let node = frame.node.completed { append(node) }
    }

    private mutating func append(_ block: RichTextNode) { frames[frames.count - 1].children.append(block) }

    mutating func finish() -> (document: RichTextDocument, findings: [Finding]) {
        closeAll()
        return (RichTextDocument(frames[0].children.asBlocks), findings)
    }
}
