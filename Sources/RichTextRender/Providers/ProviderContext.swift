import RichTextModel

/// What a provider can look up while it describes a resource.
public struct ProviderContext: Sendable {
    /// What stays the same during one render. Every link asks for a context, so a copy must be cheap.
    final class Shared: Sendable {
        let resources: any ResourceResolver
        let inlineProvider: (any InlineProvider)?
        let rules: PageRules
        let stripsSourceMaps: Bool
        /// Nil outside a render.
        let log: ProviderLog?
        /// It is made only once it is needed, unless a pipeline has one for its whole run.
        private let knownPages: Monitor<PageContext?>

        init(
            _ configuration: RenderingConfiguration, resources: any ResourceResolver, pages: PageContext?,
            log: ProviderLog?
        ) {
            self.resources = resources
            self.log = log
            inlineProvider = configuration.inlineProvider
            rules = configuration.pageRules
            stripsSourceMaps = configuration.stripsSourceMaps
            knownPages = Monitor(pages)
        }

        var pages: PageContext {
            knownPages.value { PageContext(resources: resources, rules: rules, log: log) }
        }
    }

    /// The surroundings of the embed or link, with the locale and your own values.
    public let environment: RenderEnvironment
    let shared: Shared
    /// Set for an `InlineProvider`'s own lookups.
    var isInsideProvider: Bool = false

    private var log: ProviderLog? { shared.log }
    private var inlineProvider: (any InlineProvider)? { isInsideProvider ? nil : shared.inlineProvider }
    package var rules: PageRules { shared.rules }
    package var pages: PageContext { shared.pages.inLocale(environment.locale) }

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
        guard var resource = shared.resources.resolve(link, locale: environment.locale) else { return nil }
        if shared.stripsSourceMaps || isInsideProvider { resource = resource.removingSourceMaps }
        log?.add(.found(link, resource))
        if resource.isRefused, !pages.roles.isHidden(resource) { admit(resource) }
        return resource
    }

    /// Stops the render where it would show edits of the resource that aren't published.
    package func admit(_ resource: Resource) {
        if resource.isRefused, let refusal = shared.resources.admit(resource) { fail(with: refusal) }
    }

    /// Adds a diagnostic for the node that is being rendered.
    public func warn(_ rule: Finding.Rule, _ message: String) { log?.add(.warning(rule, message)) }

    /// Stops the render, as `RenderContext.fail(with:)` does.
    public func fail(with error: any Error) { log?.add(.failure(error)) }

    /// A provider's answer. An error stops the render.
    func answer<Answer>(_ ask: () throws -> Answer?) -> Answer? {
        do { return try ask() } catch {
            fail(with: error)
            return nil
        }
    }

    func providedAddress(for resource: Resource) -> String? {
        answer { try inlineProvider?.address(for: resource, in: self) }
    }

    func providedInlineView(for resource: Resource) -> InlineView? {
        answer { try inlineProvider?.inlineView(for: resource, in: self) }
    }

    /// The address of a resource: the `InlineProvider`'s, or else the default.
    public func address(for resource: Resource) -> String? {
        var current = resource
        // A button may lead to a link entry, which leads on to a page.
        for _ in 0..<5 {
            if let provided = providedAddress(for: current) { return provided }
            guard current.kind == .entry else { return current.file?.url }
            switch pages.destination(of: current) {
            case .address(let address):
                let page = pages.roles.page(at: address).flatMap(pages.resource)
                return page.flatMap(providedAddress) ?? address
            case .target(let link):
                guard let target = optionalResource(for: link) else { return nil }
                current = target
            case nil: return nil
            }
        }
        return nil
    }

    /// The resource's title as inline nodes, linked if it has an address.
    package func linkedTitle(of resource: Resource) -> [RichTextNode] {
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
            return providedInlineView(for: entry)?.content ?? [.text(entry.title ?? "")]
        }
    }

    /// The context for what an `InlineProvider` itself needs: no provider is asked again, and source maps are gone.
    package var withoutProviders: ProviderContext {
        var context = self
        context.isInsideProvider = true
        return context
    }

    /// The context for another page, whose lookups are not this render's.
    package func inLocale(_ locale: String?) -> ProviderContext {
        var configuration = RenderingConfiguration()
        configuration.pageRules = rules
        configuration.inlineProvider = inlineProvider
        var environment = RenderEnvironment()
        environment.pages = shared.pages
        return ProviderContext(
            configuration, resources: shared.resources, locale: locale, environment: environment)
    }

    /// The target of a reference in a component. A missing one is reported, unless the caller checks all fields.
    package func component(for link: ResourceLink) -> Resource? {
        if let resource = optionalResource(for: link) { return resource }
        let isReportedElsewhere = shared.rules.callerChecksFields && resourceSet?.isBroken(link) ?? false
        if !isReportedElsewhere { log?.add(.missed(link)) }
        return nil
    }

    /// Notes that a rich text field, or with nil every field, is shown in full.
    package func noteShown(_ field: String?, of entry: Resource) {
        guard shared.rules.tracksShownFields else { return }
        log?.add(.shown(ShownField(entry: entry.id, name: field)))
    }

    /// Nil where the resolver is one of the caller's own.
    package var resourceSet: ResourceSet? { shared.resources as? ResourceSet }

    package func linked(_ content: [RichTextNode], to resource: Resource) -> [RichTextNode] {
        address(for: resource).map { [.link(to: $0, content)] } ?? content
    }
}

extension ProviderContext {
    /// A context outside any render.
    package init(
        _ configuration: RenderingConfiguration = RenderingConfiguration(), resources: any ResourceResolver,
        locale: String?, environment: RenderEnvironment = RenderEnvironment()
    ) {
        var environment = environment
        environment.locale = locale
        shared = Shared(configuration, resources: resources, pages: environment.pages.take(), log: nil)
        self.environment = environment
    }
}

extension RichTextDocument {
    /// The opening words on one line, with inline entries as the configuration's `inlineProvider` shows them.
    public func excerpt(
        length: Int = 160, ellipsis: String = "…", resources: any ResourceResolver, locale: String? = nil,
        configuration: RenderingConfiguration
    ) -> String {
        let context = ProviderContext(configuration, resources: resources, locale: locale)
        return context.excerpt(of: self, length: length, ellipsis: ellipsis)
    }
}

extension Resource {
    /// What stands for a resource that has no title.
    var label: String { "[\(contentType ?? kind.rawValue) \(id)]" }
}
