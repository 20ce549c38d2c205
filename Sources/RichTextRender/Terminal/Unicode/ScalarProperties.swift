import RichTextModel

/// The line-breaking classes of UAX #14, after rule LB1.
enum BreakClass: UInt8 {
    case al, bk, cm, zwj, sp, zw, wj, gl, b2, ba, bb, hy, cb, cl, cp, ex, `in`, ns, op, qu, `is`, nu, po, pr, sy
    case hl, id, eb, em, h2, h3, jl, jv, jt, ri
}

/// The grapheme cluster classes of UAX #29.
enum ClusterClass: UInt8 {
    case other, control, extend, zwj, regionalIndicator, prepend, spacingMark, l, v, t, lv, lvt, pictographic
}

/// What layout needs to know about one Unicode scalar.
struct ScalarProperties {
    private let bits: Int

    @inline(__always)
    init(_ scalar: UInt32) {
        @inline(__always) func entry(_ table: StaticString, _ index: Int, digits: Int) -> Int {
            let bytes = ByteView(table)
            let start = index &* digits
            let low = Int(bytes[start] &- 0x30) | Int(bytes[start &+ 1] &- 0x30) << 6
            return digits == 2 ? low : low | Int(bytes[start &+ 2] &- 0x30) << 12
        }
        let scalar = Int(scalar)
        let block = entry(GeneratedTables.top, scalar >> 9, digits: 2)
        let leaf = entry(GeneratedTables.middle, block << 5 | scalar >> 4 & 31, digits: 2)
        bits = entry(GeneratedTables.leaves, leaf << 4 | scalar & 15, digits: 3)
    }

    var breakClass: BreakClass { BreakClass(rawValue: UInt8(bits & 63)) ?? .al }
    var clusterClass: ClusterClass { ClusterClass(rawValue: UInt8(bits >> 6 & 15)) ?? .other }
    var width: Int { bits >> 10 & 3 }
    var isEastAsian: Bool { bits & 1 << 12 != 0 }
    var isUnassignedPictograph: Bool { bits & 1 << 13 != 0 }
    /// Whether U+FE0F turns the scalar into an emoji.
    var isEmojiBase: Bool { bits & 1 << 14 != 0 }

    /// Whether the scalar joins no neighbour of the same sort, which holds for the letters of most scripts.
    var standsAlone: Bool { bits >> 6 & 15 == ClusterClass.other.rawValue }

    /// Whether the scalar belongs to the cluster before it.
    var extendsCluster: Bool { clusterClass == .extend || clusterClass == .zwj || clusterClass == .spacingMark }
}
