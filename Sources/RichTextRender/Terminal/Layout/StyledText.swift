import RichTextModel

/// All that is known about a run of text but its bytes.
struct SpanFormat: Hashable {
    var style: TerminalStyle
    var role: SpanRole
    /// An index into the display list's links, or -1.
    var link: Int32
    /// The text box that a laid-out span came from, which lets a search follow it past a float or a cell.
    var box: Int32 = -1
    var order: ReadingOrder = .unchanged

    init(_ style: TerminalStyle = TerminalStyle(), role: SpanRole = .decoration, link: Int32 = -1) {
        self.style = style
        self.role = role
        self.link = link
    }
}

/// Text in one buffer, with its formats beside it as data.
struct StyledText {
    struct Span: Hashable {
        var end: Int
        let format: SpanFormat
    }

    var bytes: ByteBuffer = ByteBuffer()
    var spans: [Span] = []
    /// The number of spans that may not grow any more, because their line or paragraph has ended.
    var sealed: Int = 0

    /// Gives `format` to the bytes that were appended since the last span.
    @inline(__always)
    mutating func endSpan(_ format: SpanFormat) {
        if spans.count > sealed, spans[spans.count - 1].format == format {
            spans[spans.count - 1].end = bytes.count
        } else {
            spans.append(Span(end: bytes.count, format: format))
        }
    }

    func start(ofSpan index: Int) -> Int { index == 0 ? 0 : spans[index - 1].end }

    mutating func truncate(to length: Int) {
        bytes.truncate(to: length)
        while !spans.isEmpty, start(ofSpan: spans.count - 1) >= length { spans.removeLast() }
        if !spans.isEmpty { spans[spans.count - 1].end = length }
    }

    mutating func removeAll() {
        bytes.truncate(to: 0)
        spans.removeAll(keepingCapacity: true)
        sealed = 0
    }
}
