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
    /// Return nil for the default: an asset's file, an entry's `url` field, or else no link.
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

    /// The target of a link in one of the resource's fields.
    public func resource(for link: ResourceLink) -> Resource? {
        resources.resolve(link, locale: environment.locale)
    }

    /// The address of a resource: the `InlineProvider`'s, or else the default.
    public func address(for resource: Resource) -> String? {
        if let address = inlineProvider?.address(for: resource, in: self) { return address }
        if resource.kind == .asset { return resource.file?.url }
        return resource["url"]?.string.flatMap {
            ["https://", "http://", "/"].contains(where: $0.hasPrefix) ? $0 : nil
        }
    }

    /// The resource's title as inline nodes, linked if it has an address.
    public func linkedTitle(of resource: Resource) -> [RichTextNode] {
        linked([.text(resource.title ?? resource.label)], to: resource)
    }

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
