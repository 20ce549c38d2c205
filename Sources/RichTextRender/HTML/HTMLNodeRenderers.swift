import RichTextModel

extension HTMLTarget {
    /// Sets the slots for HTML.
    public static func installRenderers(in renderer: inout RichTextRenderer<HTMLTarget>) {
        renderer.paragraphRenderer = Paragraph()
        renderer.headingRenderer = Heading()
        renderer.listRenderer = List()
        renderer.listItemRenderer = ListItem()
        renderer.blockquoteRenderer = Blockquote()
        renderer.horizontalRuleRenderer = Rule()
        renderer.tableRenderer = Table()
        renderer.tableRowRenderer = TableRow()
        renderer.tableCellRenderer = TableCell()
        renderer.hyperlinkRenderer = Hyperlink()
        renderer.textRenderer = Words()
        renderer.markRenderer = Marked()
        let inlineEmbed = EmbeddedInlineRenderer<HTMLTarget> { image, context in
            context.element(
                "img",
                [
                    "src": image.url, "alt": image.description, "title": image.caption,
                    "width": image.width.map(String.init),
                    "height": image.height.map(String.init),
                ])
        }
        renderer.embeddedInlineRenderer = IsolatedInlineRenderer(wrapped: inlineEmbed)
        installViewRenderers(in: &renderer)
    }

    typealias Context = RenderContext<HTMLTarget>

    private struct Paragraph: NodeRenderer {
        func render(_ paragraph: ParagraphNode, in context: inout Context) {
            let isOnly = context.environment.isOnlyParagraph
            if let direction = context.directionToState(context.direction(of: paragraph.content)) {
                // A span keeps an item's text beside its marker, which stays on the side of its list.
                return context.element(isOnly ? "span" : "p", stating: direction) {
                    $0.render(paragraph.content)
                }
            }
            if isOnly { return context.render(paragraph.content) }
            context.element("p") { $0.render(paragraph.content) }
        }
    }

    private struct Heading: NodeRenderer {
        func render(_ heading: HeadingNode, in context: inout Context) {
            let anchor = context.environment.headingAnchor
            context.block(
                "h" + String(heading.level), ["id": anchor], direction: context.direction(of: heading.content)
            ) {
                if let id = $0.claimOwnID(of: heading) { $0.element("span", ["id": id]) { _ in } }
                $0.render(heading.content)
            }
        }
    }

    private struct List: NodeRenderer {
        func render(_ list: ListNode, in context: inout Context) {
            let direction = context.direction(of: list.content)
            guard list.isOrdered, !list.data.isEmpty, let place = context.environment.list else {
                return context.block(list.isOrdered ? "ol" : "ul", direction: direction) {
                    $0.render(list.content)
                }
            }
            let start = place.start == 1 ? nil : String(place.start)
            context.block(
                "ol", ["start": start, "type": place.numbering?.rawValue], direction: direction
            ) { $0.render(list.content) }
        }
    }

    private struct ListItem: NodeRenderer {
        func render(_ item: ListItemNode, in context: inout Context) {
            if item.data.isEmpty {
                context.element("li") { $0.render(item.content) }
            } else {
                renderAnnotated(item, in: &context)
            }
        }

        @inline(never)
        private func renderAnnotated(_ item: ListItemNode, in context: inout Context) {
            if let number = item.footnote {
                var content = item.content
                let back: [RichTextNode] = [" ", .link(to: "#fnref-\(number)", ["↩"])]
                if let last = content.indices.last, Structure.isParagraph(content[last]) {
                    content[last].content += back
                }
                return context.element("li", ["id": "fn-\(number)"]) { $0.render(content) }
            }
            // The text has a box, which stands in for the bullet also on a page without our stylesheet.
            let isTask = item.task != nil
            context.element(
                "li", ["class": isTask ? "rt-task" : nil, "style": isTask ? "list-style: none" : nil]
            ) { $0.render(item.content) }
        }
    }

