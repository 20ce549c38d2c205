import RichTextModel

/// Finds where lines end: by UAX #14, with a few tailorings and a fast path for ASCII.
struct LineBreaker {
    /// One line of a text.
    struct Line {
        /// The end of what is shown, without trailing spaces.
        var end: Int
        var width: Int
        /// Where the next line starts.
        var next: Int
        var endsInHyphen: Bool = false
        /// Whether the line ends inside a word, for want of any better place.
        var isCut: Bool = false
    }

    /// Spaces, hyphens, slashes and dashes.
    private static let wordEnds: [BreakClass] = [.sp, .zw, .hy, .ba, .sy, .b2]

    let text: ByteView
    /// Whether to break at hyphens and slashes only where nothing else helps, as in the cells of a table.
    var keepsWords: Bool = false

    /// The line that starts at `start`. It holds at least one cluster, so `room` must be two or more.
    func line(from start: Int, room: Int) -> Line {
        let (end, width) = DisplayWidth.fit(text, from: start, room: room)
        var next = end
        while text[next] == " " { next += 1 }
        if next == text.count || text[next] == "\n" {
            return trimmed(Line(end: end, width: width, next: next + 1), start)
        }

        return lastBreak(from: start, before: next, fit: (end, width), room: room, keepsWords: keepsWords)
            ?? (keepsWords
                ? lastBreak(from: start, before: next, fit: (end, width), room: room, keepsWords: false) : nil)
            ?? cut(Line(end: end, width: width, next: next, isCut: next == end), start)
    }

    /// A full line that has no place to break, shortened where it would otherwise end inside a syllable.
    @inline(never)
    private func cut(_ full: Line, _ start: Int) -> Line {
        let isInASCII = text[full.end - 1] < 0x80 && text[full.end] < 0x80
        guard full.isCut, !isInASCII else { return trimmed(full, start) }
        let end = start + SyllableCutter(text: text[start..<text.count]).cut(before: full.end - start)
        let width = full.width - DisplayWidth.of(text[end..<full.end])
        return trimmed(Line(end: end, width: width, next: end, isCut: true), start)
    }

    @inline(__always)
    private func lastBreak(
        from start: Int, before last: Int, fit: (end: Int, width: Int), room: Int, keepsWords: Bool
    ) -> Line? {
        var index = last
        while index > start {
            if allowsBreak(at: index, lineStart: start, keepsWords: keepsWords) {
                let end = min(index, fit.end)
                var line = trimmed(
                    Line(end: end, width: fit.width - DisplayWidth.of(text[end..<fit.end]), next: index), start)
                line.endsInHyphen = text.has("\u{AD}", at: index - 2)
                if line.end == start { return nil }
                if !line.endsInHyphen || line.width < room { return line }
            }
            index = text.scalarStart(before: index)
        }
        return nil
    }

    @inline(__always)
    private func trimmed(_ line: Line, _ start: Int) -> Line {
        var line = line
        while line.end > start, text[line.end - 1] == " " {
            line.end = line.end - 1
            line.width = line.width - 1
        }
        return line
    }

    @inline(__always)
    private func allowsBreak(at index: Int, lineStart: Int, keepsWords: Bool) -> Bool {
        let before = text[index - 1]
        let after = text[index]
        if after == " " || (before.isAlphanumeric && after.isAlphanumeric) { return false }
        if before == " ", after.isAlphanumeric, case let last = text[index - 2],
            last.isAlphanumeric || last == "." || last == ","
        {
            return true
        }
        if text.hasHebrewLetter(at: index) {
            // Hebrew has the same two common places: inside a word, and after a space.
            if text.hasHebrewLetter(at: index &- 2) { return false }
            if before == " ", text.hasHebrewLetter(at: index &- 3) || text[index &- 2].isAlphanumeric {
                return true
            }
        }
        return tailoredRulesAllowBreak(at: index, lineStart: lineStart, keepsWords: keepsWords)
    }

    private func tailoredRulesAllowBreak(at index: Int, lineStart: Int, keepsWords: Bool) -> Bool {
        let before = text[index - 1]
        let after = text[index]
        // Rule LB21a keeps a hyphen with the Hebrew after it, and would make a soft one useless.
        if text.hasHebrewLetter(at: index), text.has("\u{AD}", at: index - 2) { return !keepsWords }
        let previous = ScalarProperties(text.scalar(at: text.scalarStart(before: index)).value)
        let next = ScalarProperties(text.scalar(at: index).value)
        if next.extendsCluster || next.bindsPrevious || previous.clusterClass == .prepend { return false }
        // Korean puts spaces between words, and a word includes the digits and brackets that touch it.
        if previous.isHangul || next.isHangul, !Self.wordEnds.contains(previous.breakClass) { return false }
        if keepsWords, before != " ", previous.width < 2, next.width < 2, previous.breakClass != .zw {
            return false
        }
        // A hyphen that starts a word stays with it, as in `--width`.
        if before == "-" {
            var start = index - 1
            while start > lineStart, text[start - 1] == "-" { start -= 1 }
            if start == lineStart || text[start - 1] == " " { return false }
        }
        // So does a dot or a slash, as in `.build` and `/usr`, and a line may start with that word.
        if before == " ", after == "." || after == "/", text[index + 1].isLetter { return true }
        if before == "/", index - 1 == lineStart || text[index - 2] == " " { return false }
        return LineBreakRules(text: text[lineStart..<text.count]).allowsBreak(at: index - lineStart)
    }

    /// The width of the longest line, if no line is wrapped.
    var naturalWidth: Int {
        var start = 0
        var widest = 0
        while start < text.count {
            let line = line(from: start, room: .max / 2)
            start = line.next
            widest = max(widest, line.width)
        }
        return widest
    }

    /// The width of the longest word, or of the first that is wider than `limit`.
    func widestWord(limit: Int) -> Int {
        var wordStart = 0
        var index = 0
        var width = 0
        var widest = 0
        while index < text.count, widest <= limit {
            let byte = text[index]
            if byte == "\n" {
                wordStart = index + 1
                width = 0
            } else if index > wordStart, allowsBreak(at: index, lineStart: wordStart, keepsWords: true) {
                wordStart = index
                width = 0
            }
            let cluster =
                byte < 0x80 && text[index + 1] < 0x80
                ? DisplayWidth.Cluster(end: index + 1, width: byte == "\n" ? 0 : 1)
                : DisplayWidth.cluster(in: text, at: index)
            index = cluster.end
            width = width + cluster.width
            // There is no place to break between two Hebrew letters.
            while text.hasHebrewLetter(at: index - 2), text.hasHebrewLetter(at: index),
                text.hasHebrewLetter(at: index + 2)
            {
                index += 2
                width += 1
            }
            if byte != " " { widest = max(widest, width) }
        }
        return widest
    }
}
