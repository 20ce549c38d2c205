import RichTextModel

/// Views in an element with classes. Only HTML has a form for that, so other formats show just the views.
package struct ClassedView: BlockView {
    package let element: String
    /// The names, with spaces between them.
    package let classes: String
    /// What the element is, for those who don't see it.
    package var label: String?
    package let content: ViewGroup

    package init(_ classes: String, element: String = "div", @BlockViewBuilder content: () -> ViewGroup) {
        self.element = element
        self.classes = classes
        self.content = content()
    }

    package var body: ViewGroup { return content.isEmpty ? content : ViewGroup(elements: [.classed(self)]) }
}

/// Views that are made only when they are rendered, since they need what a provider can look up.
package struct DeferredView: BlockView {
    let make: @Sendable (ProviderContext) -> ViewGroup

    init(_ make: @escaping @Sendable (ProviderContext) -> ViewGroup) { self.make = make }

    package var body: ViewGroup { return ViewGroup(elements: [.deferred(self)]) }
}
