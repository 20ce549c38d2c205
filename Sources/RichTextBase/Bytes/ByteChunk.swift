#if arch(x86_64)
import _Builtin_intrinsics.intel
#endif

/// Sixteen bytes that are compared at once.
@usableFromInline
package struct ByteChunk {
    @usableFromInline let bytes: SIMD16<Int8>

    @inlinable @inline(__always)
    init(_ start: UnsafeRawPointer) { bytes = start.loadUnaligned(as: SIMD16<Int8>.self) }

    /// Loads fewer than sixteen bytes, followed by zeros. Two loads that overlap take the place of a loop.
    @inlinable @inline(__always)
    init(_ start: UnsafeRawPointer, count: Int) {
        var halves = SIMD2<UInt64>.zero
        if count > 8 {
            let last = start.loadUnaligned(fromByteOffset: count &- 8, as: UInt64.self)
            halves = SIMD2(start.loadUnaligned(as: UInt64.self), last &>> ((16 &- count) &* 8))
        } else if count >= 4 {
            let last = UInt64(start.loadUnaligned(fromByteOffset: count &- 4, as: UInt32.self))
            halves.x = UInt64(start.loadUnaligned(as: UInt32.self)) | last &<< ((count &- 4) &* 8)
        } else {
            for index in 0..<count {
                halves.x |= UInt64(start.load(fromByteOffset: index, as: UInt8.self)) &<< (index &* 8)
            }
        }
        bytes = unsafeBitCast(halves, to: SIMD16<Int8>.self)
    }

    @inlinable @inline(__always)
    package static func == (chunk: ByteChunk, ascii: Unicode.Scalar) -> Matches {
        Matches(chunk.bytes .== SIMD16(repeating: Int8(truncatingIfNeeded: ascii.value)))
    }

    /// The bytes below U+0020, and those outside ASCII.
    @inlinable @inline(__always)
    package var controlOrNonASCII: Matches { Matches(bytes .< SIMD16(repeating: 0x20)) }

    /// The bytes below U+0020.
    @inlinable @inline(__always)
    package var control: Matches { within("\0", "\u{1F}") }

    /// The bytes from `first` to `last`.
    @inlinable @inline(__always)
    package func within(_ first: Unicode.Scalar, _ last: Unicode.Scalar) -> Matches {
        let shifted = bytes &- SIMD16(repeating: Int8(truncatingIfNeeded: first.value &+ 128))
        return Matches(shifted .< SIMD16(repeating: Int8(truncatingIfNeeded: last.value &- first.value &+ 129)))
    }

    /// The bytes of a chunk for which a comparison held.
    @usableFromInline
    package struct Matches {
        /// All ones in the bytes that match.
        @usableFromInline let lanes: SIMD2<Int64>

        @inlinable @inline(__always)
        init(lanes: SIMD2<Int64>) { self.lanes = lanes }

        @inlinable @inline(__always)
        init(_ mask: SIMDMask<SIMD16<Int8>>) { lanes = unsafeBitCast(mask, to: SIMD2<Int64>.self) }

        @inlinable @inline(__always)
        package static prefix func ! (matches: Matches) -> Matches { matches != Matches(lanes: SIMD2(-1, -1)) }

        /// The bytes two before a match, and the last two of each half, after which nothing is known.
        @inlinable @inline(__always)
        package var mayPrecedeByTwo: Matches {
            shiftedBackByTwoBytes || Matches(lanes: SIMD2(-1 << 48, -1 << 48))
        }

        /// The bytes that follow a match, and the first of each half, before which nothing is known.
        @inlinable @inline(__always)
        package var mayFollow: Matches { shiftedByOneByte || Matches(lanes: SIMD2(0xFF, 0xFF)) }
    }
}

// Swift's own operators work lane by lane, and a chain of them compiles to three times the instructions.
#if arch(x86_64)
extension ByteChunk.Matches {
    /// A bit for each byte, the first lowest.
    @inlinable @inline(__always)
    var bits: UInt32 { UInt32(truncatingIfNeeded: _mm_movemask_epi8(lanes)) }

    @inlinable @inline(__always)
    var shiftedByOneByte: Self { Self(lanes: _mm_slli_epi64(lanes, 8)) }

    @inlinable @inline(__always)
    var shiftedBackByTwoBytes: Self { Self(lanes: _mm_srli_epi64(lanes, 16)) }

    @inlinable @inline(__always)
    package static func || (left: Self, right: Self) -> Self {
        Self(lanes: _mm_or_si128(left.lanes, right.lanes))
    }

    @inlinable @inline(__always)
    package static func && (left: Self, right: Self) -> Self {
        Self(lanes: _mm_and_si128(left.lanes, right.lanes))
    }

    @inlinable @inline(__always)
    static func != (left: Self, right: Self) -> Self { Self(lanes: _mm_xor_si128(left.lanes, right.lanes)) }
}
#else
extension ByteChunk.Matches {
    /// A bit for each byte, the first lowest. Testing these is much faster than `any(mask)`.
    @inlinable @inline(__always)
    var bits: UInt32 {
        let tops = SIMD2<UInt64>(truncatingIfNeeded: lanes) & 0x8080_8080_8080_8080
        let gathered = (tops &* 0x0002_0408_1020_4081) &>> 56
        return UInt32(truncatingIfNeeded: gathered.x | gathered.y &<< 8)
    }

    @inlinable @inline(__always)
    var shiftedByOneByte: Self { Self(lanes: lanes &<< 8) }

    @inlinable @inline(__always)
    var shiftedBackByTwoBytes: Self { Self(lanes: lanes &>> 16) }

    @inlinable @inline(__always)
    package static func || (left: Self, right: Self) -> Self { Self(lanes: left.lanes | right.lanes) }

    @inlinable @inline(__always)
    package static func && (left: Self, right: Self) -> Self { Self(lanes: left.lanes & right.lanes) }

    @inlinable @inline(__always)
    static func != (left: Self, right: Self) -> Self { Self(lanes: left.lanes ^ right.lanes) }
}
#endif
