import RichTextImport
import RichTextModel

extension MarkdownFiller {
    mutating func fillText(_ number: Int, in block: MarkdownSpan.Block) {
        if let markup = markup(of: number, isInCell: block == .cell) {
            return set(number, to: fitted(markup, at: number, in: block))
        }
        set(number, to: standIn(for: number) ?? prose(of: number, in: block))
    }

    /// Between the tags of an HTML block, backslashes escape nothing.
    mutating func fillTextInHTML(_ number: Int) {
        let markup = markup(of: number, isInCell: false).map { fitted($0, at: number, in: .paragraph) }
        set(number, to: markup ?? MarkdownProse.inert(skeleton.values[number].text))
    }

    mutating func fillLabel(_ number: Int) {
        let line = skeleton.values[number].text.lines.joined(separator: " ")
        let escaped = MarkdownProse.escaped(line, after: 0x20)
        let withoutQuotes = MarkdownProse.withEntities(escaped) { "\"'()".utf8.contains($0) }
        let token = skeleton.tokens[number]
        let lineBefore = skeleton.line(at: token.lowerBound).lowerBound..<token.lowerBound
        let bracket = lineBefore.last { "[]".utf8.contains(skeleton.bytes[$0]) }
        let isDescription = bracket.map { skeleton.bytes[$0] == "[" } ?? false
        set(number, to: standIn(for: number) ?? (isDescription ? escaped : withoutQuotes))
    }

    /// A single word is written as it is, so that it can name a footnote or the kind of an alert.
    func standIn(for number: Int) -> String? {
        guard case .caller(let standIn) = reader else { return nil }
        let text = skeleton.values[number].text
        return text.utf8.allSatisfy(\.isLetter) ? text : standIn(text)
    }

    // MARK: Rendered content

    /// Nil for a value that is plain text.
    private func markup(of number: Int, isInCell: Bool) -> String? {
        var value = skeleton.values[number].value
        if case .object(let object) = value {
            var standIn = ByteBuffer()
            if object.appendMarkup(to: &standIn) { return standIn.string }
            value = isInCell ? object.markupInCell : object.writtenMarkup
        }
        if case .encoded(let markup, .markdown) = value { return markup }
        return nil
    }

    private func fitted(_ markup: String, at number: Int, in block: MarkdownSpan.Block) -> String {
        guard block != .paragraph else {
            return markup.lines.joined(separator: "\n" + continuation(at: number))
        }
        let lines = markup.lines.filter { !$0.isEmpty }.map { line in
            // The backslash of a line break would show before the tag that takes its place.
            let endsInBreak = !line.utf8.reversed().prefix { $0 == "\\" }.count.isMultiple(of: 2)
            return endsInBreak ? String(line.dropLast()) : line
        }
        let line = lines.joined(separator: "<br />")
        guard block == .cell else { return line }
        let parts = line.pieces(separatedBy: "|")
        return parts.dropLast().map { $0.hasSuffix("\\") ? $0 + "|" : $0 + "\\|" }.joined()
            + parts[parts.count - 1]
    }

    // MARK: Plain text

    private func prose(of number: Int, in block: MarkdownSpan.Block) -> String {
        let token = skeleton.tokens[number]
        var lines = skeleton.values[number].text.lines[...]
        // A break at either end of a paragraph would show its backslash.
        while lines.count > 1, lines[lines.startIndex].trimmed.isEmpty { lines.removeFirst() }
        while lines.count > 1, lines[lines.endIndex - 1].trimmed.isEmpty { lines.removeLast() }
        // Without anything here, the signs on both sides would meet and could become markup.
        guard !lines.allSatisfy(\.isEmpty) else { return undoingBackslash(before: token) + "&#32;" }

        let startsLine = textStart(ofLineAt: token.lowerBound) == token.lowerBound
        let before: UInt8? = startsLine ? nil : lastByte(beforeToken: number)
        let after = skeleton.bytes[token.upperBound]
        let escaped = lines.indices.map { index in
            hasLooseSigns
                ? MarkdownProse.withEntities(lines[index]) { $0.isPunctuation || $0.isWhitespace }
                : MarkdownProse.escaped(
                    lines[index], after: index == lines.startIndex ? before : nil,
                    before: index == lines.endIndex - 1 ? after : 0)
        }
        let lineBreak = block == .paragraph ? "\\\n" + continuation(at: number) : "<br />"
        return undoingBackslash(before: token) + escaped.joined(separator: lineBreak)
    }

