/// The value of a text node. A reader packs these into shared slabs of memory, which saves an allocation for each.
@usableFromInline
package enum PooledText: @unchecked Sendable {
    /// Its bytes never change once a text refers to them.
    @usableFromInline package typealias Slab = ManagedBuffer<Void, UInt8>

    case empty
    case pooled(Slab, start: UInt32, count: UInt32)
    indirect case string(String)

    init(_ string: String) { self = string.isEmpty ? .empty : .string(string) }

    @inlinable package var isEmpty: Bool { if case .empty = self { true } else { false } }

    package var count: Int { withBytes(\.count) }

    var string: String {
        if case .string(let string) = self { string } else { withBytes { $0.validatedString() } }
    }

    /// Lends the text's UTF-8.
    @inlinable @inline(__always)
    package func withBytes<Result>(_ body: (ByteView) -> Result) -> Result {
        switch self {
        case .empty: body(ByteView(""))
        case .string(let string): string.withBytes(body)
        case .pooled(let slab, let start, let count):
            slab.withUnsafeMutablePointerToElements {
                body(ByteView(UnsafeBufferPointer(start: $0 + Int(start), count: Int(count))))
            }
        }
    }
}

extension PooledText: Hashable, CustomDebugStringConvertible {
    @usableFromInline
    package static func == (left: PooledText, right: PooledText) -> Bool { left.string == right.string }

    @usableFromInline
    package func hash(into hasher: inout Hasher) { hasher.combine(string) }

    @usableFromInline package var debugDescription: String { string.debugDescription }
}

/// Fills slabs with texts.
package struct TextPool {
    /// Allocators keep blocks of this size at hand, and a node that outlives its document holds on to little.
    private static let slabSize: Int = 1_000

    private var slab: PooledText.Slab?
    private var free: Range<Int> = 0..<0

    package init() {}

    /// A text node of valid UTF-8.
    package mutating func node(_ text: ByteView, marks: [Mark]) -> TextNode {
        TextNode(
            pooled: self.text(ofAtMost: text.count) { $0.append(text) }, marks: marks.isEmpty ? nil : marks)
    }

    /// The text that `write` gives, which must be valid UTF-8.
    @inline(__always)
    mutating func text(ofAtMost limit: Int, _ write: (inout ByteWriter) -> Void) -> PooledText {
        guard limit <= UInt32.max else { return .string(String(writingAtMost: limit, write)) }
        if limit > free.count { startSlab(size: max(limit, Self.slabSize)) }
        guard let slab, limit > 0 else { return .empty }
        let start = free.lowerBound
        let count = slab.withUnsafeMutablePointerToElements {
            ByteWriter.fill(UnsafeMutableBufferPointer(start: $0 + start, count: limit), with: write)
        }
        free = start + count..<free.upperBound
        return .pooled(slab, start: UInt32(truncatingIfNeeded: start), count: UInt32(truncatingIfNeeded: count))
    }

    @inline(never)
    private mutating func startSlab(size: Int) {
        slab = .create(minimumCapacity: size) { _ in }
        free = 0..<size
    }
}
