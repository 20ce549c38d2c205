import RichTextModel

extension RichTextRenderer {
    /// Renders a node as the slot did before it was filled.
    package typealias Next = @Sendable (SlotNode, inout RenderContext<Target>) -> Void
    package typealias Filler = @Sendable (SlotNode, inout RenderContext<Target>, _ next: @escaping Next) -> Void

    /// Wraps a slot, as `override` does. In the slots for entries, only those are taken that pass `takes`.
    ///
    /// A link or a picture whose address is refused never gets to `filler`, nor does an entry that holds itself.
    /// Neither does a node that a template has made, nor with a `nodeType` a node of another type.
    @_specialize(where Target == HTMLTarget)
    package mutating func fill(
        _ slot: Slot, nodeType: String? = nil, takes: @escaping @Sendable (Resource) -> Bool = { _ in true },
        with filler: @escaping Filler
    ) {
        configuration.filledSlots.insert(slot)
        func wrap<Subject>(
            _ renderer: inout any NodeRenderer<Subject, Target>,
            _ pack: @escaping @Sendable (Subject, inout RenderContext<Target>) -> SlotNode.Subject?,
            _ unpack: @escaping @Sendable (SlotNode.Subject) -> Subject?
        ) {
            renderer = FilledSlot(
                slot: slot, nodeType: nodeType, wrapped: renderer, pack: pack, unpack: unpack,
                filler: filler)
        }
        switch slot {
        case .paragraph:
            wrap(
                &paragraphRenderer, { node, _ in .node(.paragraph(node)) },
                { if case .node(.paragraph(let node)) = $0 { node } else { nil } })
        case .heading:
            wrap(
                &headingRenderer, { node, _ in .node(.heading(node)) },
                { if case .node(.heading(let node)) = $0 { node } else { nil } })
        case .list:
            wrap(
                &listRenderer, { node, _ in .node(.list(node)) },
                { if case .node(.list(let node)) = $0 { node } else { nil } })
        case .listItem:
            wrap(
                &listItemRenderer, { node, _ in .node(.listItem(node)) },
                { if case .node(.listItem(let node)) = $0 { node } else { nil } })
        case .blockquote:
            wrap(
                &blockquoteRenderer, { node, _ in .node(.blockquote(node)) },
                { if case .node(.blockquote(let node)) = $0 { node } else { nil } })
        case .hr:
            wrap(
                &horizontalRuleRenderer, { node, _ in .node(.horizontalRule(node)) },
                { if case .node(.horizontalRule(let node)) = $0 { node } else { nil } })
        case .table:
            wrap(
                &tableRenderer, { node, _ in .node(.table(node)) },
                { if case .node(.table(let node)) = $0 { node } else { nil } })
        case .tableRow:
            wrap(
                &tableRowRenderer, { node, _ in .node(.tableRow(node)) },
                { if case .node(.tableRow(let node)) = $0 { node } else { nil } })
        case .tableCell:
            wrap(
                &tableCellRenderer, { node, _ in .node(.tableCell(node)) },
                { if case .node(.tableCell(let node)) = $0 { node } else { nil } })
        case .text:
            wrap(
                &textRenderer, { node, _ in node.pooled.isEmpty ? nil : .node(.text(node)) },
                { if case .node(.text(let node)) = $0 { node } else { nil } })
        case .hyperlink:
            wrap(
                &hyperlinkRenderer,
                { link, context in
                    context.address(link.uri).map {
                        .node(.hyperlink(HyperlinkNode(uri: $0, link.content, data: link.data)))
                    }
                },
                { if case .node(.hyperlink(let node)) = $0 { node } else { nil } })
        case .bold, .italic, .underline, .strikethrough, .superscript, .subscript, .inlineCode:
            wrap(
                &markRenderer, { text, _ in text.mark == slot.mark ? .marked(text) : nil },
                { if case .marked(let text) = $0 { text } else { nil } })
        case .code:
            wrap(
                &codeRenderer, { view, _ in .code(view) },
                { if case .code(let view) = $0 { view } else { nil } })
        case .image:
            wrap(
                &imageRenderer, { view, context in context.address(view.url).map { _ in .image(view) } },
                { if case .image(let view) = $0 { view } else { nil } })
        case .media:
            wrap(
                &mediaRenderer, { view, context in context.address(view.url).map { _ in .media(view) } },
                { if case .media(let view) = $0 { view } else { nil } })
        case .card:
            wrap(
                &cardRenderer, { view, _ in .card(view) },
                { if case .card(let view) = $0 { view } else { nil } })
        case .disclosure:
            wrap(
                &disclosureRenderer, { view, _ in .disclosure(view) },
                { if case .disclosure(let view) = $0 { view } else { nil } })
        case .document:
            wrap(
                &documentRenderer, { document, _ in .document(document) },
                { if case .document(let document) = $0 { document } else { nil } })
        case .resourceLink:
            wrap(
                &resourceHyperlinkRenderer, { node, _ in .node(.resourceHyperlink(node)) },
                { if case .node(.resourceHyperlink(let node)) = $0 { node } else { nil } })
        case .embed:
            wrap(
                &embeddedBlockRenderer,
                { node, context in context.hides(node) ? nil : .node(.embeddedBlock(node)) },
                { if case .node(.embeddedBlock(let node)) = $0 { node } else { nil } })
        case .inlineEmbed:
            wrap(
                &embeddedInlineRenderer,
                { node, context in context.hides(node) ? nil : .node(.embeddedInline(node)) },
                { if case .node(.embeddedInline(let node)) = $0 { node } else { nil } })
        case .custom, .inlineCustom:
            wrap(
                &unknownRenderer, { node, _ in .node(.unknown(node)) },
                { if case .node(.unknown(let node)) = $0 { node } else { nil } })
        case .entry, .asset:
            embeddedBlockRenderer = FilledEmbed(
                slot: slot, wrapped: embeddedBlockRenderer, takes: takes, filler: filler)
        case .inlineEntry:
            embeddedInlineRenderer = FilledEmbed(
                slot: slot, wrapped: embeddedInlineRenderer, takes: takes, filler: filler)
        }
    }
}

