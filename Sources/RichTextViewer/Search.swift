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
            for number in line.readingOrder {
                let span = line.spans[number]
                var letters = paragraphs.removeValue(forKey: span.box) ?? []
                if let last = letters.last, last.place.row != row {
                    letters.append(Letter(scalar: "\n", place: last.place))
                }
                span.forEachWrittenScalar { scalar, index in
                    let folded = scalar == "\u{A0}" ? " " : ignoresCase ? lowercased(scalar) : scalar
                    letters.append(Letter(scalar: folded, place: (row, number, index)))
                }
                paragraphs[span.box] = letters
            }
            // Boxes are numbered anew in each run of blocks.
            guard layout.runEnds.contains(row + 1) else { continue }
            for letters in paragraphs.values { matches += Self.matches(of: wanted, in: letters) }
            paragraphs = [:]
        }
        return sortedAsRead(matches, in: layout)
    }

    /// The sort is stable, and the matches of one span were found in the order in which they are read.
    private static func sortedAsRead(_ matches: [[Highlight]], in layout: PageLayout) -> [[Highlight]] {
        Dictionary(grouping: matches) { $0[0].row }.sorted { $0.key < $1.key }.flatMap { row, matches in
            guard matches.count > 1 else { return matches }
            let places = Dictionary(uniqueKeysWithValues: zip(layout.lines[row].readingOrder, 0...))
            return matches.sorted { places[$0[0].span, default: 0] < places[$1[0].span, default: 0] }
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
                var scalars = index..<index + 1
                // In right-to-left text, a part grows to the left.
                if parts.last?.row == row, parts.last?.span == span {
                    let earlier = parts.removeLast().scalars
                    scalars = min(earlier.lowerBound, index)..<max(earlier.upperBound, index + 1)
                }
                parts.append(Highlight(row: row, span: span, scalars: scalars))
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
