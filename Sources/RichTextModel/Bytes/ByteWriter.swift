/// Fills borrowed memory. What doesn't fit is left out.
struct ByteWriter {
    fileprivate let space: UnsafeMutableBufferPointer<UInt8>
    fileprivate var count: Int = 0

    mutating func append(_ byte: UInt8) {
        guard count < space.count else { return }
        space[count] = byte
        count += 1
    }

    mutating func append(_ bytes: ByteView) {
        guard bytes.count <= space.count - count, let start = space.baseAddress else { return }
        UnsafeMutableRawPointer(start + count).copyMemory(from: bytes.start, byteCount: bytes.count)
        count += bytes.count
    }
}

extension String {
    /// Creates a string of the valid UTF-8 that `write` gives, by way of the stack where it is short.
    init(writingAtMost capacity: Int, _ write: (inout ByteWriter) -> Void) {
        self = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: capacity) { space in
            var writer = ByteWriter(space: space)
            write(&writer)
            return ByteView(UnsafeBufferPointer(rebasing: space[..<writer.count])).validatedString()
        }
    }
}
