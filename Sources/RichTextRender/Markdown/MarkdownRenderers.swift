import RichTextModel

extension MarkdownTarget {
    /// Sets the slots for Markdown.
    public static func installRenderers(in renderer: inout RichTextRenderer<MarkdownTarget>) {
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
        renderer.codeRenderer = Code()
        renderer.imageRenderer = Picture()
        renderer.rawRenderer = Raw()
        renderer.embeddedInlineRenderer = EmbeddedInlineRenderer { image, context in
            context.target.write(
                raw: Picture.markup(
                    for: image, at: image.url,
                    asHTML: context.target.tables.last?.isHTML == true
                        || context.environment.isInTable && image.description.contains("|")))
        }
    }

    private typealias Context = RenderContext<MarkdownTarget>

    private struct Paragraph: NodeRenderer {
        func render(_ paragraph: ParagraphNode, in context: inout Context) {
            context.block(.paragraph) { $0.render(paragraph.content) }
        }
    }

    private struct Heading: NodeRenderer {
        func render(_ heading: HeadingNode, in context: inout Context) {
            context.block(.heading(level: heading.level)) { $0.render(heading.content) }
        }
    }

    private struct List: NodeRenderer {
        func render(_ list: ListNode, in context: inout Context) {
            if !list.content.isEmpty { context.block(.list) { $0.render(list.content) } }
        }
    }

    private struct ListItem: NodeRenderer {
        func render(_ item: ListItemNode, in context: inout Context) {
            guard let task = item.task, !context.environment.isInTable else {
                return context.block(.listItem) { $0.render(item.content) }
            }
            context.block(.listItem) { context in
                context.block(.paragraph) { context in
                    context.target.write(raw: task.isChecked ? "[x] " : "[ ] ")
                    context.render(task.content[0].content)
                }
                context.render(task.content.dropFirst())
            }
        }
    }

    private struct Blockquote: NodeRenderer {
        func render(_ quote: BlockquoteNode, in context: inout Context) {
            guard let kind = quote.callout, !context.environment.isInTable else {
                return context.block(.quote) { $0.render(quote.content) }
            }
            let label = quote.content[0].plainText
            guard quote.hasColons else {
                return context.block(.quote) { context in
                    context.target.write(rawBlock: "[!\(kind.uppercased())]")
                    context.target.blocks.keepNextTight()
                    // GitHub's alerts have no titles, so one that says more than the kind is their first paragraph.
                    context.render(quote.content.dropFirst(label.lowercased() == kind ? 1 : 0))
                }
            }
            context.target.write(
                rawBlock: ":::" + kind + (label.lowercased() == kind ? "" : " " + MarkdownTarget.escape(label)))
            context.render(quote.content.dropFirst())
            context.target.write(rawBlock: ":::")
        }
    }

    private struct Rule: NodeRenderer {
        func render(_: HorizontalRuleNode, in context: inout Context) {
            // Dashes after the dash of an item would turn the whole line into a rule.
            let rule = context.environment.list == nil ? "---" : "___"
            context.target.write(rawBlock: context.environment.isInTable ? "<hr />" : rule)
        }
    }

    private struct Table: NodeRenderer {
        func render(_ table: TableNode, in context: inout Context) {
            let hasSpans = table.content.contains { row in
                row.content.contains {
                    if case .tableCell(let cell) = $0 { cell.columnSpan > 1 || cell.rowSpan > 1 } else { false }
                }
            }
            context.block(.table(asHTML: hasSpans)) { context in
                context.target.tables[context.target.tables.count - 1].alignments = table.alignments
                context.render(table.content)
            }
        }
    }

    private struct TableRow: NodeRenderer {
        func render(_ row: TableRowNode, in context: inout Context) {
            context.block(.tableRow) { $0.render(row.content) }
        }
    }

    private struct TableCell: NodeRenderer {
        func render(_ cell: TableCellNode, in context: inout Context) {
            context.block(.tableCell(like: cell)) { $0.render(cell.content) }
        }
    }

    private struct Hyperlink: NodeRenderer {
        func render(_ link: HyperlinkNode, in context: inout Context) {
            context.link(to: link.uri) { $0.render(link.content) }
        }
    }

    private struct Words: NodeRenderer {
        func render(_ text: TextNode, in context: inout Context) { context.write(text) }
    }

    private struct Marked: NodeRenderer {
        func render(_ marked: MarkedText, in context: inout Context) {
            if case .custom = marked.mark { return NeutralMark().render(marked, in: &context) }
            if marked.text.isCode, marked.text.pooled.withBytes(MarkdownEscaping.hasTemplateSyntax) {
                if context.target.isForGenerator { return writeInert(marked.text, in: &context) }
                context.warn(.templateInCode, MarkdownEscaping.templateWarning)
            }
            context.marked(marked.mark) { $0.renderContent(of: marked) }
        }

        private func writeInert(_ text: TextNode, in context: inout Context) {
            let outer = context.target.inline.style
            for mark in text.marks where mark != .code {
                context.target.inline.style.formUnion(InlineStyle(mark))
            }
            let lines = text.value.lines.map {
                MarkdownEscaping.inertCode(ControlCharacters.neutralized($0), isBlock: false)
            }
            context.target.write(raw: lines.joined(separator: "<br />"))
            context.target.inline.style = outer
        }
    }

    private struct Code: NodeRenderer {
        func render(_ view: CodeView, in context: inout Context) {
            if context.environment.isInTable || context.target.isInHeading {
                return context.renderAsWritten(ParagraphNode([.text(view.code, marks: [.code])]))
            }
            var code = ByteBuffer()
            view.code.withBytes { code.appendNeutralized($0) }
            if view.code.withBytes(MarkdownEscaping.hasTemplateSyntax) {
                guard !context.target.isForGenerator else {
                    let html = MarkdownEscaping.inertCode(
                        code.string, isBlock: true, language: view.language?.lowercased())
                    return context.target.write(rawBlock: html)
                }
                context.warn(.templateInCode, MarkdownEscaping.templateWarning)
            }
            let fence = String(
                repeating: "`", count: max(3, code.withBytes(MarkdownEscaping.longestBacktickRun) + 1))
            context.target.write(
                rawBlock: "\(fence)\(view.language?.lowercased() ?? "")\n\(code.string)\n\(fence)")
        }
    }

    private struct Picture: NodeRenderer {
        static func markup(for image: ImageView, at source: String, asHTML: Bool) -> String {
            let description = ControlCharacters.neutralized(image.description)
            guard asHTML else {
                return
                    "![\(MarkdownEscaping.imageDescription(description))](\(MarkdownEscaping.destination(source)))"
            }
            let alternative = HTMLTarget.escape(description).pieces(separatedBy: "|").joined(
                separator: "&#124;")
            return "<img src=\"\(HTMLTarget.escape(source))\" alt=\"\(alternative)\" />"
        }
        func render(_ image: ImageView, in context: inout Context) {
            guard let source = context.address(image.url) else {
                return context.render(view: TextView(image.label, role: .placeholder))
            }
            context.target.write(
                rawBlock: Self.markup(for: image, at: source, asHTML: context.environment.isInTable))
            if let caption = image.caption { context.render(view: TextView(caption, role: .caption)) }
        }
    }

    private struct Raw: NodeRenderer {
        func render(_ view: RawView, in context: inout Context) {
            if let markdown = view.markdown {
                context.target.write(rawBlock: markdown)
            } else {
                context.render(view: view.fallback)
            }
        }
    }
}
