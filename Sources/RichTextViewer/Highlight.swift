import RichTextRender

/// Some scalars in one span of a laid-out page.
struct Highlight: Equatable {
    let row: Int
    let span: Int
    var scalars: Range<Int>
}

extension TerminalLine {
    /// The line with a style on top of each of some parts.
    func applying(_ marks: [(Highlight, TerminalStyle)]) -> TerminalLine {
        TerminalLine(
            spans.enumerated().flatMap { number, span -> [Span] in
                let marks = marks.filter { $0.0.span == number }
                guard !marks.isEmpty else { return [span] }
                var index = 0
                return span.text.map { character in
                    let scalars = index..<index + character.unicodeScalars.count
                    index = scalars.upperBound
                    return Span(
                        String(character),
                        style: marks.reduce(span.style) {
                            $1.0.scalars.overlaps(scalars) ? $0.applying($1.1) : $0
                        })
                }
            })
    }
}
