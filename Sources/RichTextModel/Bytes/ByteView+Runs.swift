// Counting and reversing text of one- and two-byte scalars, sixteen bytes at a time.

extension ByteView {
    /// Passes up to `limit` scalars whose bytes all pass `test`. Returns where that ends, and how many they are.
    @inlinable @inline(__always)
    package func scalars(from first: Int, atMost limit: Int, where test: (ByteChunk) -> ByteChunk.Matches)
        -> (end: Int, count: Int)
    {
        precondition(first >= 0 && first <= count)
        var index = first
        var passed = 0
        while true {
            let left = count &- index
            let chunk = left >= 16 ? ByteChunk(start + index) : ByteChunk(start + index, count: left)
            let length = min((~test(chunk).bits).trailingZeroBitCount, left)
            var starts =
                ~chunk.within("\u{80}", "\u{BF}").bits & (1 &<< UInt32(truncatingIfNeeded: length) &- 1)
            let found = starts.nonzeroBitCount
            if found > limit &- passed {
                for _ in passed..<limit { starts &= starts &- 1 }
                return (index &+ starts.trailingZeroBitCount, limit)
            }
            passed &+= found
            index &+= length
            guard length < 16 else { continue }
            // The test may have failed in the middle of a scalar.
            return self[index] & 0xC0 == 0x80 ? (scalarStart(before: index), passed &- 1) : (index, passed)
        }
    }
}

extension ByteBuffer {
    /// Appends the scalars of `text` from the last to the first. None of them may be longer than two bytes.
    package mutating func append(reversingShortScalars text: ByteView) {
        reserve(text.count)
        let destination = start + length
        var written = 0
        // Each byte of a two-byte scalar first takes its neighbour's place. Then all bytes are reversed.
        if text.count >= 18 {
            destination.storeBytes(of: text.swapped(at: text.count - 1), as: UInt8.self)
            written = 1
            while written < text.count - 1 {
                // The last step overlaps the one before it.
                written = min(written, text.count &- 17)
                let source = text.start + (text.count &- written &- 16)
                destination.storeBytes(
                    of: Self.reversed(chunkAt: source), toByteOffset: written, as: SIMD2<UInt64>.self)
                written &+= 16
            }
        }
        while written < text.count {
            let byte = text.swapped(at: text.count &- written &- 1)
            destination.storeBytes(of: byte, toByteOffset: written, as: UInt8.self)
            written &+= 1
        }
        length &+= text.count
    }

    /// Sixteen bytes, swapped and reversed. The byte on either side of them is read too.
    @inline(__always)
    private static func reversed(chunkAt source: UnsafeRawPointer) -> SIMD2<UInt64> {
        let chunk = ByteChunk(source)
        let isLead = chunk.within("\u{C0}", "\u{FF}").lanes
        let isTail = chunk.within("\u{80}", "\u{BF}").lanes
        let own = source.loadUnaligned(as: SIMD2<Int64>.self) & ~(isLead | isTail)
        let following = (source + 1).loadUnaligned(as: SIMD2<Int64>.self) & isLead
        let preceding = (source - 1).loadUnaligned(as: SIMD2<Int64>.self) & isTail
        let swapped = SIMD2<UInt64>(truncatingIfNeeded: own | following | preceding)
        return SIMD2(swapped.y.byteSwapped, swapped.x.byteSwapped)
    }
}

extension ByteView {
    /// The other byte of a two-byte scalar, or an ASCII byte itself.
    @inline(__always)
    fileprivate func swapped(at index: Int) -> UInt8 {
        let byte = self[index]
        return self[index &+ (byte >= 0xC0 ? 1 : byte >= 0x80 ? -1 : 0)]
    }
}
