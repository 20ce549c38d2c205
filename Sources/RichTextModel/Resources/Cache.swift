/// Keeps what rendering asks for again and again, such as a link's target in a locale.
struct Cache<Key: Hashable & Sendable, Value: Sendable>: Sendable {
    /// Most links lead to a few targets, so starting afresh at this size costs little and bounds the memory.
    private static var capacity: Int { 8_192 }

    private let values: Monitor<[Key: Value]> = Monitor([:])

    /// The value that is kept, or else the one that `make` gives.
    func value(for key: Key, make: () -> Value) -> Value {
        if let known = values.withLock({ $0[key] }) { return known }
        let value = make()
        values.withLock {
            if $0.count >= Self.capacity { $0.removeAll(keepingCapacity: true) }
            $0[key] = value
        }
        return value
    }
}

/// The key for something that is worked out from one very resource. It is far cheaper to compare than the contents.
struct ResourceKey<Variant: Hashable & Sendable>: Hashable, Sendable {
    /// Holding it keeps its identity from being given to another resource.
    let resource: Resource
    let variant: Variant

    static func == (left: Self, right: Self) -> Bool {
        left.resource.identity == right.resource.identity && left.variant == right.variant
    }

    func hash(into hasher: inout Hasher) { hasher.combine(resource.identity) }
}
