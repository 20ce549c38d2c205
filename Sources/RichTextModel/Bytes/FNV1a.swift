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

    /// The hash of each buffer. Each step waits for the one before it, so four at a time take no longer than one.
    package static func ofEach(_ buffers: [ByteBuffer]) -> [UInt64] {
        var hashes = [UInt64](repeating: 0, count: buffers.count)
        // Those of a similar length have the most steps in common.
        var waiting = buffers.indices.sorted { buffers[$0].count > buffers[$1].count }[...]
        while let last = waiting.last {
            let group = Array((waiting.prefix(4) + [last, last, last]).prefix(4))
            for (index, hash) in zip(group, ofFour(group.map { buffers[$0] })) { hashes[index] = hash }
            waiting = waiting.dropFirst(4)
        }
        return hashes
    }

    /// The last buffer is the shortest.
    private static func ofFour(_ buffers: [ByteBuffer]) -> [UInt64] {
        let common = buffers[3].count
        let starts = buffers[0].withBytes { first in
            buffers[1].withBytes { second in
                buffers[2].withBytes { third in
                    buffers[3].withBytes { ofStarts(first.buffer, second.buffer, third.buffer, $0.buffer) }
                }
            }
        }
        return zip(starts, buffers).map { start, buffer in
            var hash = start
            buffer.withBytes { hash.add(bytes: $0[common..<$0.count].buffer) }
            return hash.value
        }
    }

    private static func ofStarts(
        _ first: UnsafeBufferPointer<UInt8>, _ second: UnsafeBufferPointer<UInt8>,
        _ third: UnsafeBufferPointer<UInt8>, _ shortest: UnsafeBufferPointer<UInt8>
    ) -> [FNV1a] {
        var hashes = (FNV1a(), FNV1a(), FNV1a(), FNV1a())
        for index in shortest.indices {
            hashes.0.add(byte: first[index])
            hashes.1.add(byte: second[index])
            hashes.2.add(byte: third[index])
            hashes.3.add(byte: shortest[index])
        }
        return [hashes.0, hashes.1, hashes.2, hashes.3]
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
