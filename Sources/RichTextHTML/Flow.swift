import RichTextModel

/// The blocks of one container, and the line of text that is being filled. White space is collapsed on the way in.
struct Flow {
    var blocks: [RichTextNode] = []
    private var inlines: [RichTextNode] = []
    private var heading: TextStyle.Heading?
    private var direction: StatedDirection?
    private var hasIsolates: Bool = false
    /// The number of the link that the last inline node is.
    private var lastLink: Int?
    /// White space and breaks, which count only once more text follows.
    private var pending: [(text: String, style: TextStyle)] = []
    private var endsInSpace: Bool = true

    var isAtStartOfBlock: Bool { inlines.isEmpty }

    var endsInBreak: Bool { pending.last?.text == "\n" }

    var endsInCode: Bool {
        if pending.isEmpty, case .text(let text)? = inlines.last { text.marks.contains(.code) } else { false }
    }

    mutating func add(text: String, _ style: TextStyle) {
        text.withBytes { bytes in
            var index = 0
            while index < bytes.count {
                // Single spaces between words need no work, so a run goes on over them.
                var end = index
                repeat {
                    end = bytes.find(from: end + (end > index ? 1 : 0)) { $0 == " " || $0.within("\t", "\r") }
                } while end > index && bytes[end] == " " && bytes[end + 1] > 0x20
                if end > index {
                    add(.text(TextNode(bytes[index..<end].validatedString(), marks: style.marks)), style)
                }
                guard end < bytes.count else { return }
                if bytes[end] == "\n", style.keepsNewlines {
                    addBreak(style)
                } else if style.keepsSpaces || !endsInSpace {
                    pending.append((style.keepsSpaces && bytes[end] == "\t" ? "\t" : " ", style))
                    endsInSpace = true
                }
                index = end + 1
            }
        }
    }

    /// Adds the start or the end of an isolate, which has no say in how white space is collapsed.
    mutating func add(isolateControl control: String, _ style: TextStyle) {
        let wasAtSpace = endsInSpace
        let spaces = control == StatedDirection.endOfIsolate ? exchange(&pending, with: []) : []
        guard control != StatedDirection.endOfIsolate || !inlines.isEmpty else { return }
        add(.text(control), style)
        pending = spaces
        endsInSpace = wasAtSpace
        hasIsolates = true
    }

    mutating func addBreak(_ style: TextStyle) {
        while pending.last?.text == " " { pending.removeLast() }
        if !inlines.isEmpty { pending.append(("\n", style)) } else { pending = [] }
        endsInSpace = true
    }

    /// Adds an inline node, inside the style's link. A text keeps its spaces, and gains the style's marks.
    mutating func add(_ node: RichTextNode, _ style: TextStyle) {
        if inlines.isEmpty {
            heading = style.heading
            direction = style.direction
        }
        // Badges side by side would fuse into one word where they are shown by their descriptions.
        if pending.isEmpty, node.target != nil, inlines.last?.endsInPicture ?? false {
            append(" ", link: lastLink == style.link?.number ? style.link : nil)
        }
        for (text, style) in exchange(&pending, with: []) {
            append(.text(text, marks: style.marks), link: style.link)
        }
        var node = node
        if case .text(var text) = node {
            text.marks = style.marks(adding: text.marks)
            if style.isSmall { text.isSmallPrint = true }
            node = .text(text)
            endsInSpace = text.pooled.withBytes { $0[$0.count - 1].isWhitespace }
        } else {
            endsInSpace = false
        }
        append(node, link: style.link)
    }

    private mutating func append(_ node: RichTextNode, link: TextStyle.Link?) {
        defer { lastLink = link?.number }
        guard let link else { return inlines.appendJoiningText(node) }
        guard link.number == lastLink, case .hyperlink(var open)? = inlines.last else {
            return inlines.append(.link(to: link.uri, [node]))
        }
        inlines.removeLast()
        open.content.appendJoiningText(node)
        inlines.append(.hyperlink(open))
    }

    /// Makes a block of the text so far. Editors write blank paragraphs for spacing, and those are dropped.
    mutating func endBlock() {
        var content = exchange(&inlines, with: [])
        if exchange(&hasIsolates, with: false) { content = content.withoutNeedlessIsolates }
        pending = []
        endsInSpace = true
        lastLink = nil
        func isBlank(_ node: RichTextNode) -> Bool {
            node.target == nil
                && (Structure.isText(node)
                    ? node.plainText.unicodeScalars.allSatisfy(\.properties.isWhitespace)
                    : node.content.allSatisfy(isBlank))
        }
        guard !content.allSatisfy(isBlank) else { return }
        if let heading {
            var node = HeadingNode(level: heading.level, content)
            node.ownID = heading.id
            blocks.append(RichTextNode.heading(node).starting(onLine: heading.line))
        } else if content.count == 1, case .embeddedInline(let picture) = content[0] {
            blocks.append(.embeddedBlock(picture))
        } else {
            blocks.append(.paragraph(content))
        }
        if let direction { blocks.append(direction.applied(to: blocks.removeLast())) }
    }

    mutating func add(block: RichTextNode) {
        endBlock()
        blocks.append(block)
    }

    /// Adds items to the list that the blocks end with, `level` lists deep. Word and Google Docs nest lists so.
    mutating func add(items: [RichTextNode], to list: ListNode, level: Int) {
        func add(to blocks: inout [RichTextNode], level: Int) {
            guard case .list(var last)? = blocks.last, level > 0 || last.isOrdered == list.isOrdered,
                let item = last.content.last
            else {
                return blocks.append(.list(ListNode(isOrdered: list.isOrdered, items, data: list.data)))
            }
            blocks.removeLast()
            if level == 0 {
                last.content += items
            } else {
                var content = item.content
                add(to: &content, level: level - 1)
                last.content[last.content.count - 1].content = content
            }
            blocks.append(.list(last))
        }
        endBlock()
        add(to: &blocks, level: min(level, 9))
    }
}

extension [RichTextNode] {
    var orEmptyParagraph: [RichTextNode] { isEmpty ? [.paragraph([""])] : self }
}
