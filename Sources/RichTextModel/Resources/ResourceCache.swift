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

    func value(_ variant: Variant, of original: Resource) -> Resource? {
        variants.withLock { $0[Key(original: original, variant: variant)] }
    }

    /// Returns the value as it is kept.
    func insert(_ value: Resource, as variant: Variant, of original: Resource) -> Resource {
        let value = value.withRoles
        variants.withLock {
            if $0.count >= Self.capacity { $0.removeAll(keepingCapacity: true) }
            $0[Key(original: original, variant: variant)] = value
        }
        return value
    }
}

extension ResourceSet {
    /// What `make` gives for a resource, which must depend on nothing but that resource, this set and `name`.
    package func variant(_ name: String, of resource: Resource, make: () -> Resource) -> Resource {
        guard let cache else { return make() }
        return cache.value(.named(name), of: resource) ?? cache.insert(make(), as: .named(name), of: resource)
    }
}
