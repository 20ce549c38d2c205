#if arch(x86_64)
import _Builtin_intrinsics.intel
#endif

/// Sixteen bytes that are compared at once.
@usableFromInline
package struct ByteChunk {
    /// The bytes of a chunk for which a comparison held.
    @usableFromInline
    package struct Matches {
        /// All ones in the bytes that match.
        @usableFromInline let lanes: SIMD2<UInt64>

        @inlinable @inline(__always)
        init(lanes: SIMD2<UInt64>) { self.lanes = lanes }

        @inlinable @inline(__always)
        init(_ mask: SIMDMask<SIMD16<Int8>>) { lanes = unsafeBitCast(mask, to: SIMD2<UInt64>.self) }

        /// A bit for each byte, the first lowest. Testing these is much faster than `any(mask)`.
        @inlinable @inline(__always)
        var bits: UInt32 {
            #if arch(x86_64)
            UInt32(truncatingIfNeeded: _mm_movemask_epi8(unsafeBitCast(lanes, to: __m128i.self)))
            #else
            let gathered = ((lanes & 0x8080_8080_8080_8080) &* 0x0002_0408_1020_4081) &>> 56
            return UInt32(truncatingIfNeeded: gathered.x | gathered.y &<< 8)
            #endif
        }

        @inlinable @inline(__always)
        package static func || (left: Matches, right: Matches) -> Matches {
            Matches(lanes: left.lanes | right.lanes)
        }

        @inlinable @inline(__always)
        package static prefix func ! (matches: Matches) -> Matches { Matches(lanes: ~matches.lanes) }
    }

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
}
