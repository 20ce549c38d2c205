import RichTextModel

/// Numbers that `Scripts/generate-unicode-tables` has written in base 64, lowest digit first.
struct PackedTable {
    private let bytes: ByteView
    /// The digits of each number: two or three.
    private let digits: Int

    @inline(__always)
    init(_ literal: StaticString, digits: Int) {
        bytes = ByteView(literal)
        self.digits = digits
    }

    var count: Int { bytes.count / digits }

    @inline(__always)
    subscript(index: Int) -> Int {
        let start = index &* digits
        let low = Int(bytes[start] &- 0x30) | Int(bytes[start &+ 1] &- 0x30) << 6
        return digits == 2 ? low : low | Int(bytes[start &+ 2] &- 0x30) << 12
    }

    /// The number for a scalar, where this is the last stage of a three-stage table.
    @inline(__always)
    func entry(for scalar: UInt32, top: StaticString, middle: StaticString) -> Int {
        let scalar = Int(scalar)
        let block = PackedTable(top, digits: 2)[scalar >> 9]
        let leaf = PackedTable(middle, digits: 2)[block << 5 | scalar >> 4 & 31]
        return self[leaf << 4 | scalar & 15]
    }
}
