import RichTextModel

/// Describes how embedded entries and assets look as blocks. One provider serves every format.
///
///     struct ProductCards: ViewProvider {
///         func view(for resource: Resource, in context: ProviderContext) -> (any BlockView)? {
///             guard resource.contentType == "product" else { return nil }
///             return CardView { TextView(resource.title ?? "", role: .title) }
///         }
///     }
public protocol ViewProvider: Sendable {
    /// The view for a block embed. Return nil for the default, and `ViewGroup()` to show nothing.
    func view(for resource: Resource, in context: ProviderContext) -> (any BlockView)?
}

/// Describes how entries and assets appear within a line of text. One provider serves every format.
public protocol InlineProvider: Sendable {
    /// The inline nodes for an inline embed. Return nil for the default: the title, linked if it has an address.
    func inlines(for resource: Resource, in context: ProviderContext) -> [RichTextNode]?

    /// The same as a view, which can have classes and markup in HTML. By default it holds the nodes of `inlines(for:in:)`.
    func inlineView(for resource: Resource, in context: ProviderContext) -> InlineView?

    /// The address that links to the resource lead to.
    ///
    /// Return nil for the default: an asset's file, the address in an entry's own fields, or else no link.
    func address(for resource: Resource, in context: ProviderContext) -> String?
}

extension InlineProvider {
    /// Asks for the default.
    public func inlines(for resource: Resource, in context: ProviderContext) -> [RichTextNode]? { nil }
    /// The nodes of `inlines(for:in:)`.
    public func inlineView(for resource: Resource, in context: ProviderContext) -> InlineView? {
        inlines(for: resource, in: context).map { InlineView($0) }
    }
    /// Asks for the default.
    public func address(for resource: Resource, in context: ProviderContext) -> String? { nil }
}

/// What a provider can look up while it describes a resource.
public struct ProviderContext: Sendable {
    /// The surroundings of the embed or link, with the locale and your own values.
    public let environment: RenderEnvironment
    let resources: any ResourceResolver
    let inlineProvider: (any InlineProvider)?

    package let rules: PageRules
    var log: ProviderLog?
    var stripsSourceMaps: Bool = false

    /// The target of a link in one of the resource's fields.
    ///
    /// It is added to the render's `preferences.resources`, and a missing one is reported as a diagnostic.
    public func resource(for link: ResourceLink) -> Resource? {
        let resource = optionalResource(for: link)
        if resource == nil { log?.add(.missed(link)) }
        return resource
    }

    /// The target of a link in the same way, but a missing one is not reported.
    public func optionalResource(for link: ResourceLink) -> Resource? {
        guard var resource = resources.resolve(link, locale: environment.locale) else { return nil }
        if stripsSourceMaps { resource = resource.removingSourceMaps }
        log?.add(.found(link, resource))
        if resource.isRefused, !pages.roles.isHidden(resource) { admit(resource) }
        return resource
    }

    /// Stops the render where it would show edits of the resource that aren't published.
    package func admit(_ resource: Resource) {
        if resource.isRefused, let refusal = resources.admit(resource) { fail(with: refusal) }
    }

    /// Adds a diagnostic for the node that is being rendered.
    public func warn(_ rule: Finding.Rule, _ message: String) { log?.add(.warning(rule, message)) }

    /// Stops the render, as `RenderContext.fail(with:)` does.
    public func fail(with error: any Error) { log?.add(.failure(error)) }

    /// The address of a resource: the `InlineProvider`'s, or else the default.
    public func address(for resource: Resource) -> String? {
        var current = resource
        // A button may lead to a link entry, which leads on to a page.
        for _ in 0..<5 {
            if let provided = inlineProvider?.address(for: current, in: self) { return provided }
            guard current.kind == .entry else { return current.file?.url }
            switch pages.destination(of: current) {
            case .address(let address):
                let page = pages.roles.page(at: address).flatMap(pages.resource)
                return page.flatMap { inlineProvider?.address(for: $0, in: self) } ?? address
            case .target(let link):
                guard let target = optionalResource(for: link) else { return nil }
                current = target
            case nil: return nil
            }
        }
        return nil
    }

