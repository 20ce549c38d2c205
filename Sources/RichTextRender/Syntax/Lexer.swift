import RichTextModel

/// Reads code by a `Grammar`. It never goes back, so its time is linear.
struct Lexer {
    private let grammar: Grammar
    private let bytes: ByteView
    private var index: Int
    /// The last byte that was no white space, and whether it ended a keyword.
    private var previous: (byte: UInt8, isKeyword: Bool) = (0x3B, false)
    private var startsLine: Bool = true

    init(_ grammar: Grammar, _ bytes: ByteView, from start: Int = 0) {
        self.grammar = grammar
        self.bytes = bytes
        index = start
    }

    mutating func tokens() -> [SyntaxToken] {
        var tokens: [SyntaxToken] = []
        while index < bytes.count {
            guard !bytes[index].isWhitespace else {
                startsLine = startsLine || bytes[index] == "\n"
                index += 1
                continue
            }
            let (kind, end) = comment() ?? string() ?? other()
            if let kind { tokens.append(SyntaxToken(kind, index..<end)) }
            if kind != .comment { previous = (bytes[end - 1], kind == .keyword) }
            // The key of a mapping in a YAML list starts its line too.
            startsLine = startsLine && bytes[index] == "-" && end == index + 1
            index = end
        }
        return tokens
    }

    private typealias Match = (kind: SyntaxToken.Kind?, end: Int)

    private var followsWord: Bool { index > 0 && bytes[index - 1].isWordByte }

    private func comment() -> Match? {
        guard !bytes[index].isWordByte else { return nil }
        if grammar.hasBlockComments, bytes.has("/*", at: index) {
            return (.comment, bytes.end(after: "*/", from: index + 2))
        }
        guard grammar.lineComments.contains(where: { bytes.starts(with: $0, at: index) }),
            !grammar.hasBareText || index == 0 || bytes[index - 1].isWhitespace
        else { return nil }
        return (.comment, bytes.endOfLine(from: index))
    }

    private func string() -> Match? {
        let quote = bytes[index]
        if grammar.hasTripleQuotes, grammar.quotes.utf8.contains(quote), bytes[index + 1] == quote,
            bytes[index + 2] == quote
        {
            return (.string, bytes.end(after: bytes[index..<index + 3].string, from: index + 3))
        }
        let isPattern =
            quote == "/" && grammar.hasPatterns
            && (previous.isKeyword || "(,=:[!&|?;".utf8.contains(previous.byte))
        guard isPattern || grammar.quotes.utf8.contains(quote), !(grammar.hasBareText && followsWord) else {
            return nil
        }
        // In Rust, an apostrophe that isn't closed after one character starts a lifetime.
        if grammar.hasLifetimes, quote == "'", bytes[index + 1].isLetter, bytes[index + 2] != "'" {
            return (.symbol, bytes.end(from: index + 1, while: \.isWordByte))
        }
        let spansLines = grammar.longQuotes.utf8.contains(quote)
        let hasEscapes = !grammar.rawQuotes.utf8.contains(quote)
        var end = index + 1
        while end < bytes.count, bytes[end] != quote, spansLines || (bytes[end] != "\n" && bytes[end] != "\r") {
            end += hasEscapes && bytes[end] == "\\" ? 2 : 1
        }
        end = min(bytes[end] == quote ? end + 1 : end, bytes.count)
        return (isKey(endingAt: end) ? .symbol : .string, end)
    }

    private func isKey(endingAt end: Int) -> Bool {
        guard let separator = grammar.keySeparator, startsLine || "{,;(".utf8.contains(previous.byte) else {
            return false
        }
        let next = bytes.end(from: end) { $0 == " " }
        return bytes[next] == separator
            && !(grammar.hasBareText && separator == ":" && bytes[next + 1].isWordByte)
    }

    private func other() -> Match {
        let byte = bytes[index]
        func endOfWord(from start: Int) -> Int {
            bytes.end(from: start) { $0.isWordByte || grammar.wordPunctuation.utf8.contains($0) }
        }
        if grammar.sigils.utf8.contains(byte), bytes[index + 1].isWordByte, !followsWord {
            return (
                byte == "#" ? .keyword : .symbol,
                bytes.end(from: index + 1) { $0.isWordByte || (byte != "$" && $0 == "-") }
            )
        }
        if grammar.keySeparator == 0x3D, startsLine, byte == "[" {
            return (.keyword, bytes.end(from: index) { $0 != "\n" && $0 != "\r" && $0 != "#" })
        }
        if byte.isDigit {
            var end = index
            while bytes[end].isWordByte || (bytes[end] == "." && bytes[end + 1].isDigit) { end += 1 }
            return (.literal, end)
        }
        guard byte.isWordByte else { return (nil, index + 1) }
        let end = endOfWord(from: index)
        if isKey(endingAt: end) { return (.symbol, end) }
        let word = bytes[index..<end].string
        // After a dot, a keyword is only a member's name.
        if !(index > 0 && bytes[index - 1] == "."),
            let kind = grammar.words[grammar.ignoresCase ? word.lowercased() : word]
        {
            return (kind, end)
        }
        guard !grammar.hasBareText else { return (nil, end) }
        if grammar.capitalisesTypes, (0x41...0x5A).contains(byte),
            word.utf8.contains(where: { (0x61...0x7A).contains($0) })
        {
            return (.type, end)
        }
        return (bytes[end] == "(" ? .symbol : nil, end)
    }
}

extension UInt8 {
    var isWordByte: Bool { isAlphanumeric || self == "_" || self >= 0x80 }
}

extension ByteView {
    func starts(with text: String, at index: Int) -> Bool {
        text.utf8.enumerated().allSatisfy { self[index + $0] == $1 }
    }

    func end(from start: Int, while holds: (UInt8) -> Bool) -> Int {
        (Swift.min(start, count)..<count).first { !holds(self[$0]) } ?? count
    }

    func endOfLine(from start: Int) -> Int { find(from: start) { $0 == "\n" || $0 == "\r" } }

    func position(of text: String, from start: Int) -> Int {
        (Swift.min(start, count)..<count).first { starts(with: text, at: $0) } ?? count
    }

    /// Where `text` next ends, or else where everything does.
    func end(after text: String, from start: Int) -> Int {
        Swift.min(position(of: text, from: start) + text.utf8.count, count)
    }
}
