/// The 64-bit FNV-1a hash. Unlike `Hasher`, it gives the same value in every run, so it can be stored.
package struct FNV1a {
    package private(set) var value: UInt64 = 0xCBF2_9CE4_8422_2325

    package init() {}

    package static func of(_ bytes: UnsafeBufferPointer<UInt8>) -> UInt64 {
        var hash = FNV1a()
        hash.add(bytes: bytes)
        return hash.value
    }

    package static func of(_ text: String) -> UInt64 { text.withBytes { of($0.buffer) } }

    private mutating func add(byte: UInt8) { value = (value ^ UInt64(byte)) &* 0x100_0000_01B3 }

    package mutating func add(bytes: UnsafeBufferPointer<UInt8>) {
        for byte in bytes { add(byte: byte) }
    }

    /// Adds a text and a byte that no text has, so that two texts never read as another two.
    package mutating func add(_ text: String) {
        text.withBytes { add(bytes: $0.buffer) }
        add(byte: 0xFF)
    }
}
