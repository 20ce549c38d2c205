import RichTextModel

/// Where a span of a reordered line came from, so that the viewer can read the line in its logical order.
package struct ReadingOrder: Sendable, Hashable {
    private var bits: UInt16 = 0

    /// For a span of a line that was not reordered.
    static var unchanged: ReadingOrder { ReadingOrder() }

    /// The span's place among those of its paragraph on its line.
    var rank: Int { Int(bits >> 1) }
    /// Whether the span is read from right to left.
    var isReversed: Bool { bits & 1 != 0 }
}

extension ReadingOrder {
    init(rank: Int, isReversed: Bool) { bits = UInt16(clamping: rank + 1) << 1 | (isReversed ? 1 : 0) }
}

/// Puts the lines of a paragraph into visual order, one after the other, once it is known where each ends.
struct VisualLine {
    /// Text of one level and one span.
    struct Piece {
        /// Its bytes: first in the paragraph, and then in `glyphs`.
        var range: Range<Int>
        let level: UInt8
        let span: Int
        let rank: Int
        var isHyphen: Bool = false

        var order: ReadingOrder { ReadingOrder(rank: rank, isReversed: level % 2 == 1) }
    }

    /// The pieces of the last line, from left to right.
    private(set) var pieces: [Piece] = []
    private(set) var glyphs: GlyphWriter = GlyphWriter()
    private var paragraph: BidiParagraph = BidiParagraph()
    /// The first run that reaches into the next line.
    private var run: Int = 0
    private var paragraphRange: Range<Int> = 0..<0
    private var mirroredMarkers: [String: String] = [:]

    /// Starts on the paragraph that runs from `start` to the end of `text`.
    mutating func begin(
        _ text: ByteView, from start: Int, controls: ArraySlice<DirectionControl> = [],
        direction: TextDirection?
    ) {
        paragraph.resolve(text, from: start, controls: controls, direction: direction)
        paragraphRange = start..<text.count
        run = 0
    }

    /// Orders the next line. `span` is the first of `spans` that may reach into it, and only moves forward.
    mutating func order(
        _ line: Range<Int>, of text: ByteView, spans: [StyledText.Span], span: inout Int,
        endsInHyphen: Bool = false
    ) {
        split(line, of: text[0..<line.upperBound], spans: spans, span: &span)
        if endsInHyphen, let last = pieces.last {
            pieces.append(
                Piece(range: 0..<0, level: last.level, span: last.span, rank: pieces.count, isHyphen: true))
        }
        pieces.reorder { $0.level }

        glyphs.removeAll()
        for index in pieces.indices {
            let piece = pieces[index]
            let start = glyphs.bytes.count
            if piece.isHyphen {
                glyphs.writeHyphen()
            } else if piece.level % 2 == 0 {
                glyphs.writeLeftToRight(text[piece.range])
            } else {
                glyphs.writeRightToLeft(piece.range, of: text, paragraph: paragraphRange)
            }
            pieces[index].range = start..<glyphs.bytes.count
        }
    }

    /// Whether the piece to the right of one has the same format.
    @inline(__always)
    func continuesSpan(after index: Int) -> Bool {
        guard index + 1 < pieces.count else { return false }
        return pieces[index + 1].span == pieces[index].span
            && pieces[index + 1].isHyphen == pieces[index].isHyphen
    }

    /// Cuts a line wherever its level or its span changes.
    private mutating func split(
        _ line: Range<Int>, of text: ByteView, spans: [StyledText.Span], span: inout Int
    ) {
        pieces.removeAll(keepingCapacity: true)
        guard !line.isEmpty else { return }
        let wordsEnd = Self.startOfTrailingSpace(in: line, of: text)
        var start = line.lowerBound
        while paragraph.runs[run].end <= start { run += 1 }
        while start < line.upperBound {
            while spans[span].end <= start { span += 1 }
            var level = paragraph.baseLevel
            var end = min(spans[span].end, line.upperBound)
            if start < wordsEnd {
                level = paragraph.runs[run].level
                end = max(min(end, wordsEnd, paragraph.runs[run].end), start)
                if end > start { end = Self.endOfMarks(from: end, in: text) }
                if paragraph.runs[run].end <= end { run += 1 }
            }
            pieces.append(Piece(range: start..<end, level: level, span: span, rank: pieces.count))
            start = end
        }
    }

    /// A mark stays on its letter, even where it has another style.
    @inline(__always)
    private static func endOfMarks(from start: Int, in text: ByteView) -> Int {
        var end = start
        while text[end] >= 0xCC, !text.hasHebrewLetter(at: end),
            ScalarProperties(text.scalar(at: end).value).extendsCluster
        {
            end += text.scalar(at: end).length
        }
        return end
    }

    /// White space at the end of a line takes the paragraph's level (rule L1). ASCII spaces are gone already.
    private static func startOfTrailingSpace(in line: Range<Int>, of text: ByteView) -> Int {
        var end = line.upperBound
        while end > line.lowerBound, text[end - 1] == " " || text[end - 3] >= 0xE1 {
            let previous = text.scalarStart(before: end)
            guard BidiProperties(text.scalar(at: previous).value).bidiClass == .ws else { break }
            end = previous
        }
        return end
    }

    /// A marker or a bar as it looks on the right: "1." becomes ".1", and an arrow points the other way.
    mutating func mirrorImage(of marker: String) -> String {
        if let known = mirroredMarkers[marker] { return known }
        let image = Self.turnedGlyphs[marker] ?? ordered(marker, direction: .rightToLeft)
        // A list can have any number of items, and only the first few numbers come again.
        if mirroredMarkers.count < 64 { mirroredMarkers[marker] = image }
        return image
    }

    /// Glyphs that themes use, and that Unicode gives no mirror image.
    private static let turnedGlyphs: [String: String] = [
        "▸": "◂", "▶": "◀", "▹": "◃", "▷": "◁", "►": "◄", "→": "←", "▌": "▐", "▏": "▕",
    ]

    /// A text of one line and one style, in visual order.
    mutating func ordered(_ text: String, direction: TextDirection?) -> String {
        text.withBytes { bytes in
            var span = 0
            begin(bytes, from: 0, direction: direction)
            order(
                0..<bytes.count, of: bytes, spans: [StyledText.Span(end: bytes.count, format: SpanFormat())],
                span: &span)
        }
        return glyphs.bytes.string
    }
}

extension String {
    /// A line of safe text in visual order, in the direction of its first strong letter.
    package var inVisualOrder: String {
        guard withBytes({ $0.hasRightToLeftText }) else { return self }
        var line = VisualLine()
        return line.ordered(self, direction: nil)
    }
}
