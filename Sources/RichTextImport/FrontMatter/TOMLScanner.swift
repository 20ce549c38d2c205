import RichTextModel

/// Reads the keys, strings, numbers and dates of TOML.
struct TOMLScanner {
    private var rest: Substring.UnicodeScalarView
    private(set) var line: Int

    init(_ text: String, firstLine: Int) {
        rest = text[...].unicodeScalars
        line = firstLine
    }

    /// Passes `token` after any spaces, if it is next.
    mutating func take(_ token: String) -> Bool {
        skipSpaces()
        return takeAtOnce(token)
    }

    mutating func expect(_ token: String) throws(ReadingError) {
        guard take(token) else { throw fault("\(token) is missing") }
    }

    /// Passes white space and comments, and returns whether anything is left.
    @discardableResult
    mutating func skipBlankLines() -> Bool {
        repeat {
            if take("#") { rest = rest.drop { $0 != "\n" } }
        } while takeNewline()
        return !rest.isEmpty
    }

    mutating func skipLine() { rest = rest.drop { $0 != "\n" } }

    mutating func endLine() throws(ReadingError) {
        if take("#") { skipLine() }
        guard rest.isEmpty || rest.first == "\n" else { throw fault("more follows the value on its line") }
    }

    mutating func key() throws(ReadingError) -> String {
        if let quoted = try string() { return quoted }
        let name = rest.prefix { $0.properties.isAlphabetic || "0123456789_-".unicodeScalars.contains($0) }
        guard !name.isEmpty else { throw fault("a key is missing") }
        rest = rest[name.endIndex...]
        return String(name)
    }

    mutating func scalar() throws(ReadingError) -> FrontValue {
        if let text = try string() { return .scalar(text, isQuoted: true) }
        let written = rest.prefix { !",]}#\n".unicodeScalars.contains($0) }
        rest = rest[written.endIndex...]
        let text = String(written).trimmed
        if let number = Self.number(text) { return .scalar(number, isQuoted: false) }
        let isDateOrTime = text.utf8.first?.isDigit ?? false
        guard isDateOrTime || text == "true" || text == "false" else {
            throw fault(text.isEmpty ? "a value is missing" : "put the text \(text.prefix(40)) in quotes")
        }
        return .scalar(text, isQuoted: false)
    }

    /// The number as JSON writes it: in base 10, without a plus or underscores.
    private static func number(_ text: String) -> String? {
        let digits = String(text.drop { $0 == "+" }.filter { $0 != "_" })
        if let radix = ["0x": 16, "0o": 8, "0b": 2][digits.prefix(2)] {
            return Int(digits.dropFirst(2), radix: radix).map(String.init)
        }
        return Double(digits) == nil ? nil : digits
    }

    // MARK: Strings

    private mutating func string() throws(ReadingError) -> String? {
        guard let quotes = ["\"\"\"", "'''", "\"", "'"].first(where: { take($0) }) else { return nil }
        let isMultiline = quotes.count == 3
        let hasEscapes = quotes.hasPrefix("\"")
        let neverClosed = fault("a text is never closed")
        if isMultiline { _ = takeNewline() }

        var text = String.UnicodeScalarView()
        while !takeAtOnce(quotes) {
            if isMultiline, takeNewline() {
                text.append("\n")
                continue
            }
            guard let next = rest.first, next != "\n" else { throw neverClosed }
            rest.removeFirst()
            if next == "\\", hasEscapes { text += try escape() } else { text.append(next) }
        }
        // Up to two quotes before the closing three belong to the text.
        let quote = String(quotes.prefix(1))
        for _ in 0..<2 where isMultiline && takeAtOnce(quote) { text += quote.unicodeScalars }
        return String(text)
    }

    /// What the characters after a backslash stand for. At the end of a line, it joins that to the next.
    private mutating func escape() throws(ReadingError) -> [Unicode.Scalar] {
        if rest.drop(while: Self.isSpace).first == "\n" {
            repeat { skipSpaces() } while takeNewline()
            return []
        }
        let letter = rest.popFirst()
        let simple: [Unicode.Scalar?: Unicode.Scalar] = [
            "b": "\u{8}", "t": "\t", "n": "\n", "f": "\u{C}", "r": "\r", "\"": "\"", "\\": "\\",
        ]
        if let scalar = simple[letter] { return [scalar] }
        let digits = rest.prefix(letter == "u" ? 4 : letter == "U" ? 8 : 0)
        guard let scalar = UInt32(String(digits), radix: 16).flatMap(Unicode.Scalar.init) else {
            throw fault("a backslash starts no escape; write two, or use single quotes")
        }
        rest = rest[digits.endIndex...]
        return [scalar]
    }

    // MARK: Characters

    /// Text that was pasted from a web page has no-break spaces.
    private static func isSpace(_ scalar: Unicode.Scalar) -> Bool {
        scalar == " " || scalar == "\t" || scalar == "\u{A0}"
    }

    private mutating func skipSpaces() { rest = rest.drop(while: Self.isSpace) }

    private mutating func takeAtOnce(_ token: String) -> Bool {
        guard rest.starts(with: token.unicodeScalars) else { return false }
        rest.removeFirst(token.unicodeScalars.count)
        return true
    }

    private mutating func takeNewline() -> Bool {
        guard takeAtOnce("\n") else { return false }
        line += 1
        return true
    }

    private func fault(_ cause: String) -> ReadingError {
        ReadingError(.malformed, "the front matter is not valid TOML: \(cause)", line: line)
    }
}
