/// The key of a value of your own that lasts for one render, such as a counter.
public protocol RenderStateKey {
    /// The type of the value.
    associatedtype Value: Sendable
    /// The value at the start of each render.
    static var defaultValue: Value { get }
}

/// Values that run sideways: each node sees what the nodes before it have left.
public struct RenderState: Sendable {
    private var values: KeyedValues = KeyedValues()

    /// A value of your own.
    public subscript<Key: RenderStateKey>(key: Key.Type) -> Key.Value {
        get { values[key, default: Key.defaultValue] }
        _modify { yield &values[key, default: Key.defaultValue] }
    }
}

/// Values of any type, each under a key type that fixes it.
struct KeyedValues: Sendable {
    private var values: [ObjectIdentifier: any Sendable] = [:]

    subscript<Key, Value: Sendable>(key: Key.Type, default defaultValue: @autoclosure () -> Value) -> Value {
        get { values[ObjectIdentifier(key)].flatMap { $0 as? Value } ?? defaultValue() }
        _modify {
            // Taking the value out lets a collection grow in place.
            var value =
                values.removeValue(forKey: ObjectIdentifier(key)).flatMap { $0 as? Value } ?? defaultValue()
            defer { values[ObjectIdentifier(key)] = value }
            yield &value
        }
    }
}
