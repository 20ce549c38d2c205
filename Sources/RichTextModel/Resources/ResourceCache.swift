/// Keeps what rendering asks about a resource again and again, such as a link's target in a locale.
struct ResourceCache<Variant: Hashable & Sendable, Value: Sendable>: Sendable {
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
    private static var capacity: Int { 8_192 }

    private let values: Monitor<[Key: Value]> = Monitor([:])

    /// The value that is kept, or else the one that `make` gives.
    func value(_ variant: Variant, of original: Resource, make: () -> Value) -> Value {
        let key = Key(original: original, variant: variant)
        if let known = values.withLock({ $0[key] }) { return known }
        let value = make()
        values.withLock {
            if $0.count >= Self.capacity { $0.removeAll(keepingCapacity: true) }
            $0[key] = value
        }
        return value
    }
}
