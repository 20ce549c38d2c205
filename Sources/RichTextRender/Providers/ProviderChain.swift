import RichTextModel

/// Two providers, of which the second is asked where the first has no answer.
private struct ProviderChain<Provider: Sendable>: Sendable {
    let first: Provider
    let second: Provider
}

extension ProviderChain<any ViewProvider>: ViewProvider {
    func view(for resource: Resource, in context: ProviderContext) throws -> (any BlockView)? {
        try first.view(for: resource, in: context) ?? second.view(for: resource, in: context)
    }
}

extension ProviderChain<any InlineProvider>: InlineProvider {
    func inlines(for resource: Resource, in context: ProviderContext) throws -> [RichTextNode]? {
        try first.inlines(for: resource, in: context) ?? second.inlines(for: resource, in: context)
    }

    func inlineView(for resource: Resource, in context: ProviderContext) throws -> InlineView? {
        try first.inlineView(for: resource, in: context) ?? second.inlineView(for: resource, in: context)
    }

    func address(for resource: Resource, in context: ProviderContext) throws -> String? {
        try first.address(for: resource, in: context) ?? second.address(for: resource, in: context)
    }
}

extension RenderingConfiguration {
    /// Adds providers that are asked where those that are there already return nil.
    public mutating func append(views: (any ViewProvider)? = nil, inlines: (any InlineProvider)? = nil) {
        if let views {
            viewProvider =
                viewProvider.map { ProviderChain<any ViewProvider>(first: $0, second: views) } ?? views
        }
        if let inlines {
            inlineProvider =
                inlineProvider.map { ProviderChain<any InlineProvider>(first: $0, second: inlines) } ?? inlines
        }
    }
}
