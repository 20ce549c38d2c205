import RichTextModel

/// Describes how embedded entries and assets look as blocks. One provider serves every format.
///
///     struct ProductCards: ViewProvider {
///         func view(for resource: Resource, in context: ProviderContext) throws -> (any BlockView)? {
///             guard resource.contentType == "product" else { return nil }
///             let product = try resource.decodeFields(as: Product.self, in: context)
///             return CardView { TextView(product.name, role: .title) }
///         }
///     }
public protocol ViewProvider: Sendable {
    /// The view for a block embed. Return nil for the default, and `ViewGroup()` to show nothing.
    ///
    /// An error stops the render.
    func view(for resource: Resource, in context: ProviderContext) throws -> (any BlockView)?
}

/// Describes how entries and assets appear within a line of text. One provider serves every format.
///
/// Write any of the three methods. Each may throw, which stops the render, and one that always has an answer
/// needn't return an optional.
public protocol InlineProvider: Sendable {
    /// The inline nodes for an inline embed. Return nil for the default: the title, linked if it has an address.
    func inlines(for resource: Resource, in context: ProviderContext) throws -> [RichTextNode]?

    /// The same as a view, which can have classes and markup in HTML. By default it holds the nodes of `inlines`.
    func inlineView(for resource: Resource, in context: ProviderContext) throws -> InlineView?

    /// The address that links to the resource lead to.
    ///
    /// Return nil for the default: an asset's file, the address in an entry's own fields, or else no link.
    func address(for resource: Resource, in context: ProviderContext) throws -> String?

    // Swift wouldn't take a method without the `?` for one of those, and would use the default in silence.

    /// The inline nodes, for a provider that always has some.
    @_disfavoredOverload
    func inlines(for resource: Resource, in context: ProviderContext) throws -> [RichTextNode]
    /// The view, for a provider that always has one.
    @_disfavoredOverload
    func inlineView(for resource: Resource, in context: ProviderContext) throws -> InlineView
    /// The address, for a provider that always has one.
    @_disfavoredOverload
    func address(for resource: Resource, in context: ProviderContext) throws -> String
}

/// What a method throws that the provider doesn't have.
private struct NoAnswer: Error {
    /// Making an error allocates, and each link asks.
    static let shared: any Error = NoAnswer()

    static func asNil<Answer>(_ ask: () throws -> Answer) throws -> Answer? {
        do { return try ask() } catch is NoAnswer { return nil }
    }
}

extension InlineProvider {
    /// The nodes of a provider that always has some, or else nil.
    public func inlines(for resource: Resource, in context: ProviderContext) throws -> [RichTextNode]? {
        try NoAnswer.asNil { () -> [RichTextNode] in try inlines(for: resource, in: context) }
    }

    /// The view of a provider that always has one, or else the nodes of `inlines`.
    public func inlineView(for resource: Resource, in context: ProviderContext) throws -> InlineView? {
        let own = try NoAnswer.asNil { () -> InlineView in try inlineView(for: resource, in: context) }
        guard own == nil else { return own }
        let nodes: [RichTextNode]? = try inlines(for: resource, in: context)
        return nodes.map { InlineView($0) }
    }

    /// The address of a provider that always has one, or else nil.
    public func address(for resource: Resource, in context: ProviderContext) throws -> String? {
        try NoAnswer.asNil { () -> String in try address(for: resource, in: context) }
    }

    /// Has no answer.
    @_disfavoredOverload
    public func inlines(for resource: Resource, in context: ProviderContext) throws -> [RichTextNode] {
        throw NoAnswer.shared
    }

    /// Has no answer.
    @_disfavoredOverload
    public func inlineView(for resource: Resource, in context: ProviderContext) throws -> InlineView {
        throw NoAnswer.shared
    }

    /// Has no answer.
    @_disfavoredOverload
    public func address(for resource: Resource, in context: ProviderContext) throws -> String {
        throw NoAnswer.shared
    }
}
