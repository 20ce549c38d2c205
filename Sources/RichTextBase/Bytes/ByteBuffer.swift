/// A growing run of bytes with value semantics. Appending to it costs less than to an `Array`.
@usableFromInline
package struct ByteBuffer: @unchecked Sendable {
    /// Holds the bytes as tail storage. For borrowed memory, such as an mmap, it holds the way to free it.
    @usableFromInline
    final class Storage: ManagedBuffer<(() -> Void)?, UInt8> {
        static func make(capacity: Int, release: (() -> Void)? = nil) -> Storage {
            unsafeDowncast(create(minimumCapacity: capacity) { _ in release }, to: Storage.self)
        }

        deinit { header?() }
    }

    @usableFromInline var storage: Storage?
    /// The first byte, in the storage or in borrowed memory.
    @usableFromInline var start: UnsafeMutableRawPointer = UnsafeMutableRawPointer(
        mutating: ("" as StaticString).utf8Start)
    @usableFromInline var capacity: Int = 0
    @usableFromInline var length: Int = 0

    package init() {}

    /// Wraps memory that is never written: with no capacity, any change makes a copy first.
    package init(borrowing start: UnsafeMutableRawPointer, count: Int, release: (() -> Void)? = nil) {
        storage = .make(capacity: 0, release: release)
        self.start = start
        length = count
    }

    package init(_ bytes: some Sequence<UInt8>) {
        if bytes.withContiguousStorageIfAvailable({ append(ByteView($0)) }) == nil {
            for byte in bytes { append(byte) }
        }
    }

    /// Lends `bytes` without a copy where they lie in one piece. `body` must not keep the buffer.
    package static func lending<Value, Failure>(
        _ bytes: some Sequence<UInt8>, _ body: (ByteBuffer) throws(Failure) -> Value
    ) throws(Failure) -> Value {
        let result = bytes.withContiguousStorageIfAvailable { storage in
            let start = UnsafeMutableRawPointer(mutating: ByteView(storage).start)
            let borrowed = ByteBuffer(borrowing: start, count: storage.count)
            return Result { () throws(Failure) in try body(borrowed) }
        }
        guard let result else { return try body(ByteBuffer(bytes)) }
        return try result.get()
    }

    @inlinable package var count: Int { length }
    @inlinable package var isEmpty: Bool { length == 0 }
    package var spareCapacity: Int { capacity - length }
    package var array: [UInt8] { withBytes { Array($0.buffer) } }
    package var string: String { withBytes(\.string) }

    /// The byte at `index`, or zero outside the buffer.
    @inlinable package subscript(index: Int) -> UInt8 { ByteView(start: start, count: length)[index] }
    @inlinable package var last: UInt8 { self[length &- 1] }

    @inlinable @inline(__always)
    package func withBytes<Result, Failure>(_ body: (ByteView) throws(Failure) -> Result) throws(Failure)
        -> Result
    {
        defer { extendLifetime(storage) }
        return try body(ByteView(start: start, count: length))
    }

    @inlinable @inline(__always)
    package mutating func reserve(_ extra: Int) {
        if extra > capacity &- length || !isKnownUniquelyReferenced(&storage) { reallocate(extra) }
    }

    @usableFromInline @inline(never)
    mutating func reallocate(_ extra: Int) {
        if length + extra > capacity {
            capacity = max(length + extra, capacity * (capacity < 16 << 10 ? 4 : 2), 120)
        }
        let fresh = Storage.make(capacity: capacity)
        let freshStart = fresh.withUnsafeMutablePointerToElements { UnsafeMutableRawPointer($0) }
        freshStart.copyMemory(from: start, byteCount: length)
        storage = fresh
        start = freshStart
    }

    @inlinable @inline(__always)
    package mutating func append(_ byte: UInt8) {
        reserve(1)
        start.storeBytes(of: byte, toByteOffset: length, as: UInt8.self)
        length &+= 1
    }

    @inlinable @inline(__always)
    package mutating func append(_ bytes: ByteView) {
        guard bytes.count > 0 else { return }
        reserve(bytes.count)
        appendReserved(bytes)
    }

    /// Appends bytes between two literals.
    @inlinable @inline(__always)
    package mutating func append(_ before: StaticString, _ bytes: ByteView, _ after: StaticString) {
        reserve(before.utf8CodeUnitCount &+ bytes.count &+ after.utf8CodeUnitCount)
        appendReserved(ByteView(before))
        appendReserved(bytes)
        appendReserved(ByteView(after))
    }

    @inlinable @inline(__always)
    mutating func appendReserved(_ bytes: ByteView) {
        (start + length).copyMemory(from: bytes.start, byteCount: bytes.count)
        length &+= bytes.count
    }

    @inlinable @inline(__always)
    package mutating func append(literal: StaticString) { append(ByteView(literal)) }

    @inlinable @inline(__always)
    package mutating func append(_ text: String) { text.withBytes { append($0) } }

    @inlinable
    package mutating func append(_ other: ByteBuffer) { other.withBytes { append($0) } }

    @inlinable
    package mutating func append(spaces count: Int) {
        guard count > 0 else { return }
        reserve(count)
        (start + length).initializeMemory(as: UInt8.self, repeating: 0x20, count: count)
        length &+= count
    }

    /// Appends `bytes`, with what `replacement` gives in place of each that `stop` picks out, up to the first for
    /// which it gives nil. Returns where that is.
    @inlinable @inline(__always)
    package mutating func append(
        _ bytes: ByteView, from index: Int, replacing stop: (ByteChunk) -> ByteChunk.Matches,
        with replacement: (UInt8) -> StaticString?
    ) -> Int {
        precondition(index >= 0 && index <= bytes.count)
        reserve(bytes.count &- index &+ 16)
        var index = index
        while true {
            index = appendReserved(bytes, from: index, until: stop)
            guard index < bytes.count, let literal = replacement(bytes[index]) else { return index }
            index &+= 1
            // The storage is known to be unique by now, and asking again would cost a call.
            let needed = literal.utf8CodeUnitCount &+ bytes.count &- index &+ 16
            if needed > capacity &- length { reallocate(needed) }
            appendReserved(ByteView(literal))
        }
    }

    /// Appends `bytes` from `index` up to the first that `stop` picks out, and returns where that is.
    @inlinable @inline(__always)
    package mutating func append(
        _ bytes: ByteView, from index: Int, until stop: (ByteChunk) -> ByteChunk.Matches
    ) -> Int {
        append(bytes, from: index, replacing: stop) { _ in nil }
    }

    /// Each chunk is stored as it is tested, so the text is passed over only once.
    @inlinable @inline(__always)
    mutating func appendReserved(
        _ bytes: ByteView, from index: Int, until stop: (ByteChunk) -> ByteChunk.Matches
    ) -> Int {
        let destination = start + (length &- index)
        @inline(__always) func pass(_ chunk: ByteChunk, at offset: Int) -> UInt32 {
            destination.storeBytes(of: chunk.bytes, toByteOffset: offset, as: SIMD16<Int8>.self)
            return stop(chunk).bits
        }
        var position = index
        var matches = UInt32(0)
        while position <= bytes.count &- 16 {
            matches = pass(ByteChunk(bytes.start + position), at: position)
            if matches != 0 { break }
            position &+= 16
        }
        if matches == 0, bytes.count &- index >= 16 {
            // The last chunk overlaps bytes that have passed the test already.
            position = bytes.count &- 16
            matches = pass(ByteChunk(bytes.start + position), at: position)
        } else if matches == 0 {
            matches = pass(ByteChunk(bytes.start + position, count: bytes.count &- position), at: position)
        }
        position = min(position &+ matches.trailingZeroBitCount, bytes.count)
        length &+= position &- index
        return position
    }

    /// Appends the last `length` bytes `count` more times.
    package mutating func repeatLast(_ length: Int, count: Int) {
        precondition(length <= self.length)
        reserve(length * count)
        let pattern = start + self.length - length
        let end = self.length + length * count
        while self.length < end {
            let step = min(start + self.length - pattern, end - self.length)
            (start + self.length).copyMemory(from: pattern, byteCount: step)
            self.length += step
        }
    }

    /// Appends a number that is not negative, in decimal.
    package mutating func append(number: Int) {
        if number >= 10 { append(number: number / 10) }
        append(UInt8(0x30 + number % 10))
    }

    /// Lets `fill` write up to `limit` more bytes. It returns how many it wrote.
    package mutating func append<Failure>(
        atMost limit: Int, _ fill: (UnsafeMutableRawBufferPointer) throws(Failure) -> Int
    ) throws(Failure) {
        reserve(limit)
        let written = try fill(UnsafeMutableRawBufferPointer(start: start + length, count: limit))
        precondition((0...limit).contains(written))
        length += written
    }

    /// The later bytes, which share this buffer's memory until either changes.
    package func dropFirst(_ count: Int) -> ByteBuffer {
        precondition(count >= 0 && count <= length)
        var rest = self
        rest.start = start + count
        rest.length = length - count
        rest.capacity = 0
        return rest
    }

    /// Drops all but the first `count` bytes, and keeps the memory.
    @inlinable
    package mutating func truncate(to count: Int) {
        precondition(count >= 0 && count <= length)
        length = count
    }
}
