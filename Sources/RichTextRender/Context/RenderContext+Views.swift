import RichTextModel

extension RenderContext {
    /// Renders a view through the renderer's slots.
    public mutating func render(view: some BlockView) { render(elements: ViewGroup(view).elements) }

    @_specialize(where Target == HTMLTarget) @_specialize(where Target == MarkdownTarget)
    @_specialize(where Target == TerminalTarget)
    mutating func render(elements: [ViewGroup.Element]) {
        guard depth < limits.nodeDepth + 32, !isAbandoningViews else { return abandonViews() }
        let first = findings.count
        let wasOnly = exchange(&environment.isOnlyParagraph, with: false)
        depth += 1
        let isOutermost = !exchange(&isInView, with: true)
        for element in elements where failure == nil { render(element: element) }
        if isOutermost {
            isInView = false
            isAbandoningViews = false
        }
        depth -= 1
        environment.isOnlyParagraph = wasOnly
        clearPaths(from: first)
    }

    @inline(never)
    private mutating func abandonViews() {
        isAbandoningViews = isInView
        warn(
            limit: "nodeDepth", limits.nodeDepth,
            "views nest too deeply, perhaps because one holds itself, and the rest are left out")
    }

    private mutating func render(element: ViewGroup.Element) {
        switch element {
        case .text(let view):
            let wasInline = exchange(&environment.isInline, with: true)
            slots.with { $0.textViewRenderer.run(view, in: &self) }
            environment.isInline = wasInline
        case .image(let view): slots.with { $0.imageRenderer.run(view, in: &self) }
        case .media(let view): slots.with { $0.mediaRenderer.run(view, in: &self) }
        case .code(let view): slots.with { $0.codeRenderer.run(view, in: &self) }
        case .richText(let view):
            // What rich text embeds is no component of the page, wherever that text stands.
            let outer = exchange(&environment.component, with: nil)
            renderContent(of: view.document)
            environment.component = outer
        case .classed(let view): slots.with { $0.classedRenderer.run(view, in: &self) }
        case .deferred(let view):
            let content = view.make(providerContext)
            readProviderLog()
            render(elements: content.elements)
        case .component(let link, let position):
            let outer = exchange(&environment.component, with: position)
            render(.embed(link))
            environment.component = outer
        case .card(let view): slots.with { $0.cardRenderer.run(view, in: &self) }
        case .verticalStack(let view): slots.with { $0.verticalStackRenderer.run(view, in: &self) }
        case .horizontalStack(let view): slots.with { $0.horizontalStackRenderer.run(view, in: &self) }
        case .disclosure(let view): slots.with { $0.disclosureRenderer.run(view, in: &self) }
        case .raw(let view): slots.with { $0.rawRenderer.run(view, in: &self) }
        case .terminal(let view): slots.with { $0.terminalViewRenderer.run(view, in: &self) }
        case .endless: abandonViews()
        case .column(_, let group): render(elements: group.elements)
        case .placed(let placement, let group): render(group, placed: placement)
        }
    }

    private mutating func render(_ content: ViewGroup, placed placement: Placement) {
        let following = exchange(&nodesAfterEmbed, with: [])
        let isOptional = configuration.floats == .automatic && placement.side == nil
        let textAfter = isOptional && placement.width != nil ? Structure.flowingText(in: following) : 0
        let side: Placement.Side? =
            switch configuration.floats {
            case .never: nil
            case .always(let side): side
            case .automatic: placement.side ?? (textAfter >= 200 ? .right : nil)
            }
        guard let side else { return render(elements: content.elements) }
        var view = FloatingView(
            side: side, width: placement.width.map { min(max($0, 4), 1000) }, content: content,
            shrinksToFit: placement.shrinksToFit || placement.width == nil,
            textAfter: isOptional ? textAfter : nil)
        if configuration.floats == .automatic {
            let direction =
                direction(of: Array(following.prefix(Structure.lookahead))) ?? direction(of: content)
            view.isMirrored = (direction ?? environment.localeDirection) == .rightToLeft
        }
        slots.with { $0.floatRenderer.run(view, in: &self) }
    }
}
