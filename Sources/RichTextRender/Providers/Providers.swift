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

    /// The address that links to the resource lead to.
    ///
    /// Return nil for the default: an asset's file, the address in an entry's own fields, or else no link.
    func address(for resource: Resource, in context: ProviderContext) -> String?
}

extension InlineProvider {
    /// Asks for the default.
    public func inlines(for resource: Resource, in context: ProviderContext) -> [RichTextNode]? { nil }
    /// Asks for the default.
    public func address(for resource: Resource, in context: ProviderContext) -> String? { nil }
}

/// What a provider can look up while it describes a resource.
public struct ProviderContext: Sendable {
    /// The surroundings of the embed or link, with the locale and your own values.
    public let environment: RenderEnvironment
    let resources: any ResourceResolver
    let inlineProvider: (any InlineProvider)?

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
        return resource
    }

    /// Adds a diagnostic for the node that is being rendered.
    public func warn(_ kind: RenderDiagnostic.Kind, _ message: String) { log?.add(.warning(kind, message)) }

    /// Stops the render, as `RenderContext.fail(with:)` does.
    public func fail(with error: any Error) { log?.add(.failure(error)) }

    /// The address of a resource: the `InlineProvider`'s, or else the default.
    public func address(for resource: Resource) -> String? {
        directAddress(for: resource)
            ?? (resource.kind == .entry
                ? resource.ownTarget.flatMap(optionalResource).flatMap(directAddress) : nil)
    }

    private func directAddress(for resource: Resource) -> String? {
        inlineProvider?.address(for: resource, in: self)
            ?? (resource.kind == .asset ? resource.file?.url : resource.ownAddress)
    }

    /// The resource's title as inline nodes, linked if it has an address.
    public func linkedTitle(of resource: Resource) -> [RichTextNode] {
        linked([.text(resource.title ?? resource.label)], to: resource)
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
        self.init(environment: environment, resources: resources, inlineProvider: configuration.inlineProvider)
    }
}

extension Resource {
    /// What stands for a resource that has no title.
    var label: String { "[\(contentType ?? kind.rawValue) \(id)]" }
}
