import RichTextModel

// What the conventions of a tool have made of an element.

extension HTMLConverter {
    @inline(never)
    mutating func visit(_ element: Element, as role: ElementRole, _ outer: TextStyle) throws(ReadingError) {
        var style = outer
        switch role {
        case .furniture(let name): leaveOut(element, named: name)
        case .unreadable(let reason):
            discardNodes(in: element)
            warnOfLoss(reason, at: element)
        case .container: try visitAsBlock(element, style)
        case .heading(let level):
            style.heading = heading(level: level, of: element)
            try visitAsBlock(element, style)
        case .item(let level, let isOrdered, let isChecked, let start):
            let content = try blocks(of: element, style)
            let item =
                isChecked.map { RichTextNode.task(isChecked: $0, content) }
                ?? .listItem(ListItemNode(content.orEmptyParagraph))
            flow.add(items: [item], to: ListNode(isOrdered: isOrdered, start: start), level: level)
        case .code(let code, let language, let title):
            addTitleOfCode(title, for: element)
            if !code.trimmed.isEmpty { add(.code(code, language: language), for: element) }
        case .maths(let tex, isBlock: true): add(.code(tex.trimmed, language: "math"), for: element)
        case .maths(let tex, isBlock: false): flow.add(.text("$\(tex.collapsed)$", marks: [.code]), style)
        case .callout(let kind, let title, let content):
            add(.callout(kind, label: title, try blocks(of: content, style)), for: element)
        case .disclosure(let title, let content):
            add(.disclosure(title: [.text(title)], isOpen: false, try blocks(of: content, style)), for: element)
        case .link(let address, let words, let content):
            style.link = address.flatMap { link(to: $0, from: element) } ?? style.link
            if let content { try visitChildren(of: content, style) } else { flow.add(text: words, style) }
        case .picture(let url, let description, let caption):
            let picture = ResourceLink(.picture(url: url, description: description))
            flow.add(RichTextNode.inlineEmbed(picture).starting(onLine: line(of: element)), style)
            style.set(.italic)
            if let caption { try visitAsBlock(caption, style) }
        case .text(let text): flow.add(text: text, style)
        }
    }

    mutating func addTitleOfCode(_ title: String?, for element: Element) {
        guard title != "" else { return }
        for caption in RichTextNode.caption(title) { add(caption, for: element) }
    }

    mutating func leaveOut(_ element: Element, named name: String?) {
        discardNodes(in: element)
        if let name { note("rich text has no use for \(name), so that is left out", at: element) }
    }

    private mutating func visitAsBlock(_ element: Element, _ style: TextStyle) throws(ReadingError) {
        flow.endBlock()
        try visitChildren(of: element, style)
        flow.endBlock()
    }
}