    /// The resource's title as inline nodes, linked if it has an address.
    public func linkedTitle(of resource: Resource) -> [RichTextNode] {
        linked([.text(title(of: resource))], to: resource)
    }

    /// A button that has only a name for editors is called after what it leads to.
    package func title(of resource: Resource) -> String {
        let pages = pages
        if let title = pages.title(of: resource) { return title }
        if resource.kind == .entry, case .target(let link) = pages.destination(of: resource),
            let borrowed = optionalResource(for: link).flatMap(pages.title)
        {
            return borrowed
        }
        let asPage = pages.isPage(resource) ? PlannedPage(of: resource, in: pages).title : nil
        return asPage ?? resource.title ?? resource.label
    }

    /// The opening words of a document, with inline entries as the `InlineProvider` has them.
    package func excerpt(of document: RichTextDocument, length: Int = 160, ellipsis: String = "…") -> String {
        document.excerpt(length: length, ellipsis: ellipsis, text: words)
    }

    /// The plain text in the same way, with a line for each block.
    package func words(of document: RichTextDocument) -> String {
        document.content.map(words).filter { !$0.isEmpty }.joined(separator: "\n")
    }

    private func words(of block: RichTextNode) -> String {
        block.words { link in
            // The name of a picture's file is no part of a sentence.
            guard link.resolved?.pictureParts == nil, let entry = pages.shownResource(for: link) else {
                return []
            }
            return inlineProvider?.inlineView(for: entry, in: self)?.content ?? [.text(entry.title ?? "")]
        }
    }

    /// The context for another page, whose lookups are not this render's.
    package func inLocale(_ locale: String?) -> ProviderContext {
        var environment = RenderEnvironment()
        environment.locale = locale
        return ProviderContext(
            environment: environment, resources: resources, inlineProvider: inlineProvider, rules: rules)
    }

    package var pages: PageContext {
        PageContext(resources: resources, locale: environment.locale, rules: rules)
    }

    /// The target of a reference in a component. A missing one is reported, unless the caller checks all fields.
    package func component(for link: ResourceLink) -> Resource? {
        if let resource = optionalResource(for: link) { return resource }
        let isReportedElsewhere = rules.callerChecksFields && resourceSet?.isBroken(link) ?? false
        if !isReportedElsewhere { log?.add(.missed(link)) }
        return nil
    }

    /// Notes that a rich text field, or with nil every field, is shown in full.
    package func noteShown(_ field: String?, of entry: Resource) {
        guard rules.tracksShownFields else { return }
        log?.add(.shown(ShownField(entry: entry.id, name: field)))
    }

    /// Nil where the resolver is one of the caller's own.
    package var resourceSet: ResourceSet? { resources as? ResourceSet }

    package func linked(_ content: [RichTextNode], to resource: Resource) -> [RichTextNode] {
        address(for: resource).map { [.link(to: $0, content)] } ?? content
    }
}

extension ProviderContext {
    package init(
        _ configuration: RenderingConfiguration, resources: any ResourceResolver, locale: String?,
        environment: RenderEnvironment
    ) {
        var environment = environment
        environment.locale = locale
        self.init(
            environment: environment, resources: resources, inlineProvider: configuration.inlineProvider,
            rules: configuration.pageRules)
    }
}

extension RichTextDocument {
    /// The opening words on one line, with inline entries as the configuration's `inlineProvider` shows them.
    public func excerpt(
        length: Int = 160, ellipsis: String = "…", resources: any ResourceResolver, locale: String? = nil,
        configuration: RenderingConfiguration
    ) -> String {
        let context = ProviderContext(
            configuration, resources: resources, locale: locale, environment: RenderEnvironment())
        return context.excerpt(of: self, length: length, ellipsis: ellipsis)
    }
}

extension Resource {
    /// What stands for a resource that has no title.
    var label: String { "[\(contentType ?? kind.rawValue) \(id)]" }
}
