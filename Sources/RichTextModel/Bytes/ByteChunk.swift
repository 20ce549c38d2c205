/// Sixteen bytes that are compared at once.
@usableFromInline
package struct ByteChunk {
    /// The bytes of a chunk for which a comparison held.
    @usableFromInline
    package struct Matches {
        @usableFromInline let lanes: SIMD2<UInt64>

        @inlinable @inline(__always)
        init(lanes: SIMD2<UInt64>) { self.lanes = lanes }

        @inlinable @inline(__always)
        init(_ mask: SIMDMask<SIMD16<Int8>>) { lanes = unsafeBitCast(mask, to: SIMD2<UInt64>.self) }

        /// Eight set bits for each match. Testing these is much faster than `any(mask)`.
        @inlinable @inline(__always)
        var bits: UInt128 { unsafeBitCast(lanes, to: UInt128.self) }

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

    /// Loads fewer than sixteen bytes, followed by zeros.
    @inlinable
    init(_ start: UnsafeRawPointer, count: Int) {
        var halves = SIMD2<UInt64>.zero
        if count > 8 {
            let last = start.loadUnaligned(fromByteOffset: count &- 8, as: UInt64.self)
            halves = SIMD2(
                start.loadUnaligned(as: UInt64.self), last &>> UInt64(truncatingIfNeeded: (16 &- count) &* 8))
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
