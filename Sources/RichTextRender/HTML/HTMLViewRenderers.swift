import RichTextModel

extension HTMLTarget {
    static func installViewRenderers(in renderer: inout RichTextRenderer<HTMLTarget>) {
        renderer.codeRenderer = Code()
        renderer.textViewRenderer = Label()
        renderer.imageRenderer = Figure()
        renderer.mediaRenderer = Player()
        renderer.cardRenderer = Card()
        renderer.horizontalStackRenderer = Columns()
        renderer.disclosureRenderer = Details()
        renderer.floatRenderer = Floating()
        renderer.rawRenderer = Raw()
        renderer.classedRenderer = Classed()
        renderer.inlineViewRenderer = HTMLInlineView()
    }

    private struct Code: NodeRenderer {
        func render(_ view: CodeView, in context: inout Context) {
            context.target.isInCodeBlock = true
            defer { context.target.isInCodeBlock = false }
            context.block("pre", direction: .leftToRight) { context in
                context.element("code", ["class": view.language.map { "language-" + $0.lowercased() }]) {
                    $0.writeHighlighted(view)
                }
            }
        }
    }

    private struct Label: NodeRenderer {
        func render(_ view: TextView, in context: inout Context) {
            let name: String? =
                switch view.role {
                case .body: nil
                case .title: "rt-title"
                case .caption: "rt-caption"
                case .placeholder: "rt-placeholder"
                }
            context.block("p", ["class": name], direction: context.direction(of: view.content)) { context in
                guard view.role == .title else { return context.render(view.content) }
                context.element("strong") { $0.render(view.content) }
            }
        }
    }

    private struct Figure: NodeRenderer {
        func render(_ image: ImageView, in context: inout Context) {
            guard let address = context.address(image.url) else {
                return context.render(view: TextView(image.label, role: .placeholder))
            }
            let options = context.target.images
            let (source, sourceSet) = options.sources(for: image, at: address)
            context.block("figure", direction: image.caption.flatMap(TextDirection.of)) { context in
                context.element(
                    "img",
                    [
                        "src": source, "alt": image.description, "width": image.width.map(String.init),
                        "height": image.height.map(String.init),
                        "srcset": sourceSet, "sizes": sourceSet.map { _ in options.sizes },
                        "loading": options.loadsLazily ? "lazy" : nil,
                    ])
                if let caption = image.caption { context.element("figcaption") { $0.render(.text(caption)) } }
            }
        }
    }

    private struct Player: NodeRenderer {
        func render(_ media: MediaView, in context: inout Context) {
            guard let source = context.address(media.url) else {
                return context.render(view: TextView(media.title, role: .placeholder))
            }
            context.element("figure") { context in
                context.element(
                    media.kind == .video ? "video" : "audio",
                    ["src": source, "controls": "", "preload": "metadata", "aria-label": media.title]
                ) {
                    $0.element("a", ["href": source]) { $0.write(media.title) }
                }
            }
        }
    }

    private struct Card: NodeRenderer {
        func render(_ card: CardView, in context: inout Context) {
            context.block("div", ["class": "rt-card"], direction: context.direction(of: card.content)) {
                $0.render(view: card.content)
            }
        }
    }

    private struct Classed: NodeRenderer {
        func render(_ view: ClassedView, in context: inout Context) {
            context.element(view.element, ["class": view.classes, "aria-label": view.label]) {
                $0.render(view: view.content)
            }
        }
    }

    private struct Columns: NodeRenderer {
        func render(_ stack: HorizontalStack, in context: inout Context) {
            context.block("div", ["class": "rt-columns"], direction: context.direction(of: stack.body)) {
                context in
                for column in stack.columns {
                    let (name, style): (String, String?) =
                        switch column.width {
                        case .fixed(let width): ("rt-fixed", "--rt-width: \(max(width, 1))ch")
                        case .natural: ("rt-natural", nil)
                        case .flexible: ("rt-flexible", nil)
                        }
                    context.element("div", ["class": name, "style": style]) { $0.render(view: column.content) }
                }
            }
        }
    }

    private struct Details: NodeRenderer {
        func render(_ disclosure: DisclosureView, in context: inout Context) {
            context.block(
                "details", ["open": disclosure.isOpen ? "" : nil],
                direction: context.direction(of: disclosure.body)
            ) {
                context in
                context.element("summary") { $0.render(.text(disclosure.title)) }
                context.render(view: disclosure.content)
            }
        }
    }

    private struct Floating: NodeRenderer {
        func render(_ view: FloatingView, in context: inout Context) {
            let isOnLeft = (view.side == .left) != view.isMirrored
            // The classes are named for a left-to-right page, and the stylesheet mirrors them in any other.
            let isAtStart = isOnLeft == (context.currentDirection == .leftToRight)
            let name = isAtStart ? "rt-float rt-left" : "rt-float rt-right"
            context.element("div", ["class": name, "style": view.width.map { "--rt-width: \($0)ch" }]) {
                $0.render(view: view.content)
            }
        }
    }

    private struct Raw: NodeRenderer {
        func render(_ view: RawView, in context: inout Context) {
            guard let html = view.html else { return context.render(view: view.fallback) }
            context.target.write(raw: context.target.breaksLines ? html + "\n" : html)
        }
    }
}

extension RenderContext<HTMLTarget> {
    mutating func writeHighlighted(_ view: CodeView) {
        for (text, kind) in parts(of: view) {
            if let kind {
                element("span", ["class": "rt-" + kind.name]) { $0.target.write(preformatted: text) }
            } else {
                target.write(preformatted: text)
            }
        }
    }
}