    /// A backslash of the template's own would undo the value's first escape, so it gets a second one.
    private func undoingBackslash(before token: Range<Int>) -> String {
        let backslashes = (0..<token.lowerBound).reversed().prefix { skeleton.bytes[$0] == "\\" }.count
        return backslashes.isMultiple(of: 2) ? "" : "\\"
    }

    private func lastByte(beforeToken number: Int) -> UInt8 {
        let start = skeleton.tokens[number].lowerBound
        let followsValue = number > 0 && skeleton.tokens[number - 1].upperBound == start
        return (followsValue ? skeleton.replacement(ofToken: number - 1)?.utf8.last : nil)
            ?? skeleton.bytes[start - 1]
    }

    /// What a value's later lines start with: the indent and the quote markers of its first.
    private func continuation(at number: Int) -> String {
        let offset = skeleton.tokens[number].lowerBound
        return Self.continuation(
            after: skeleton.text(in: skeleton.line(at: offset).lowerBound..<textStart(ofLineAt: offset)))
    }

    static func continuation(after markers: String) -> String {
        String(markers.map { $0 == ">" || $0 == "\t" ? $0 : " " })
    }

    /// Where a line's text starts, after its indent and the markers of quotes and items.
    private func textStart(ofLineAt offset: Int) -> Int {
        let bytes = skeleton.bytes
        var index = skeleton.line(at: offset).lowerBound
        while true {
            var end = index
            while bytes[end].isDigit { end += 1 }
            let isNumber = end > index && (bytes[end] == "." || bytes[end] == ")")
            let isBullet = end == index && "-*+".utf8.contains(bytes[end])
            if (isNumber || isBullet) && bytes[end + 1] == " " {
                index = end + 2
            } else if " \t>".utf8.contains(bytes[index]) {
                index += 1
            } else {
                return index
            }
        }
    }

    // MARK: Emphasis

    /// The token was a word, but the value may end in punctuation, as in `**{{ "Ahoy!" }}**s`.
    ///
    /// Stars between punctuation and a letter aren't read as emphasis, so that letter becomes an entity.
    mutating func keepEmphasis(around number: Int) {
        guard let written = skeleton.replacement(ofToken: number) else { return }
        if case .caller = reader { return }
        let token = skeleton.tokens[number]
        let bytes = skeleton.bytes
        func isDelimiter(_ index: Int) -> Bool { "*_~".utf8.contains(bytes[index]) }

        var end = token.upperBound
        while isDelimiter(end) { end += 1 }
        if end > token.upperBound, written.unicodeScalars.last?.isPartOfWord == false {
            let after = skeleton.text(in: end..<min(end + 4, bytes.count)).unicodeScalars.first
            keep(token.upperBound..<end, beside: after, at: end, of: skeleton.token(startingAt: end))
        }
        var start = token.lowerBound
        while isDelimiter(start - 1) { start -= 1 }
        if start < token.lowerBound, written.unicodeScalars.first?.isPartOfWord == false {
            let before = skeleton.text(in: max(start - 4, 0)..<start).unicodeScalars.last
            let previous = number > 0 && skeleton.tokens[number - 1].upperBound == start ? number - 1 : nil
            keep(
                start..<token.lowerBound, beside: before, at: start - (before.map(UTF8.width) ?? 0),
                of: previous)
        }
    }

    /// `letter` is on the far side of the delimiters, at `offset`. It may be a part of the token `neighbor`.
    private mutating func keep(
        _ delimiters: Range<Int>, beside letter: Unicode.Scalar?, at offset: Int, of neighbor: Int?
    ) {
        guard let letter, letter.isPartOfWord else { return }
        // Underscores inside a word were no emphasis, and must not become one.
        guard skeleton.bytes[delimiters.lowerBound] != "_" else {
            return skeleton.replace(delimiters, with: skeleton.text(in: delimiters).map { "\\\($0)" }.joined())
        }
        guard let neighbor else {
            return skeleton.replace(offset..<offset + UTF8.width(letter), with: "&#\(letter.value);")
        }
        var scalars = Array((skeleton.replacement(ofToken: neighbor) ?? "").unicodeScalars)
        let edge = offset < delimiters.lowerBound ? scalars.count - 1 : 0
        guard !scalars.isEmpty, scalars[edge].isPartOfWord else { return }
        scalars.replaceSubrange(edge...edge, with: "&#\(scalars[edge].value);".unicodeScalars)
        set(neighbor, to: String(String.UnicodeScalarView(scalars)))
    }
}

extension Unicode.Scalar {
    fileprivate var isPartOfWord: Bool { properties.isAlphabetic || properties.numericType != nil }
}
