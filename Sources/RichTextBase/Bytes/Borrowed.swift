/// A reference that reads a value in place, without copying it.
///
/// Reading a value through a pointer or an array's subscript copies it, which retains and releases every
/// reference in it. Per node, that costs more than writing the node does. Key paths and `if case let` bring
/// the copy back, so look inside with a closure and a `switch`.
@usableFromInline
package struct Borrowed<Value> {
    /// Has the layout of `Value`. Since it can't be copied, the compiler lends it.
    @usableFromInline
    struct Pinned: ~Copyable {
        @usableFromInline let value: Value

        @inlinable @inline(__always)
        borrowing func lend<Result>(to body: (Value) -> Result) -> Result { body(value) }
    }

    @usableFromInline let address: UnsafePointer<Pinned>

    @inlinable @inline(__always)
    init(_ address: UnsafePointer<Value>) {
        self.address = UnsafeRawPointer(address).assumingMemoryBound(to: Pinned.self)
    }

    /// Lends `value` to `body`, which must not keep what it is given.
    @inlinable
    package static func lending<Result>(_ value: Value, to body: (Borrowed) -> Result) -> Result {
        withUnsafePointer(to: value) { body(Borrowed($0)) }
    }

    @inlinable @inline(__always)
    package func with<Result>(_ body: (Value) -> Result) -> Result { address.pointee.lend(to: body) }
}

extension Array {
    /// Lends an element without copying it.
    @inlinable @inline(__always)
    package func withElement<Result>(at index: Int, _ body: (Element) -> Result) -> Result {
        precondition(UInt(bitPattern: index) < UInt(bitPattern: count))
        defer { extendLifetime(self) }
        return withUnsafeBufferPointer { Borrowed($0.baseAddress.unsafelyUnwrapped + index) }.with(body)
    }

    /// `allSatisfy`, without copying the elements.
    @inlinable @inline(__always)
    package func every(_ test: (Element) -> Bool) -> Bool {
        for index in indices where !withElement(at: index, test) { return false }
        return true
    }
}
