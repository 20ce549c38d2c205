import RichTextModel

extension RenderContext<MarkdownTarget> {
    /// Writes a node as the HTML that `renderer` makes of it, in such a way that Markdown reads nothing in it as its own.
    package mutating func write(_ node: SlotNode, asHTMLWith renderer: RichTextRenderer<HTMLTarget>) {
        let html = html(with: renderer) { $0.sendToSlot(node) }.trimmed
        guard !html.isEmpty else { return }
        guard !node.slot.isInline, !environment.isInTable else {
            return target.write(raw: Self.withinLine(html))
        }
        // A blank line would end the block, and only some elements can start one.
        var lines: [String] = []
        var isInPre = false
        for line in html.lines {
            if isInPre {
                lines[lines.count - 1] += "&#10;" + line
            } else if !line.trimmed.isEmpty {
                lines.append(line)
            }
            isInPre = (isInPre || line.contains("<pre")) && !line.contains("</pre>")
        }
        target.write(rawBlock: "<div class=\"rt-html\">\n" + lines.joined(separator: "\n") + "\n</div>")
    }

    /// What `body` writes, in the form that it needs where the render is now: in a cell, a heading or elsewhere.
    package mutating func captureInPlace(isInline: Bool, _ body: (inout Self) -> Void) -> String {
        guard let table = target.tables.last else {
            let isInHeading = target.isInHeading
            return capture {
                $0.fragment = isInline || isInHeading ? .inline : .blocks
            } _: {
                $0.target.isInHeading = isInHeading
                body(&$0)
                $0.target.isInHeading = false
            }
        }
        return captureAsCell(isHTML: table.isHTML, body)
    }

    /// What `body` writes, as the one line that a cell of a table can hold.
    package mutating func captureAsCell(isHTML: Bool = false, _ body: (inout Self) -> Void) -> String {
        let outer = environment
        defer { environment = outer }
        environment.isInTable = true
        return capture {
            $0.tables = [MarkdownTable(isHTML: isHTML)]
        } _: {
            body(&$0)
            $0.target.endParagraph()
            let cell = $0.target.tables.removeLast().cell
            $0.target.output.bytes.append(cell)
        }
    }

    /// Writes markup that stands for a node, with the spaces that capturing its content has dropped.
    package mutating func write(markup: String, inPlaceOf node: SlotNode?) {
        if let node, node.slot.isInline {
            let words = node.resource == nil ? words(of: node) : ""
            if words.first?.isWhitespace ?? false { write(" ") }
            target.write(raw: markup.lines.joined(separator: " "))
            if words.last?.isWhitespace ?? false, !words.trimmed.isEmpty { write(" ") }
        } else if node?.slot == .paragraph, !markup.hasNewline, !target.isOnOneLine {
            block(.paragraph) { $0.target.write(raw: markup) }
        } else if !markup.isEmpty {
            target.write(rawBlock: markup)
        }
    }

    /// Between inline tags, Markdown's signs keep their meaning, so they become entities.
    private static func withinLine(_ html: String) -> String {
        var result = ByteBuffer()
        var isInTag = false
        for byte in html.utf8 {
            if byte == "<" || byte == ">" { isInTag = byte == "<" }
            if byte.isNewline {
                result.append(literal: " ")
            } else if byte == "|" || (!isInTag && "\\`*_[]~:@".utf8.contains(byte)) {
                result.append("&#\(byte);")
            } else {
                result.append(byte)
            }
        }
        return result.string
    }
}

extension RenderContext {
    /// Renders a node that has been entered already, in another render.
    fileprivate mutating func sendToSlot(_ node: SlotNode) {
        switch node.subject {
        case .node(.heading(let heading)): slots.with { $0.headingRenderer.run(heading, in: &self) }
        case .node(.hyperlink(let link)): slots.with { $0.hyperlinkRenderer.run(link, in: &self) }
        case .node(.text(let text)): slots.with { $0.textRenderer.run(text, in: &self) }
        case .node(let node): render(node)
        case .document(let document): slots.with { $0.documentRenderer.run(document, in: &self) }
        case .marked(let marked): slots.with { $0.markRenderer.run(marked, in: &self) }
        case .image(let view): render(view: view)
        case .code(let view): render(view: view)
        case .media(let view): render(view: view)
        case .card(let view): render(view: view)
        case .disclosure(let view): render(view: view)
        case .embed(let embed, _) where node.slot == .inlineEntry: render(.embeddedInline(embed))
        case .embed(let embed, _):
            environment.embeds.removeLast()
            render(.embeddedBlock(embed))
        }
    }
}
