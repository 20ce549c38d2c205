/// Keeps what rendering asks for again and again, such as a link's target in a locale.
@usableFromInline
package struct Cache<Key: Hashable & Sendable, Value: Sendable>: Sendable {
    /// Most links lead to a few targets, so starting afresh at this size costs little and bounds the memory.
    @inlinable static var capacity: Int { 8_192 }

    @usableFromInline let values: Monitor<[Key: Value]> = Monitor([:])

    package init() {}

    /// The value that is kept, or else the one that `make` gives.
    @inlinable
    package func value(for key: Key, make: () -> Value) -> Value {
        if let known = values.withLock({ $0[key] }) { return known }
        let value = make()
        values.withLock {
            if $0.count >= Self.capacity { $0.removeAll(keepingCapacity: true) }
            $0[key] = value
        }
        return value
    }
}

/// Keeps one value that was worked out for an owner, until another owner asks.
package final class Memo: Sendable {
    private let kept: Monitor<(owner: any AnyObject & Sendable, value: any Sendable)?> = Monitor(nil)

    /// `make` must be quick, since other threads wait for it.
    package func value<Value: Sendable>(for owner: some AnyObject & Sendable, make: () -> Value) -> Value {
        kept.withLock { kept in
            if kept?.owner === owner, let value = kept?.value as? Value { return value }
            let value = make()
            kept = (owner, value)
            return value
        }
    }
}

/// The key for something that is worked out from one very resource. It is far cheaper to compare than the contents.
package struct ResourceKey: Hashable, Sendable {
    /// Holding it keeps its identity from being given to another resource.
    private let resource: Resource
    private let locale: String?

    package init(_ resource: Resource, locale: String? = nil) {
        self.resource = resource
        self.locale = locale
    }

    package static func == (left: Self, right: Self) -> Bool {
        left.resource.identity == right.resource.identity && left.locale == right.locale
    }

    package func hash(into hasher: inout Hasher) { hasher.combine(resource.identity) }
}
