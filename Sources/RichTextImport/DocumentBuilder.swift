import RichTextModel

/// Builds a document from the opening and closing of blocks, in Markdown or in HTML, and the text between.
struct DocumentBuilder {
    private struct Frame {
        /// The node without its children.
        var node: RichTextNode
        /// The tag that opened it, if HTML did.
        let tag: String?
        let line: Int
        var children: [RichTextNode] = []
    }

    private let importer: MarkdownImporter
    private var frames: [Frame] = [Frame(node: .unknown(UnknownNode(nodeType: "document")), tag: nil, line: 1)]
    /// The inline nodes since the last block began or ended.
    private var inlines: [RichTextNode] = []
    private var link: (uri: String, content: [RichTextNode])?
    private var warnings: [MarkdownImporter.Warning] = []

    var line: Int = 1
    /// The marks that are open, which may repeat.
    var marks: [Mark] = []
    /// A task's box, which waits for the item's first text.
    var heldText: String = ""

    init(importer: MarkdownImporter) { self.importer = importer }

    var isForDisplay: Bool { importer.isForDisplay }
    var isTooDeep: Bool {
        frames.count > min(importer.limits.markdownDepth * 2, importer.limits.nodeDepth - 6) + 2
    }
    /// Whether white space would be the first thing on a line, or follow other white space.
    var isAtSpace: Bool {
        guard case .text(let text)? = link?.content.last ?? inlines.last else { return inlines.isEmpty }
        return text.pooled.withBytes { $0.count == 0 || $0[$0.count - 1].isWhitespace }
    }

    mutating func warn(_ message: String) {
        let warning = MarkdownImporter.Warning(line: line, message: message)
        if warnings.last != warning { warnings.append(warning) }
    }

    /// Warns of something that matters only where the result is to be stored.
    mutating func warnOfLoss(_ message: String) {
        if !importer.isForDisplay { warn(message) }
    }

    // MARK: Inline content

    mutating func add(text: String, adding mark: Mark? = nil) {
        if !heldText.isEmpty { inlines.append(.text(exchange(&heldText, with: ""))) }
        guard !text.isEmpty else { return }
        let all = [Mark.bold, .italic, .underline, .strikethrough, .superscript, .subscript, .code].filter {
            $0 == mark || marks.contains($0)
        }
        func append(to nodes: inout [RichTextNode]) {
            guard case .text(var last)? = nodes.last, last.marks == all else {
                return nodes.append(.text(text, marks: all))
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

    mutating func beginLink(to uri: String) {
        endLink()
        add(text: "")
        link = (uri, [])
    }

    mutating func endLink() {
        if let (uri, content) = link.take() { inlines.append(.link(to: uri, content.isEmpty ? [""] : content)) }
    }

    mutating func add(image: MarkdownImporter.ImageReference, standsAlone: Bool) {
        let words = [image.description, image.title, image.url].first { !$0.isEmpty } ?? ""
        let target =
            importer.isForDisplay ? (standsAlone ? Self.displayedAsset(image) : nil) : importer.asset?(image)
        let mayBeBlock =
            link == nil && frames.allSatisfy { importer.isForDisplay || Conformance.mayHoldEmbeds($0.node) }
        if let target, mayBeBlock { return add(.embed(target)) }
        if target == nil || link != nil {
            let fallback = link == nil ? "a link" : "its description"
            warnOfLoss("rich text holds images only as assets, so \(image.url.prefix(80)) becomes \(fallback)")
        }
        guard link == nil else { return add(text: words) }
        if let target { return inlines.append(.link(to: target, [.text(words)])) }
        beginLink(to: image.url)
        add(text: words)
        endLink()
    }

    private static func displayedAsset(_ image: MarkdownImporter.ImageReference) -> ResourceLink? {
        let file: JSONValue = ["url": JSONValue(image.url), "contentType": "image/*"]
        let fields: JSONObject = [
            "title": JSONValue(image.title), "description": JSONValue(image.description), "file": file,
        ]
        return image.url.isEmpty
            ? nil : ResourceLink(Resource(.asset, id: image.url + " " + image.description, fields: fields))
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
        var block =
            Conformance.holdsText(frames[frames.count - 1].node)
            ? frames[frames.count - 1].node : .paragraph([])
        block.content = content
        frames[frames.count - 1].children.append(block)
    }

    // MARK: Blocks

    mutating func add(_ block: RichTextNode) {
        if !heldText.isEmpty { add(text: "") }
        endInlines()
        append(block)
    }

    /// A single line keeps its newline, which is what makes a paragraph of code a code block.
    mutating func add(code: String, language: String) {
        var lines = code.pieces(separatedBy: "\n")
        if lines.count > 2, lines.last == "" { lines.removeLast() }
        guard !code.isEmpty else { return }
        if !language.isEmpty {
            warnOfLoss(
                "rich text has no place for the language of a code block, so \"\(language)\" is left out")
        }
        let text = RichTextNode.text(
            lines.count == 1 ? code + "\n" : lines.joined(separator: "\n"), marks: [.code])
        let data: JSONObject = isForDisplay && !language.isEmpty ? ["language": JSONValue(language)] : [:]
        add(.paragraph(ParagraphNode([text], data: data)))
    }

    mutating func openList(isOrdered: Bool, start: Int, tag: String? = nil) {
        if start != 1 { warnOfLoss("rich text numbers every list from 1, and this one starts at \(start)") }
        let data: JSONObject = isForDisplay && start != 1 ? ["start": JSONValue(start)] : [:]
        open(.list(ListNode(isOrdered: isOrdered, [], data: data)), tag: tag)
    }

    mutating func open(_ node: RichTextNode, tag: String? = nil) {
        endInlines()
        frames.append(Frame(node: node, tag: tag, line: line))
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
        let current = exchange(&line, with: frame.line)
        defer { line = current }
        guard !Conformance.holdsText(frame.node) else {
            if frame.children.isEmpty, case .heading(let heading) = frame.node {
                frame.children = [.heading(level: heading.level, [""])]
            }
            for child in frame.children { append(child) }
            return
        }
        if case .table = frame.node {
            // A caption goes above its table.
            let caption = frame.children.prefix(while: Conformance.holdsText)
            for block in caption { append(block) }
            frame.children.removeFirst(caption.count)
        }
        frame.node.content = frame.children
        if let node = Conformance.completed(frame.node) { append(node) }
    }

    private mutating func append(_ block: RichTextNode) {
        let parent = frames[frames.count - 1].node
        guard !importer.isForDisplay, let change = Conformance.change(for: block, in: parent) else {
            return frames[frames.count - 1].children.append(block)
        }
        warn(change)
        frames[frames.count - 1].children += Conformance.paragraphs(of: block)
    }

    mutating func finish() -> MarkdownImporter.Conversion {
        closeAll()
        let blocks = frames[0].children.flatMap {
            $0.isPart ? Conformance.paragraphs(of: $0) : [$0]
        }
        return MarkdownImporter.Conversion(
            document: RichTextDocument(blocks.isEmpty ? [.paragraph([""])] : blocks),
            warnings: warnings.sorted { $0.line < $1.line })
    }
}
