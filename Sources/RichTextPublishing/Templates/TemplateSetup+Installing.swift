import RichTextLiquid
import RichTextModel
import RichTextRender

// Puts templates into a renderer's slots.
extension TemplateSetup {
    private typealias Write<Target: RenderTarget> =
        @Sendable (
            TemplateSet.Variants, RenderScope<Target>.Subject, inout RenderContext<Target>
        ) -> Void

    func install<Target>(in renderer: inout RichTextRenderer<Target>) {
        if templates.usesAnchors { renderer.configuration.headingAnchors = true }
        if renderer.modify(as: HTMLTarget.self, installForHTML) { return }
        if renderer.modify(as: MarkdownTarget.self, installForMarkdown) { return }
        fill(&renderer, where: \.hasMarkdown) { variants, subject, context in
            if let template = variants.markdown {
                NodeScope.write(template, for: subject, setup: self, in: &context)
            }
        }
    }

    private func installForHTML(in renderer: inout RichTextRenderer<HTMLTarget>) {
        for (name, shortcut) in templates.shortcuts {
            renderer.fill(name.slot) { node, context, _ in shortcut.write(node, in: &context) }
        }
        fill(&renderer, besides: templates.shortcuts.keys, where: \.isForHTML) { variants, subject, context in
            if let template = variants.html {
                HTMLScope.write(template, for: subject, setup: self, in: &context)
            } else if let template = variants.markdown {
                NodeScope.write(template, for: subject, setup: self, in: &context)
            }
        }
    }

    private func installForMarkdown(in renderer: inout RichTextRenderer<MarkdownTarget>) {
        fill(&renderer, where: \.hasMarkdown) { variants, subject, context in
            guard let template = variants.markdown else { return }
            // A cell or a heading is one line, which only the renderer knows how to fit blocks into.
            if context.environment.isInTable || context.target.isInHeading {
                NodeScope.write(template, for: subject, setup: self, in: &context)
            } else {
                MarkdownScope.write(template, for: subject, setup: self, in: &context)
            }
        }
    }

    /// Has what only an `.html` template is for written as HTML, for Markdown that is going to become a web page.
    func installHTML(
        from html: RichTextRenderer<HTMLTarget>, in renderer: inout RichTextRenderer<MarkdownTarget>
    ) {
        fill(&renderer, where: \.isOnlyHTML, framesEntries: false) { _, subject, context in
            guard case .node(let node, let next) = subject else { return }
            // The parts of a list or a table are HTML only where that is as a whole.
            guard !node.slot.isPart else { return next(node, &context) }
            context.write(node, asHTMLWith: html)
        }
    }

    private func fill<Target>(
        _ renderer: inout RichTextRenderer<Target>, besides filled: some Collection<NodeName> = [NodeName](),
        where applies: @escaping @Sendable (TemplateSet.Variants) -> Bool,
        framesEntries: Bool = true, write: @escaping Write<Target>
    ) {
        for name in templates.nodes.keys.generalFirst where !filled.contains(name) {
            guard let variants = templates.nodes[name], applies(variants) else { continue }
            renderer.fill(name.slot, nodeType: name.nodeType) { node, context, next in
                write(variants, .node(node, next: next), &context)
            }
        }
        for (slot, byType) in [(Slot.entry, templates.entries), (.inlineEntry, templates.inlines)]
        where byType.values.contains(where: applies) {
            renderer.fill(slot) { [configuration] entry in
                byType[entry].map(applies) ?? false && !(configuration[entry]?.isHidden ?? false)
            } with: { node, context, next in
                guard let entry = node.resource, let variants = byType[entry] else { return }
                guard slot == .entry, framesEntries else {
                    return write(variants, .node(node, next: next), &context)
                }
                // Markdown has no element of its own to keep a component's blocks together in a grid.
                let isInMarkdown = Target.markup != .html || variants.html == nil
                let isSection = isInMarkdown && context.environment.component != nil
                context.render(inside: { self.frame($0, of: entry, isSection: isSection) }) {
                    write(variants, .node(node, next: next), &$0)
                }
            }
        }
        if templates.hasMarkdown { renderer.fillsInlineHoles() }
    }

    /// The section around a component, and the float and the disclosure that the configuration puts an entry in.
    private func frame(_ blocks: ViewGroup, of entry: Resource, isSection: Bool) -> ViewGroup {
        let classes = ["rt-section", entry.typeClass].compactMap(\.self).joined(separator: " ")
        let content = isSection ? ClassedView(classes, element: "section") { blocks }.body : blocks
        guard let type = configuration[entry] else { return content }
        let title = configuration.title(of: entry) ?? entry.id
        let shown = type.collapses ? DisclosureView(title, key: entry.id) { content }.body : content
        return shown.placed(type.placement ?? .block)
    }
}

extension RichTextRenderer {
    /// Runs `body` if the renderer is one for `target`, and returns whether it is.
    @discardableResult
    package mutating func modify<Other>(as target: Other.Type, _ body: (inout RichTextRenderer<Other>) -> Void)
        -> Bool
    {
        guard Target.self == Other.self, var renderer = self as? RichTextRenderer<Other> else { return false }
        body(&renderer)
        self = renderer as? Self ?? self
        return true
    }
}

extension TemplateSet.Variants {
    fileprivate var hasMarkdown: Bool { markdown != nil }
    fileprivate var isForHTML: Bool { html != nil || markdown != nil }
    fileprivate var isOnlyHTML: Bool { html != nil && markdown == nil }
}
