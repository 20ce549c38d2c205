import RichTextModel

extension TerminalTarget {
    static func installViewRenderers(in renderer: inout RichTextRenderer<TerminalTarget>) {
        renderer.codeRenderer = Code()
        renderer.textViewRenderer = Label()
        renderer.imageRenderer = PicturePlaceholder()
        renderer.cardRenderer = Card()
        renderer.verticalStackRenderer = Stack()
        renderer.horizontalStackRenderer = Columns()
        renderer.disclosureRenderer = Disclosure()
        renderer.floatRenderer = Floating()
        renderer.terminalViewRenderer = Drawing()
    }

    private struct Code: NodeRenderer {
        func render(_ view: CodeView, in context: inout Context) {
            context.styled(context.target.theme.styles.codeBlock) {
                $0.box(.code(language: view.language)) { context in
                    for (text, kind) in context.parts(of: view) {
                        context.styled(context.target.theme.styles.style(of: kind)) { $0.write(text) }
                    }
                }
            }
        }
    }

    private struct Label: NodeRenderer {
        func render(_ view: TextView, in context: inout Context) {
            let style =
                switch view.role {
                case .body: TerminalStyle()
                case .title: context.target.theme.styles.cardTitle
                case .caption: context.target.theme.styles.caption
                case .placeholder: context.target.theme.styles.placeholder
                }
            context.styled(style) { $0.box(.label) { $0.render(view.content) } }
        }
    }

    /// A small card that links to the picture. Inside an entry's card it is one line.
    private struct PicturePlaceholder: NodeRenderer {
        func render(_ image: ImageView, in context: inout Context) {
            let title = TextView([
                .text(context.target.theme.glyphs.image + " "), .link(to: image.url, [.text(image.label)]),
            ])
            guard context.environment.embeds.last?.kind != .entry else { return context.render(view: title) }
            context.render(
                view: CardView {
                    title
                    if image.caption != nil { TextView(image.description, role: .caption) }
                })
        }
    }

    private struct Card: NodeRenderer {
        func render(_ card: CardView, in context: inout Context) {
            context.box(.card) { $0.render(view: card.content) }
        }
    }

    private struct Stack: NodeRenderer {
        func render(_ stack: VerticalStack, in context: inout Context) {
            context.box(.stack(spacing: stack.spacing)) { $0.render(view: stack.content) }
        }
    }

    private struct Columns: NodeRenderer {
        func render(_ stack: HorizontalStack, in context: inout Context) {
            context.box(.columns) { context in
                for column in stack.columns {
                    context.box(.column(column.width)) { $0.render(view: column.content) }
                }
            }
        }
    }

    private struct Disclosure: NodeRenderer {
        func render(_ view: DisclosureView, in context: inout Context) {
            context.disclosure(like: view) { $0.render(view: view.content) }
        }
    }

    private struct Floating: NodeRenderer {
        func render(_ view: FloatingView, in context: inout Context) {
            var view = view
            if !context.target.usesVisualOrder { view.isMirrored = false }
            context.box(.float(like: view)) { $0.render(view: view.content) }
        }
    }

    private struct Drawing: NodeRenderer {
        func render(_ view: any TerminalView, in context: inout Context) { context.draw(view) }
    }
}
