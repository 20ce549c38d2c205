/// Keeps the variants of resources that rendering asks for again and again, such as a link's target in a locale.
struct ResourceCache: Sendable {
    enum Variant: Hashable {
        case localized(String?)
        case named(String)
    }

    private struct Key: Hashable {
        /// Holding it keeps its identity from being given to another resource.
        let original: Resource
        let variant: Variant

        static func == (left: Key, right: Key) -> Bool {
            left.original.identity == right.original.identity && left.variant == right.variant
        }

        func hash(into hasher: inout Hasher) { hasher.combine(original.identity) }
    }

    /// Most links lead to a few targets, so starting afresh at this size costs little and bounds the memory.
    private static let capacity: Int = 8_192

    private let variants: Monitor<[Key: Resource]> = Monitor([:])

    func value(_ variant: Variant, of original: Resource, make: () -> Resource) -> Resource {
        let key = Key(original: original, variant: variant)
        if let known = variants.withLock({ $0[key] }) { return known }
        let made = make().withRoles
        variants.withLock {
            if $0.count >= Self.capacity { $0.removeAll(keepingCapacity: true) }
            $0[key] = made
        }
        return made
    }
}

extension ResourceSet {
    /// What `make` gives for a resource, which must depend on nothing but that resource, this set and `name`.
    package func variant(_ name: String, of resource: Resource, make: () -> Resource) -> Resource {
        cache?.value(.named(name), of: resource, make: make) ?? make()
    }
}
