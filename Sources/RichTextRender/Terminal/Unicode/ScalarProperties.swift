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
        bits = PackedTable(GeneratedTables.leaves, digits: 3).entry(
            for: scalar, top: GeneratedTables.top, middle: GeneratedTables.middle)
    }

    var breakClass: BreakClass { BreakClass(rawValue: UInt8(bits & 63)) ?? .al }
    var clusterClass: ClusterClass { ClusterClass(rawValue: UInt8(bits >> 6 & 15)) ?? .other }
    var width: Int { bits >> 10 & 3 }
    var isEastAsian: Bool { bits & 1 << 12 != 0 }
    var isUnassignedPictograph: Bool { bits & 1 << 13 != 0 }
    /// Whether U+FE0F turns the scalar into an emoji.
    var isEmojiBase: Bool { bits & 1 << 14 != 0 }
    /// Whether the syllable goes on after the scalar, as it does after a leading vowel or a virama.
    var bindsNext: Bool { bits & 1 << 15 != 0 }
    /// Whether the scalar is a vowel or a sign that belongs to the letter before it.
    var bindsPrevious: Bool { bits & 1 << 16 != 0 }

    var isHangul: Bool { (BreakClass.h2.rawValue...BreakClass.jt.rawValue).contains(breakClass.rawValue) }

    /// Whether the scalar joins no neighbour of the same sort, which holds for the letters of most scripts.
    var standsAlone: Bool { bits >> 6 & 15 == ClusterClass.other.rawValue }

    /// Whether the scalar belongs to the cluster before it.
    var extendsCluster: Bool { clusterClass == .extend || clusterClass == .zwj || clusterClass == .spacingMark }
}