    private struct Blockquote: NodeRenderer {
        func render(_ quote: BlockquoteNode, in context: inout Context) {
            let classes = quote.callout.map { "rt-callout rt-" + $0 }
            context.block("blockquote", ["class": classes], direction: context.direction(of: quote.content)) {
                $0.render(quote.content)
            }
        }
    }

    private struct Rule: NodeRenderer {
        func render(_: HorizontalRuleNode, in context: inout Context) { context.element("hr") }
    }

    private struct Table: NodeRenderer {
        func render(_ table: TableNode, in context: inout Context) {
            let table = table.data.isEmpty ? table : table.withAlignedCells
            let split = table.headerRowCount
            context.block("table", direction: context.direction(of: table.content)) { context in
                if split > 0 { context.element("thead") { $0.render(table.content[..<split]) } }
                if split < table.content.count {
                    context.element("tbody") { $0.render(table.content[split...]) }
                }
            }
        }
    }

    private struct TableRow: NodeRenderer {
        func render(_ row: TableRowNode, in context: inout Context) {
            context.element("tr") { $0.render(row.content) }
        }
    }

    private struct TableCell: NodeRenderer {
        func render(_ cell: TableCellNode, in context: inout Context) {
            func span(_ count: Int) -> String? { count > 1 ? String(count) : nil }
            let name = cell.isHeader ? "th" : "td"
            let direction = context.direction(of: cell.content)
            if cell.data.isEmpty {
                return context.block(name, direction: direction) { $0.render(cell.content) }
            }
            let style = cell.alignment == .leading ? nil : "text-align: \(cell.alignment.rawValue)"
            context.block(
                name, ["colspan": span(cell.columnSpan), "rowspan": span(cell.rowSpan), "style": style],
                direction: direction
            ) {
                $0.render(cell.content)
            }
        }
    }

    private struct Hyperlink: NodeRenderer {
        func render(_ link: HyperlinkNode, in context: inout Context) {
            guard let address = context.address(link.uri) else { return context.render(link.content) }
            let target = context.target.externalLinkTarget
            let rel = context.target.externalLinkRel
            guard target != nil || rel != nil, address.isWebAddress else {
                return context.link(to: address) { $0.render(link.content) }
            }
            context.element("a", ["href": address, "target": target, "rel": rel]) { $0.render(link.content) }
        }
    }

    private struct Words: NodeRenderer {
        func render(_ text: TextNode, in context: inout Context) { context.write(text) }
    }

    /// The footnotes that have been referred to, since only the first reference can have the id.
    private enum Footnotes: RenderStateKey {
        static let defaultValue: Set<Int> = []
    }

    private struct Marked: NodeRenderer {
        /// Whether code could otherwise take part in right-to-left text.
        @inline(never)
        private static func needsDirection(_ code: TextNode, in context: inout Context) -> Bool {
            guard context.target.statesDirections else { return false }
            return context.isAmongRightToLeftText() || code.pooled.withBytes { $0.hasRightToLeftText }
        }
        func render(_ marked: MarkedText, in context: inout Context) {
            let mark = marked.mark
            guard let tag = mark.htmlTag else { return NeutralMark().render(marked, in: &context) }
            if case .code = mark, Self.needsDirection(marked.text, in: &context) {
                return context.leftToRightElement(tag, around: marked)
            }
            guard !marked.text.data.isEmpty, mark == .superscript, !context.environment.isInLink,
                let number = marked.text.footnote
            else { return context.element(tag, around: marked) }
            let isFirst = context.state[Footnotes.self].insert(number).inserted
            context.element(tag) {
                $0.element("a", ["href": "#fn-\(number)", "id": isFirst ? "fnref-\(number)" : nil]) {
                    $0.renderContent(of: marked)
                }
            }
        }
    }
}

extension Mark {
    var htmlTag: String? {
        switch self {
        case .bold: "strong"
        case .italic: "em"
        case .underline: "u"
        case .code: "code"
        case .strikethrough: "s"
        case .superscript: "sup"
        case .subscript: "sub"
        case .custom: nil
        }
    }
}
