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

    /// The hash of each buffer. Each step waits for the one before it, so two at a time take no longer than one.
    package static func ofEach(_ buffers: [ByteBuffer]) -> [UInt64] {
        let pairs = stride(from: 0, to: buffers.count, by: 2).flatMap { index in
            let partner = index + 1 < buffers.count ? buffers[index + 1] : ByteBuffer()
            return buffers[index].withBytes { first in partner.withBytes { ofBoth(first, $0) } }
        }
        return Array(pairs.prefix(buffers.count))
    }

    private static func ofBoth(_ first: ByteView, _ second: ByteView) -> [UInt64] {
        var firstHash = FNV1a()
        var secondHash = FNV1a()
        let common = min(first.count, second.count)
        for index in 0..<common {
            firstHash.add(byte: first[index])
            secondHash.add(byte: second[index])
        }
        firstHash.add(bytes: first[common..<first.count].buffer)
        secondHash.add(bytes: second[common..<second.count].buffer)
        return [firstHash.value, secondHash.value]
    }

    private mutating func add(byte: UInt8) { value = (value ^ UInt64(byte)) &* 0x100_0000_01B3 }

    mutating func add(bytes: UnsafeBufferPointer<UInt8>) {
        for byte in bytes { add(byte: byte) }
    }

    /// Adds a text and a byte that no text has, so that two texts never read as another two.
    mutating func add(_ text: String) {
        text.withBytes { add(bytes: $0.buffer) }
        add(byte: 0xFF)
    }
}
