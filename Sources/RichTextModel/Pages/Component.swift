/// What an entry shows as a section of a page: a heading, and its other fields in their order.
package struct Component: Sendable {
    /// Where a link leads.
    package enum Destination: Sendable {
        case address(String)
        case target(ResourceLink)

        package func link(_ words: String) -> RichTextNode {
            switch self {
            case .address(let address): .link(to: address, [.text(words)])
            case .target(let target): .link(to: target, [.text(words)])
            }
        }
    }

    package enum TextStyle: Sendable {
        case plain, quote, caption, price
        /// The number in a statistic.
        case figure
    }

    package enum Content: Sendable {
        case text(String, TextStyle)
        case list([String])
        case richText(JSONValue)
        case code(String, language: String?)
        /// Pictures and other files.
        case assets([ResourceLink], isIcon: Bool)
        /// A label with the place that it leads to. Without a label, the target's title serves.
        case button(String?, Destination)
        /// Further components, or pages.
        case entries(References)
        /// Numbered fields that belong together, such as `block1Image` and `block1Body`.
        case columns([Component])
    }

    package struct Part: Sendable {
        package let field: String
        package let content: Content
    }

    package var heading: String?
    package var headingDestination: Destination?
    package var kicker: String?
    /// The text alternative that the entry gives its picture.
    package var alternative: String?
    package var parts: [Part] = []

    package var isEmpty: Bool { heading == nil && kicker == nil && parts.isEmpty }

    /// Whether it is a link and nothing more.
    package var isButton: Bool {
        guard heading == nil, parts.count == 1, case .button = parts[0].content else { return false }
        return true
    }

    /// Whether it is a picture or a file, with at most a caption.
    package var isWrapper: Bool {
        guard heading == nil, kicker == nil else { return false }
        let others = parts.filter { if case .text(_, .caption) = $0.content { false } else { true } }
        guard others.count == 1, case .assets(let assets, _) = others[0].content else { return false }
        return assets.count == 1
    }
}

/// The entries and assets in a field. Each is made a link only when it is asked for, since a list can be very long.
package struct References: Sendable {
    private let values: [JSONValue]
    /// Whether the field holds a list, and not one reference.
    package let isList: Bool
    /// GraphQL gives a collection's items without an id or a type unless those are queried.
    private let isCollection: Bool

    /// The first few, which stand for the rest.
    package private(set) var sample: [ResourceLink] = []

    /// Nil where the value holds no reference.
    package init?(_ value: JSONValue) {
        let items = value.plainObject.flatMap { $0.resourceID == nil ? $0["items"]?.array : nil }
        let list = value.listElements ?? items
        guard list != nil || (value.plainObject != nil && !value.isDocument) else { return nil }
        values = list ?? [value]
        isList = list != nil
        isCollection = items != nil
        sample = values.prefix(8).compactMap(link)
        guard !sample.isEmpty else { return nil }
    }

    /// Whether they are sections of another CMS's record, which Payload keeps under the name `layout`.
    package var areBlocks: Bool { isList && sample[0].resolved?.isCustomBlock ?? false }

    package var count: Int { values.count }

    package var links: some Sequence<ResourceLink> {
        // A lazy `compactMap` would make each link twice.
        values.lazy.flatMap { [link(for: $0)].compactMap(\.self) }
    }

    private func link(for value: JSONValue) -> ResourceLink? {
        if let link = ResourceLink(field: value) { return link }
        guard isCollection || value.plainObject?.typeName != nil else { return nil }
        return ResourceLink(target: value, kind: .entry)
    }
}
