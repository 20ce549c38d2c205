import RichTextRender

/// Finds text in a laid-out page, also where it wraps, stands beside a float or changes style.
///
/// Case is ignored unless the query has a capital letter.
enum Search {
    /// A scalar with its place. The end of a row is a newline, which matches a space or nothing.
    private struct Letter {
        let scalar: Unicode.Scalar
        var place: (row: Int, span: Int, index: Int) = (0, 0, 0)
    }

    /// The matches from top to bottom, each as its parts.
    static func matches(of query: String, in layout: PageLayout) -> [[Highlight]] {
        let ignoresCase = query == query.lowercased()
        let wanted = Array(query.split(separator: " ").joined(separator: " ").unicodeScalars)
        guard !wanted.isEmpty else { return [] }

        var matches: [[Highlight]] = []
        var paragraphs: [Int: [Letter]] = [:]
        for (row, line) in layout.lines.enumerated() {
            for (number, span) in line.spans.enumerated() where span.role == .text {
                if let last = paragraphs[span.box]?.last, last.place.row != row {
                    paragraphs[span.box]?.append(Letter(scalar: "\n", place: last.place))
                }
                paragraphs[span.box, default: []] += span.text.unicodeScalars.enumerated().map {
                    index, scalar in
                    Letter(
                        scalar: scalar == "\u{A0}" ? " " : ignoresCase ? lowercased(scalar) : scalar,
                        place: (row, number, index))
                }
            }
            // Boxes are numbered anew in each run of blocks.
            guard layout.runEnds.contains(row + 1) else { continue }
            for letters in paragraphs.values { matches += Self.matches(of: wanted, in: letters) }
            paragraphs = [:]
        }
        return matches.sorted {
            ($0[0].row, $0[0].span, $0[0].scalars.lowerBound) < (
                $1[0].row, $1[0].span, $1[0].scalars.lowerBound
            )
        }
    }

    /// The text from the first match on, under the same rules.
    static func excerpt(at query: String, in text: String) -> String? {
        func plain(_ text: String) -> String {
            text.unicodeScalars.split { $0 == " " || $0 == "\n" || $0 == "\u{A0}" }.map { String($0) }.joined(
                separator: " ")
        }
        let wanted = plain(query)
        let text = plain(text)
        let scalars =
            query == query.lowercased() ? text.unicodeScalars.map(lowercased) : Array(text.unicodeScalars)
        guard !wanted.isEmpty, let range = scalars.firstRange(of: wanted.unicodeScalars) else { return nil }
        return String(String.UnicodeScalarView(text.unicodeScalars.dropFirst(range.lowerBound).prefix(100)))
    }

    private static func lowercased(_ scalar: Unicode.Scalar) -> Unicode.Scalar {
        if scalar.isASCII {
            return ("A"..."Z").contains(scalar) ? Unicode.Scalar(UInt8(scalar.value) | 0x20) : scalar
        }
        return scalar.properties.lowercaseMapping.unicodeScalars.first ?? scalar
    }

    private static func matches(of wanted: [Unicode.Scalar], in letters: [Letter]) -> [[Highlight]] {
        var matches: [[Highlight]] = []
        var start = 0
        while start < letters.count {
            guard letters[start].scalar == wanted[0], let end = end(of: wanted, in: letters, from: start) else {
                start += 1
                continue
            }
            var parts: [Highlight] = []
            for letter in letters[start..<end] where letter.scalar != "\n" {
                let (row, span, index) = letter.place
                let first =
                    parts.last?.row == row && parts.last?.span == span
                    ? parts.removeLast().scalars.lowerBound : index
                parts.append(Highlight(row: row, span: span, scalars: first..<index + 1))
            }
            matches.append(parts)
            start = end
        }
        return matches
    }

    private static func end(of wanted: [Unicode.Scalar], in letters: [Letter], from start: Int) -> Int? {
        var index = start
        for scalar in wanted {
            let before = index
            while index < letters.count,
                letters[index].scalar == "\n" || (scalar == " " && letters[index].scalar == " ")
            { index += 1 }
            guard scalar == " " ? index > before : index < letters.count && letters[index].scalar == scalar
            else { return nil }
            if scalar != " " { index += 1 }
        }
        return index
    }
}
