import RichTextModel

package struct EmbeddedBlockRenderer<Target: RenderTarget>: NodeRenderer {
    /// Marks what `content` writes as the embed of a resource, for the formats that hand its view to an app.
    package typealias Marker =
        @Sendable (
            Resource, any BlockView, inout RenderContext<Target>,
            _ content: (inout RenderContext<Target>) -> Void
        ) -> Void
    /// Whether a missing target gets a placeholder, and an unpublished one a label. Readers get neither.
    var isForTeam: Bool = false
    /// The view where the provider gives none.
    var defaultView: @Sendable (Resource, ProviderContext) -> any BlockView = { ResourceView($0, in: $1) }
    /// `standIn` keeps the place of a view without content, which only the app can draw.
    var marking: (marker: Marker, standIn: ViewGroup)?

    @_specialize(where Target == HTMLTarget) @_specialize(where Target == MarkdownTarget)
    @_specialize(where Target == TerminalTarget)
    package func render(_ embed: EmbedNode, in context: inout RenderContext<Target>) {
        guard context.environment.component == nil else { return renderComponent(embed.target, in: &context) }
        guard let resource = context.resource(for: embed.target) else {
            guard isForTeam else { return }
            return context.render(
                view: VerticalStack { TextView(placeholder(for: embed.target), role: .placeholder) })
        }
        guard !renderView(of: resource, in: &context) else { return }
        let title = context.title(of: resource)
        context.render(view: VerticalStack { TextView(title, role: .title) })
    }

    /// Returns false at a cycle or a limit.
    private func renderView(of resource: Resource, in context: inout RenderContext<Target>) -> Bool {
        context.embedding(resource) { context in
            let provided = try context.configuration.viewProvider?.view(
                for: resource, in: context.providerContext)
            if provided == nil, resource.kind == .asset, context.providerContext.address(for: resource) == nil {
                context.reportNoAddress(for: resource)
            }
            let view = provided ?? defaultView(resource, context.providerContext)
            var group = Self.group(of: view)
            if isForTeam, !group.isEmpty, let status = resource.status(in: context.environment.locale) {
                group = ViewGroup(elements: status.view.elements + group.elements)
            }
            guard let marking else {
                // The stack keeps the labels of one embed apart from those of the next.
                return context.render(elements: [.verticalStack(VerticalStack { group })])
            }
            let isUsersOwn = !(view is ViewGroup || view is ResourceView)
            if group.isEmpty, isUsersOwn { group = marking.standIn.with(view.placement) }
            guard !group.isEmpty else { return }
            marking.marker(resource, view, &context) { $0.render(elements: group.elements) }
        }
    }

    /// A component that is missing leaves no placeholder, and one that can't be shown again is only named.
    @inline(never)
    private func renderComponent(_ link: ResourceLink, in context: inout RenderContext<Target>) {
        guard let entry = context.providerContext.component(for: link) else { return }
        if !context.isEnclosed(by: entry), context.admitsRepeat(of: entry), renderView(of: entry, in: &context)
        {
            return
        }
        guard let title = context.providerContext.pages.title(of: entry) else { return }
        if context.charge(title.utf8.count) {
            context.render(view: VerticalStack { TextView(title, role: .title) })
        }
    }

    private static func group(of view: any BlockView) -> ViewGroup { ViewGroup(view) }
}

extension EmbeddedBlockRenderer {
    package init(standIn: ViewGroup, marker: @escaping Marker) { self.init(marking: (marker, standIn)) }
}

struct EmbeddedInlineRenderer<Target: RenderTarget>: NodeRenderer {
    /// Whether a missing target gets a placeholder, and an unpublished one a label. Readers get neither.
    var isForTeam: Bool = false
    /// Writes a `Resource.picture` within a line, for the formats that can.
    var writePicture: (@Sendable (ImageView, inout RenderContext<Target>) -> Void)?

    private func render(_ picture: PictureParts, of resource: Resource, in context: inout RenderContext<Target>)
    {
        let url = context.providerContext.providedAddress(for: resource) ?? picture.url
        let file = resource.file
        guard let writePicture else { return context.render(.link(to: url, [.text(picture.words)])) }
        guard let source = context.address(url) else { return context.render(.text(picture.words)) }
        writePicture(
            ImageView(
                url: source, description: picture.description,
                caption: picture.title.isEmpty ? nil : picture.title, width: file?.width, height: file?.height),
            &context)
    }

    @_specialize(where Target == HTMLTarget) @_specialize(where Target == MarkdownTarget)
    @_specialize(where Target == TerminalTarget)
    func render(_ embed: EmbedNode, in context: inout RenderContext<Target>) {
        if let resource = embed.target.resolved, let picture = resource.pictureParts {
            return render(picture, of: resource, in: &context)
        }
        guard let resource = context.resource(for: embed.target) else {
            if isForTeam { context.render(.text(placeholder(for: embed.target))) }
            return
        }
        renderView(of: resource, in: &context)
        if isForTeam, let status = resource.status(in: context.environment.locale) {
            context.render(.text(" [\(status.label)]"))
        }
    }

    private func renderView(of resource: Resource, in context: inout RenderContext<Target>) {
        guard let view = context.providerContext.providedInlineView(for: resource) else {
            return context.renderAdded(context.title(of: resource))
        }
        let nodes = view.content
        // A provider's nodes may hold further embeds, and so a cycle.
        let mayRecurse = nodes.contains { $0.target != nil || $0.content.contains { $0.target != nil } }
        if view.isOnlyContent, !mayRecurse, context.charge(nodes.plainText.utf8.count) {
            return context.renderAdded(nodes)
        }
        let isShown = context.embedding(resource) { context in
            guard context.charge(nodes.byteCount + (view.html?.utf8.count ?? 0)) else { return }
            context.slots.with { $0.inlineViewRenderer.run(view, in: &context) }
        }
        if !isShown { context.renderAdded(context.title(of: resource)) }
    }
}

struct ResourceHyperlinkRenderer<Target: RenderTarget>: NodeRenderer {
    @_specialize(where Target == HTMLTarget) @_specialize(where Target == MarkdownTarget)
    @_specialize(where Target == TerminalTarget)
    func render(_ link: ResourceHyperlinkNode, in context: inout RenderContext<Target>) {
        guard let resource = context.unshownResource(for: link.target) else {
            return context.render(link.content)
        }
        guard !link.content.allSatisfy(Structure.isEmptyText) else {
            context.admit(resource)
            return context.renderAdded(context.title(of: resource))
        }
        guard let address = context.providerContext.address(for: resource) else {
            context.reportNoAddress(for: resource)
            return context.render(link.content)
        }
        if Target.writesAddresses { context.admit(resource) }
        guard context.charge(address.utf8.count - 256) else { return context.render(link.content) }
        context.render(.link(to: address, link.content))
    }
}

extension PublishingStatus {
    /// The line that tells the team about it.
    package var view: ViewGroup { TextView("[\(label)]", role: .placeholder).body }
}

private func placeholder(for link: ResourceLink) -> String { "[missing \(link.kind.rawValue) \(link.id)]" }

extension RenderContext {
    /// The linked title, or the id once embeds have brought in too much.
    fileprivate mutating func title(of resource: Resource) -> [RichTextNode] {
        charge(resource.title?.utf8.count ?? 0)
            ? providerContext.linkedTitle(of: resource) : [.text(resource.label)]
    }
}
