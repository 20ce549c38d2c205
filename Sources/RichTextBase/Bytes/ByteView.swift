/// Borrowed bytes with checked access and a search that tests sixteen bytes at a time.
///
/// A view is valid only inside the closure that it was lent to. Reading outside it gives zero, so that
/// scanners can look ahead and behind without tests of their own.
@usableFromInline
package struct ByteView {
    @usableFromInline let start: UnsafeRawPointer
    @usableFromInline package let count: Int

    @inlinable
    init(start: UnsafeRawPointer, count: Int) {
        self.start = start
        self.count = count
    }

    @inlinable
    package init(_ buffer: UnsafeBufferPointer<UInt8>) {
        self.init(
            start: UnsafeRawPointer(buffer.baseAddress ?? ("" as StaticString).utf8Start), count: buffer.count)
    }

    @inlinable
    package init(_ literal: StaticString) {
        self.init(start: literal.utf8Start, count: literal.utf8CodeUnitCount)
    }

    @inlinable
    package var buffer: UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(start: start.assumingMemoryBound(to: UInt8.self), count: count)
    }

    @inlinable @inline(__always)
    package subscript(index: Int) -> UInt8 {
        UInt(bitPattern: index) < UInt(bitPattern: count)
            ? start.load(fromByteOffset: index, as: UInt8.self) : 0
    }

    @inlinable @inline(__always)
    package subscript(range: Range<Int>) -> ByteView {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        return ByteView(start: start + range.lowerBound, count: range.upperBound &- range.lowerBound)
    }

    /// Whether `literal` stands at `index`. The compiler turns this into a few word comparisons.
    @inlinable @inline(__always)
    package func has(_ literal: StaticString, at index: Int) -> Bool {
        let length = literal.utf8CodeUnitCount
        guard UInt(bitPattern: index) < UInt(bitPattern: max(count &- length &+ 1, 0)) else { return false }
        @inline(__always) func same<Word: BinaryInteger & BitwiseCopyable>(_: Word.Type, _ offset: Int) -> Bool
        {
            start.loadUnaligned(fromByteOffset: index &+ offset, as: Word.self)
                == UnsafeRawPointer(literal.utf8Start).loadUnaligned(fromByteOffset: offset, as: Word.self)
        }
        switch length {
        case 1: return same(UInt8.self, 0)
        case 2...3: return same(UInt16.self, 0) && same(UInt16.self, length &- 2)
        case 4...7: return same(UInt32.self, 0) && same(UInt32.self, length &- 4)
        case 8...16: return same(UInt64.self, 0) && same(UInt64.self, length &- 8)
        case 17...24: return same(UInt64.self, 0) && same(UInt64.self, 8) && same(UInt64.self, length &- 8)
        case 25...32:
            return same(UInt64.self, 0) && same(UInt64.self, 8) && same(UInt64.self, 16)
                && same(UInt64.self, length &- 8)
        default: return (0..<length).allSatisfy { same(UInt8.self, $0) }
        }
    }

    @inlinable @inline(__always)
    package func equals(_ literal: StaticString) -> Bool {
        count == literal.utf8CodeUnitCount && has(literal, at: 0)
    }

    package func hash(into hasher: inout Hasher) { hasher.combine(bytes: UnsafeRawBufferPointer(buffer)) }

    /// Lets a `switch` over bytes have literals as its cases.
    @inlinable @inline(__always)
    package static func ~= (literal: StaticString, bytes: ByteView) -> Bool { bytes.equals(literal) }

    /// The first index from `index` on whose byte `test` picks out, or `count`.
    @inlinable @inline(__always)
    package func find(from index: Int, where test: (ByteChunk) -> ByteChunk.Matches) -> Int {
        precondition(index >= 0)
        var index = index
        while index <= count &- 16 {
            let matches = test(ByteChunk(start + index)).bits
            if matches != 0 { return index &+ matches.trailingZeroBitCount }
            index &+= 16
        }
        guard index < count else { return count }
        let last = max(count &- 16, 0)
        let matches = test(count >= 16 ? ByteChunk(start + last) : ByteChunk(start, count: count)).bits
        return min(index &+ (matches &>> (index &- last)).trailingZeroBitCount, count)
    }

    /// The first index of `byte` from `index` on, or `count`.
    @inlinable @inline(__always)
    package func find(_ byte: Unicode.Scalar, from index: Int = 0) -> Int {
        find(from: index) { $0 == byte }
    }

    /// Whether `literal` stands anywhere in the bytes.
    package func contains(_ literal: StaticString) -> Bool { index(of: literal, from: 0) < count }

    /// Where `literal` first stands from `start` on, or `count`.
    package func index(of literal: StaticString, from start: Int) -> Int {
        let first = ByteView(literal)[0].ascii
        var index = find(first, from: start)
        while index < count, !has(literal, at: index) { index = find(first, from: index + 1) }
        return index
    }

    /// The same for bytes that aren't empty.
    package func index(of part: ByteView, from start: Int) -> Int {
        var index = find(part[0].ascii, from: start)
        while index + part.count <= count {
            if self[index..<index + part.count].hasSameBytes(as: part) { return index }
            index = find(part[0].ascii, from: index + 1)
        }
        return count
    }

    /// The range without ASCII white space at either end.
    package var trimmedRange: Range<Int> {
        var start = 0
        var end = count
        while self[start].isWhitespace { start += 1 }
        while end > start, self[end - 1].isWhitespace { end -= 1 }
        return start..<end
    }
}

extension ByteView {
    /// Compares a word at a time, where `elementsEqual` would take each byte by itself.
    package func hasSameBytes(as other: ByteView) -> Bool {
        let one = UnsafeRawBufferPointer(buffer)
        let two = UnsafeRawBufferPointer(other.buffer)
        guard one.count == two.count else { return false }
        let end = one.count & ~7
        return stride(from: 0, to: end, by: 8).allSatisfy {
            one.loadUnaligned(fromByteOffset: $0, as: UInt64.self)
                == two.loadUnaligned(fromByteOffset: $0, as: UInt64.self)
        } && one[end...].elementsEqual(two[end...])
    }
}
