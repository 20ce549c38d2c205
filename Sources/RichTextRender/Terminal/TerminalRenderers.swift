import RichTextModel

extension TerminalTarget {
    /// Sets the slots for the terminal.
    public static func installRenderers(in renderer: inout RichTextRenderer<TerminalTarget>) {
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
        renderer.embeddedBlockRenderer = EmbeddedBlockRenderer(isForTeam: true)
        renderer.embeddedInlineRenderer = InlineEmbed()
        installViewRenderers(in: &renderer)
    }

    typealias Context = RenderContext<TerminalTarget>

    private struct Paragraph: NodeRenderer {
        func render(_ paragraph: ParagraphNode, in context: inout Context) {
            context.box(.paragraph) { $0.render(paragraph.content) }
        }
    }

    private struct Heading: NodeRenderer {
        func render(_ heading: HeadingNode, in context: inout Context) {
            context.styled(context.target.theme.styles.heading(heading.level)) {
                $0.box(.heading(level: heading.level)) { $0.render(heading.content) }
            }
        }
    }

    private struct List: NodeRenderer {
        func render(_ list: ListNode, in context: inout Context) {
            context.box(.list(isNested: context.environment.list?.depth ?? 0 > 0)) { $0.render(list.content) }
        }
    }

    private struct ListItem: NodeRenderer {
        func render(_ item: ListItemNode, in context: inout Context) {
            if let task = item.task, context.environment.list?.isOrdered != true {
                let boxes = context.target.theme.glyphs.usesScriptCharacters ? ["☐", "☑"] : ["[ ]", "[x]"]
                return context.box(.item(marker: boxes[task.isChecked ? 1 : 0])) { $0.render(task.content) }
            }
            let marker = context.environment.list.map { context.target.theme.marker(for: $0) } ?? "-"
            context.box(.item(marker: marker)) { $0.render(item.content) }
        }
    }

    private struct Blockquote: NodeRenderer {
        func render(_ quote: BlockquoteNode, in context: inout Context) {
            guard let kind = quote.callout else {
                return context.styled(context.target.theme.styles.quote) {
                    $0.box(.quote) { $0.render(quote.content) }
                }
            }
            let colors: [String: TerminalColor] = [
                "tip": .green, "important": .magenta, "warning": .yellow, "caution": .red, "danger": .red,
            ]
            let style = context.target.theme.styles.cardTitle.applying(
                TerminalStyle(foreground: colors[kind] ?? .blue))
            context.box(.card) { context in
                context.styled(style) { $0.box(.label) { $0.write(quote.content[0].plainText) } }
                context.render(quote.content.dropFirst())
            }
        }
    }

    private struct Rule: NodeRenderer {
        func render(_: HorizontalRuleNode, in context: inout Context) { context.box(.rule) }
    }

    private struct Table: NodeRenderer {
        func render(_ table: TableNode, in context: inout Context) {
            context.box(.table) { $0.render(table.withAlignedCells.content) }
        }
    }

    private struct TableRow: NodeRenderer {
        func render(_ row: TableRowNode, in context: inout Context) {
            context.box(.tableRow) { $0.render(row.content) }
        }
    }

    private struct TableCell: NodeRenderer {
        func render(_ cell: TableCellNode, in context: inout Context) {
            context.styled(cell.isHeader ? context.target.theme.styles.tableHeader : TerminalStyle()) {
                $0.box(.tableCell(like: cell)) { $0.render(cell.content) }
            }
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

    /// A title in another script must not change the order of the words around it.
    private struct InlineEmbed: NodeRenderer {
        func render(_ embed: EmbedNode, in context: inout Context) {
            let usual = EmbeddedInlineRenderer<TerminalTarget>(isForTeam: true)
            guard context.target.usesVisualOrder else { return usual.render(embed, in: &context) }
            context.isolated(asCode: false) { usual.render(embed, in: &$0) }
        }
    }

    private struct Marked: NodeRenderer {
        func render(_ marked: MarkedText, in context: inout Context) {
            // The isolate goes around the outermost mark, so that it holds all delimiters.
            guard context.target.usesVisualOrder, marked.index == 0, marked.text.isCode else {
                return renderMark(marked, in: &context)
            }
            context.isolated(asCode: true) { renderMark(marked, in: &$0) }
        }

        @inline(__always)
        private func renderMark(_ marked: MarkedText, in context: inout Context) {
            let styles = context.target.theme.styles
            switch marked.mark {
            case .bold: apply(styles.bold, or: "**", to: marked, in: &context)
            case .italic: apply(styles.italic, or: "*", to: marked, in: &context)
            case .underline: apply(styles.underline, or: "_", to: marked, in: &context)
            case .strikethrough: apply(styles.strikethrough, or: "~~", to: marked, in: &context)
            case .code: apply(styles.code, or: "`", to: marked, in: &context)
            case .superscript: shift(marked, styles.superscript, to: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾", or: "^(", in: &context)
            case .subscript: shift(marked, styles.subscript, to: "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", or: "_(", in: &context)
            case .custom: NeutralMark().render(marked, in: &context)
            }
        }

        private func apply(
            _ style: TerminalStyle, or delimiter: String, to marked: MarkedText, in context: inout Context
        ) {
            guard context.target.colors == .plain else {
                return context.styled(style) { $0.renderContent(of: marked) }
            }
            context.delimited(by: delimiter, delimiter) { $0.renderContent(of: marked) }
        }

        /// Uses raised or lowered characters where the whole text has them.
        private func shift(
            _ marked: MarkedText, _ style: TerminalStyle, to characters: String, or opener: String,
            in context: inout Context
        ) {
            guard !marked.text.isSmallPrint else {
                return context.styled(context.target.theme.styles.caption) { $0.renderContent(of: marked) }
            }
            let originals = "0123456789+-=()".unicodeScalars
            var shifted = marked
            guard context.target.theme.glyphs.usesScriptCharacters,
                marked.text.value.unicodeScalars.allSatisfy({ $0 == " " || originals.contains($0) })
            else {
                return context.styled(style) { $0.delimited(by: opener, ")") { $0.renderContent(of: marked) } }
            }
            let replacements = zip(originals, characters.unicodeScalars)
            shifted.value = marked.value.unicodeScalars.map { scalar in
                String(replacements.first { $0.0 == scalar }?.1 ?? scalar)
            }.joined()
            context.styled(style) { $0.renderContent(of: shifted) }
        }
    }
}