extension RenderContext {
    /// Whether the configuration hides the target's type, which a filler for all embeds must not undo.
    fileprivate func hides(_ embed: EmbedNode) -> Bool {
        let pages = providerContext.pages
        return resources.resolve(embed.target, locale: environment.locale).map(pages.roles.isHidden) ?? false
    }
}

private final class FilledSlot<Subject, Target: RenderTarget>: NodeRenderer {
    private let slot: Slot
    private let nodeType: String?
    private let wrapped: any NodeRenderer<Subject, Target>
    private let pack: @Sendable (Subject, inout RenderContext<Target>) -> SlotNode.Subject?
    private let next: RichTextRenderer<Target>.Next
    private let filler: RichTextRenderer<Target>.Filler

    init(
        slot: Slot, nodeType: String?, wrapped: any NodeRenderer<Subject, Target>,
        pack: @escaping @Sendable (Subject, inout RenderContext<Target>) -> SlotNode.Subject?,
        unpack: @escaping @Sendable (SlotNode.Subject) -> Subject?,
        filler: @escaping RichTextRenderer<Target>.Filler
    ) {
        self.slot = slot
        self.wrapped = wrapped
        self.nodeType = nodeType
        self.pack = pack
        self.filler = filler
        next = { node, context in
            if let subject = unpack(node.subject) { wrapped.run(subject, in: &context) }
        }
    }

    @_specialize(where Subject == ParagraphNode, Target == HTMLTarget)
    @_specialize(where Subject == HyperlinkNode, Target == HTMLTarget)
    @_specialize(where Subject == HeadingNode, Target == HTMLTarget)
    func render(_ subject: Subject, in context: inout RenderContext<Target>) {
        // What a template has written doesn't pass through the templates again.
        guard context.holeFiller == nil, let packed = pack(subject, &context) else {
            return wrapped.run(subject, in: &context)
        }
        let isInlineCustom = slot == .custom && context.environment.isInline
        let node = SlotNode(slot: isInlineCustom ? .inlineCustom : slot, subject: packed)
        guard nodeType == nil || nodeType == node.nodeType else { return wrapped.run(subject, in: &context) }
        filler(node, &context, next)
    }
}

private final class FilledEmbed<Target: RenderTarget>: NodeRenderer {
    private let slot: Slot
    private let wrapped: any NodeRenderer<EmbedNode, Target>
    private let takes: @Sendable (Resource) -> Bool
    private let next: RichTextRenderer<Target>.Next
    private let filler: RichTextRenderer<Target>.Filler

    init(
        slot: Slot, wrapped: any NodeRenderer<EmbedNode, Target>, takes: @escaping @Sendable (Resource) -> Bool,
        filler: @escaping RichTextRenderer<Target>.Filler
    ) {
        self.slot = slot
        self.wrapped = wrapped
        self.takes = takes
        self.filler = filler
        next = { node, context in
            guard case .embed(let embed, _) = node.subject else { return }
            // The wrapped renderer embeds the entry itself, and would take it for a cycle.
            let own = slot == .inlineEntry ? nil : context.environment.embeds.popLast()
            wrapped.run(embed, in: &context)
            if let own { context.environment.embeds.append(own) }
        }
    }

    /// Where the target is missing, or at a cycle or a limit, the wrapped renderer knows what to write and to report.
    @_specialize(where Target == HTMLTarget)
    func render(_ embed: EmbedNode, in context: inout RenderContext<Target>) {
        guard context.holeFiller == nil, embed.target.kind == (slot == .asset ? .asset : .entry),
            context.resources.resolve(embed.target, locale: context.environment.locale).map(takes) ?? false,
            let resource = context.resource(for: embed.target)
        else { return wrapped.run(embed, in: &context) }
        let node = SlotNode(slot: slot, subject: .embed(embed, resource))
        let isFilled =
            slot == .inlineEntry
            ? context.showing(nil, of: resource) { filler(node, &$0, next) }
            : fillBlock(node, with: resource, in: &context)
        if !isFilled { wrapped.run(embed, in: &context) }
    }

    private func fillBlock(_ node: SlotNode, with resource: Resource, in context: inout RenderContext<Target>)
        -> Bool
    {
        let isComponent = context.environment.component != nil
        guard !isComponent || (!context.isEnclosed(by: resource) && context.admitsRepeat(of: resource)) else {
            return false
        }
        return context.embedding(resource) { filler(node, &$0, next) }
    }
}
