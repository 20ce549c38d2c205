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
            let inRun = (1 &<< UInt32(truncatingIfNeeded: length)) &- 1 as UInt32
            var starts = ~chunk.within("\u{80}", "\u{BF}").bits & inRun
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
    /// Appends the scalars in `range` from the last to the first, with each ASCII bracket turned round.
    ///
    /// None of them may be longer than two bytes. It is quickest where `text` goes on at both ends of the range.
    package mutating func append(mirroring range: Range<Int>, of text: ByteView) {
        precondition(range.lowerBound >= 0 && range.upperBound <= text.count)
        reserve(range.count &+ 16)
        let destination = start + length
        var written = 0
        while written < range.count {
            let end = range.upperBound &- written
            if end > 16, end < text.count {
                // What this writes past the range's length is spare capacity, and is never read.
                let chunk = Self.mirrored(chunkAt: text.start + (end &- 16))
                destination.storeBytes(of: chunk, toByteOffset: written, as: SIMD2<Int64>.self)
                written &+= 16
            } else {
                destination.storeBytes(of: text.mirrored(at: end &- 1), toByteOffset: written, as: UInt8.self)
                written &+= 1
            }
        }
        length &+= range.count
    }

    /// Does what `ByteView.mirrored(at:)` does for sixteen bytes, and reverses them. It reads one more on either side.
    @inline(__always)
    private static func mirrored(chunkAt source: UnsafeRawPointer) -> SIMD2<Int64> {
        // Bytes are combined as matches, whose operators compile to one instruction each.
        func loaded(at offset: Int) -> ByteChunk.Matches {
            ByteChunk.Matches(lanes: (source + offset).loadUnaligned(as: SIMD2<Int64>.self))
        }
        func repeated(_ byte: Int64) -> ByteChunk.Matches {
            ByteChunk.Matches(lanes: SIMD2(repeating: byte &* 0x0101_0101_0101_0101))
        }
        let chunk = ByteChunk(source)
        let isLead = chunk.within("\u{C0}", "\u{FF}")
        let isTail = chunk.within("\u{80}", "\u{BF}")
        let swapped =
            (loaded(at: 0) && !(isLead || isTail)) || (loaded(at: 1) && isLead) || (loaded(at: -1) && isTail)

        let round = chunk.within("(", ")") && repeated(1)
        let angled = (chunk == "<" || chunk == ">") && repeated(2)
        let others = (chunk == "[" || chunk == "]" || chunk == "{" || chunk == "}") && repeated(6)
        let bytes = (swapped != (round || angled || others)).lanes
        return SIMD2(bytes.y.byteSwapped, bytes.x.byteSwapped)
    }
}

extension ByteView {
    /// The other byte of a two-byte scalar, so that reversing the bytes leaves the scalar whole, or the other bracket.
    @inline(__always)
    fileprivate func mirrored(at index: Int) -> UInt8 {
        let byte = self[index]
        switch byte.ascii {
        case "(", ")": return byte ^ 1
        case "<", ">": return byte ^ 2
        case "[", "]", "{", "}": return byte ^ 6
        default: return self[index &+ (byte >= 0xC0 ? 1 : byte >= 0x80 ? -1 : 0)]
        }
    }
}
