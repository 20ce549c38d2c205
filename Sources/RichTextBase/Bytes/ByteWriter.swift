/// Fills borrowed memory. What doesn't fit is left out.
@usableFromInline
package struct ByteWriter {
    @usableFromInline let space: UnsafeMutableBufferPointer<UInt8>
    @usableFromInline var count: Int = 0

    @inlinable init(space: UnsafeMutableBufferPointer<UInt8>) { self.space = space }

    /// Lets `write` fill `space`, and returns how many bytes it wrote.
    @inlinable @inline(__always)
    package static func fill(_ space: UnsafeMutableBufferPointer<UInt8>, with write: (inout ByteWriter) -> Void)
        -> Int
    {
        var writer = ByteWriter(space: space)
        write(&writer)
        return writer.count
    }

    @inlinable
    package mutating func append(_ byte: UInt8) {
        guard count < space.count else { return }
        space[count] = byte
        count += 1
    }

    @inlinable @inline(__always)
    package mutating func append(_ bytes: ByteView) {
        guard bytes.count <= space.count - count, let start = space.baseAddress else { return }
        UnsafeMutableRawPointer(start + count).copyMemory(from: bytes.start, byteCount: bytes.count)
        count += bytes.count
    }
}

extension ByteBuffer {
    /// Creates a buffer of what `write` gives. That is quicker than appending to it byte by byte.
    package init(writingAtMost capacity: Int, _ write: (inout ByteWriter) -> Void) {
        self.init()
        append(atMost: capacity) { ByteWriter.fill($0.assumingMemoryBound(to: UInt8.self), with: write) }
    }
}

extension String {
    /// Creates a string of the valid UTF-8 that `write` gives, by way of the stack where it is short.
    package init(writingAtMost capacity: Int, _ write: (inout ByteWriter) -> Void) {
        self = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: capacity) { space in
            let count = ByteWriter.fill(space, with: write)
            return ByteView(UnsafeBufferPointer(rebasing: space[..<count])).validatedString()
        }
    }
}
