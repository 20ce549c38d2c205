import RichTextModel

/// Writes text of one direction as a terminal must get it: from left to right, mirrored and joined.
struct GlyphWriter {
    /// One cluster, or a run of Hebrew letters and ASCII.
    private enum Part {
        case plain(Range<Int>)
        /// The scalar to draw, and the marks on it. A ligature has the marks of two letters.
        case cluster(UInt32, marks: Range<Int>, secondMarks: Range<Int> = 0..<0)
    }

    private(set) var bytes: ByteBuffer = ByteBuffer()
    /// How many columns ligatures have saved.
    private(set) var savedColumns: Int = 0
    private var parts: [Part] = []

    mutating func removeAll() {
        bytes.truncate(to: 0)
        savedColumns = 0
    }

    mutating func writeHyphen() { bytes.append(literal: "-") }

    mutating func writeLeftToRight(_ text: ByteView) {
        var index = 0
        while true {
            index = bytes.append(text, from: index) { $0 == "\u{C2}" || $0 == "\u{D8}" || $0 == "\u{E2}" }
            guard index < text.count else { return }
            let (scalar, length) = text.scalar(at: index)
            if !Self.isHidden(scalar) { bytes.append(text[index..<index + length]) }
            index += length
        }
    }

    /// Writes `range` backwards. The rest of its paragraph decides how the outermost letters join.
    @inline(__always)
    mutating func writeRightToLeft(_ range: Range<Int>, of text: ByteView, paragraph: Range<Int>) {
        let plainEnd = Self.endOfPlainText(in: text[0..<range.upperBound], from: range.lowerBound)
        guard plainEnd < range.upperBound else { return bytes.append(mirroring: range, of: text) }
        let start = paragraph.lowerBound
        writeClusters(range.lowerBound - start..<range.upperBound - start, of: text[paragraph])
    }

    private mutating func writeClusters(_ range: Range<Int>, of paragraph: ByteView) {
        let text = paragraph[0..<range.upperBound]
        parts.removeAll(keepingCapacity: true)
        var index = range.lowerBound
        while index < text.count {
            let plainEnd = Self.endOfPlainText(in: text, from: index)
            if plainEnd > index { parts.append(.plain(index..<plainEnd)) }
            index = plainEnd < text.count ? addCluster(in: text, at: plainEnd, of: paragraph) : plainEnd
        }
        for part in parts.reversed() {
            switch part {
            case .plain(let range): bytes.append(mirroring: range, of: paragraph)
            case .cluster(let scalar, let marks, let secondMarks):
                append(scalar)
                bytes.append(text[marks])
                bytes.append(text[secondMarks])
            }
        }
    }

    /// Adds the cluster at `start`, and returns where it ends.
    private mutating func addCluster(in text: ByteView, at start: Int, of paragraph: ByteView) -> Int {
        let (scalar, length) = text.scalar(at: start)
        let end = DisplayWidth.cluster(in: text, at: start).end
        guard !Self.isHidden(scalar) else { return start + length }
        let marks = start + length..<end
        let next = text.scalar(at: end)
        // A joiner between the two letters asks for them to stay apart.
        if text[end - 3] != 0xE2,
            let ligature = ArabicShaping.ligature(of: scalar, next.value, at: start, in: paragraph)
        {
            let alefEnd = DisplayWidth.cluster(in: text, at: end).end
            parts.append(.cluster(ligature, marks: marks, secondMarks: end + next.length..<alefEnd))
            savedColumns += 1
            return alefEnd
        }
        let form = ArabicShaping.form(of: scalar, at: start..<start + length, in: paragraph)
        parts.append(.cluster(form ?? BidiProperties(scalar).mirrored, marks: marks))
        return end
    }

    private mutating func append(_ scalar: UInt32) {
        let encoded = UTF8.encode(Unicode.Scalar(scalar) ?? "\u{FFFD}")
        if let encoded { for byte in encoded { bytes.append(byte) } }
    }

    /// The end of the Hebrew letters and the ASCII that have no marks.
    @inline(__always)
    private static func endOfPlainText(in text: ByteView, from start: Int) -> Int {
        guard text[start] < 0x80 || text[start] == 0xD7 else { return start }
        var end = text.find(from: start) {
            !($0.isHebrewLetterByte || $0.within(" ", "~"))
        }
        if text[end] & 0xC0 == 0x80 { end = text.scalarStart(before: end) }
        let isBeforeMark =
            end > start && text[end] >= 0xCC && ScalarProperties(text.scalar(at: end).value).extendsCluster
        return isBeforeMark ? text.scalarStart(before: end) : end
    }

    /// The soft hyphen, which terminals would show, and the marks of direction, which have done their work.
    private static func isHidden(_ scalar: UInt32) -> Bool {
        scalar == 0xAD || scalar == 0x61C || scalar == 0x200E || scalar == 0x200F
    }
}
