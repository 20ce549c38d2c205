import RichTextModel

/// Laid-out lines. Spaces are held back until something follows them, so that no line ends in any.
struct LineBuffer {
    struct Line {
        let spanEnd: Int
        let width: Int
    }

    private(set) var text: StyledText = StyledText()
    private(set) var lines: [Line] = []
    /// The width of the line so far, with its held spaces.
    private(set) var column: Int = 0
    private var heldSpaces: Int = 0

    var count: Int { lines.count }
    var widest: Int { lines.reduce(0) { max($0, $1.width) } }

    @inline(__always)
    mutating func pad(_ count: Int) {
        guard count > 0 else { return }
        heldSpaces += count
        column += count
    }

    @inline(__always)
    mutating func pad(to target: Int) { pad(target - column) }

    /// Appends bytes. `width` may be given all at once with any part of a longer text.
    @inline(__always)
    mutating func append(_ bytes: ByteView, width: Int, _ format: SpanFormat) {
        if heldSpaces > 0 { releaseSpaces() }
        text.bytes.append(bytes)
        text.endSpan(format)
        column += width
    }

    mutating func append(_ string: String, width: Int, _ format: SpanFormat) {
        string.withBytes { append($0, width: width, format) }
    }

    /// Appends a glyph of one column several times.
    mutating func append(_ glyph: String, times: Int, _ format: SpanFormat) {
        guard times > 0 else { return }
        append(glyph, width: times, format)
        text.bytes.repeatLast(glyph.utf8.count, count: times - 1)
        text.endSpan(format)
    }

    /// Appends one line of another buffer, if it has that line.
    mutating func append(line index: Int, of other: LineBuffer, droppingIndent dropped: Int = 0) {
        guard other.lines.indices.contains(index) else { return }
        let first = index == 0 ? 0 : other.lines[index - 1].spanEnd
        var start = other.text.start(ofSpan: first) + dropped
        other.text.bytes.withBytes { bytes in
            for span in other.text.spans[first..<other.lines[index].spanEnd] {
                append(bytes[start..<span.end], width: 0, span.format)
                start = span.end
            }
        }
        column += other.lines[index].width - dropped
    }

    /// The spaces that a line was padded with at its start.
    func indent(ofLine index: Int) -> Int {
        let first = index == 0 ? 0 : lines[index - 1].spanEnd
        guard first < lines[index].spanEnd, text.spans[first].format == SpanFormat() else { return 0 }
        let range = text.start(ofSpan: first)..<text.spans[first].end
        return range.prefix { text.bytes[$0] == " " }.count
    }

    /// The lines, moved to the left as far as they all can be.
    var withoutCommonIndent: LineBuffer {
        let filled = lines.indices.filter { lines[$0].width > 0 }
        guard let common = filled.map(indent).min(), common > 0 else { return self }
        var moved = LineBuffer()
        for index in lines.indices {
            if lines[index].width > 0 { moved.append(line: index, of: self, droppingIndent: common) }
            moved.endLine()
        }
        return moved
    }

    private mutating func releaseSpaces() {
        text.bytes.append(spaces: exchange(&heldSpaces, with: 0))
        text.endSpan(SpanFormat())
    }

    mutating func endLine() {
        text.sealed = text.spans.count
        lines.append(Line(spanEnd: text.spans.count, width: column - heldSpaces))
        column = 0
        heldSpaces = 0
    }

    mutating func removeAll() {
        text.removeAll()
        lines.removeAll(keepingCapacity: true)
    }

    func terminalLines(links: [String]) -> [TerminalLine] {
        text.bytes.withBytes { bytes in
            func span(at index: Int) -> TerminalLine.Span {
                let format = text.spans[index].format
                let words = bytes[text.start(ofSpan: index)..<text.spans[index].end].validatedString()
                var span = TerminalLine.Span(words, style: format.style, role: format.role)
                span.link = format.link < 0 ? nil : links[Int(format.link)]
                span.box = Int(format.box)
                span.order = format.order
                return span
            }
            var first = 0
            return lines.map { TerminalLine((exchange(&first, with: $0.spanEnd)..<$0.spanEnd).map(span)) }
        }
    }
}
