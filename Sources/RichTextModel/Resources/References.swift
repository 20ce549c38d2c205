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
