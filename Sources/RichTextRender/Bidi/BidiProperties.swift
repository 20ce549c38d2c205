import RichTextModel

/// The bidirectional classes of UAX #9, under its own short names.
enum BidiClass: UInt8 {
    case l, r, al, en, es, et, an, cs, nsm, bn, b, s, ws, on
    case lre, lro, rle, rlo, pdf, lri, rli, fsi, pdi

    /// The direction of a letter. Other classes have none of their own.
    var direction: TextDirection? {
        switch self {
        case .l: .leftToRight
        case .r, .al: .rightToLeft
        default: nil
        }
    }

    var opensIsolate: Bool { self == .lri || self == .rli || self == .fsi }

    /// Whether rule X9 takes the class out, so that the later rules look past it.
    var isRemoved: Bool { BidiClassSet.removed.contains(self) }
}

/// Some bidirectional classes, as bits.
struct BidiClassSet {
    private var bits: UInt32 = 0

    static var removed: BidiClassSet { BidiClassSet().adding(.bn).adding(.lre, through: .pdf) }
    /// Embeddings, overrides and isolates.
    static var explicit: BidiClassSet { BidiClassSet().adding(.lre, through: .pdi) }
    /// Numbers, and the signs that can become part of one.
    static var numeric: BidiClassSet { BidiClassSet().adding(.en, through: .cs) }

    /// The set with one more class, or with all from `first` to `last`.
    @inline(__always)
    func adding(_ first: BidiClass, through last: BidiClass? = nil) -> BidiClassSet {
        let range = (2 &<< UInt32((last ?? first).rawValue)) &- (1 &<< UInt32(first.rawValue)) as UInt32
        return BidiClassSet(bits: bits | range)
    }

    @inline(__always)
    func contains(_ kind: BidiClass) -> Bool { bits &>> UInt32(kind.rawValue) & 1 != 0 }

    func overlaps(_ other: BidiClassSet) -> Bool { bits & other.bits != 0 }
}

/// How a letter of a cursive script joins its neighbours. Right and left are as the letter is seen.
enum JoiningType: UInt8 {
    case nonJoining, transparent, right, left, dual, causing

    var joinsPrevious: Bool { self == .right || self == .dual || self == .causing }
    var joinsNext: Bool { self == .left || self == .dual || self == .causing }
}

/// What ordering and shaping need to know about one Unicode scalar.
struct BidiProperties {
    let scalar: UInt32
    private let bits: Int

    @inline(__always)
    init(_ scalar: UInt32) {
        self.scalar = scalar
        bits = PackedTable(GeneratedBidiTables.leaves, digits: 2).entry(
            for: scalar, top: GeneratedBidiTables.top, middle: GeneratedBidiTables.middle)
    }

    var bidiClass: BidiClass { BidiClass(rawValue: UInt8(bits & 31)) ?? .l }
    var joiningType: JoiningType { JoiningType(rawValue: UInt8(bits >> 5 & 7)) ?? .nonJoining }

    /// The scalar that looks like this one's mirror image, or else the scalar itself.
    var mirrored: UInt32 {
        guard bits & 1 << 10 != 0 else { return scalar }
        let pairs = PackedTable(GeneratedBidiTables.mirrors, digits: 3)
        let pair = (0..<pairs.count / 2).partitioningIndex { pairs[$0 * 2] >= Int(scalar) }
        return UInt32(pairs[pair * 2 + 1])
    }

    /// What pairs the scalar with another, if it is a bracket.
    @inline(__always)
    var bracket: BidiResolver.Bracket? {
        guard bits >> 8 & 3 != 0 else { return nil }
        let opens = bits & 1 << 8 != 0
        let opener = opens ? scalar : mirrored
        // The two angle brackets are canonically equivalent, so either closes the other.
        return BidiResolver.Bracket(pair: opener == 0x2329 ? 0x3008 : opener, opens: opens)
    }
}

extension ByteChunk {
    /// The bytes of U+05D0 to U+05FF: Hebrew letters without their points.
    ///
    /// Other scalars have such later bytes too, so a search must start at the first byte of a scalar.
    @inline(__always)
    var isHebrewLetterByte: Matches { self == "\u{D7}" || within("\u{90}", "\u{BF}") }
}

extension ByteView {
    @inline(__always)
    func hasHebrewLetter(at index: Int) -> Bool { self[index] == 0xD7 && self[index &+ 1] >= 0x90 }

    /// Whether the text has a right-to-left letter or mark, or an Arabic digit. Other text is never reordered.
    package var hasRightToLeftText: Bool {
        var index = 0
        while true {
            index = find(from: index) {
                $0.within("\u{D6}", "\u{E0}") || $0 == "\u{E2}" || $0.within("\u{EF}", "\u{F0}")
            }
            guard index < count else { return false }
            let (value, length) = scalar(at: index)
            let kind = BidiProperties(value).bidiClass
            if kind == .r || kind == .al || kind == .an { return true }
            index += length
        }
    }
}
