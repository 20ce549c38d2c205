import RichTextModel

/// Literal text, or what stands between a pair of delimiters.
struct Token {
    enum Kind: Equatable {
        case text
        /// The inside of `raw`, which counts as output even where it is only white space.
        case verbatim
        case output
        case tag(String)
    }

    let kind: Kind
    /// For a tag, what follows its name.
    let content: String
    let line: Int
}

/// Cuts a template into tokens, and trims the white space beside `{%-` and `-%}`.
struct Lexer {
    private let source: ByteView
    private var index: Int = 0
    private var line: Int = 1
    private var tokens: [Token] = []

    static func tokens(in source: String) throws(TemplateError) -> [Token] {
        try ByteBuffer(source.utf8).withBytes { bytes throws(TemplateError) in
            var lexer = Lexer(source: bytes)
            while lexer.index < bytes.count { try lexer.readNext() }
            return lexer.tokens
        }
    }

    /// The tokens inside a `liquid` tag, where each line is a tag without delimiters.
    static func tokens(inLinesOf tag: Token) -> [Token] {
        tag.content.pieces(separatedBy: "\n").enumerated().compactMap { offset, text in
            text.trimmed.isEmpty ? nil : Token(tag: text, line: tag.line + offset)
        }
    }

    private mutating func readNext() throws(TemplateError) {
        var opening = source.find("{", from: index)
        while opening < source.count, source[opening + 1] != "{", source[opening + 1] != "%" {
            opening = source.find("{", from: opening + 1)
        }
        addText(upTo: opening, as: .text)
        guard opening < source.count else { return }

        let isTag = source[opening + 1] == "%"
        let closing = source.index(of: isTag ? "%}" : "}}", from: opening + 2)
        guard closing < source.count else {
            throw TemplateError(isTag ? "a {% has no closing %}" : "a {{ has no closing }}", line: line)
        }
        let content = inside(from: opening, to: closing)
        let token = isTag ? Token(tag: content, line: line) : Token(kind: .output, content: content, line: line)
        // White space control stops at the edge of `raw`.
        pass(closing: closing, trims: token.kind != .tag("raw"))
        if token.kind == .tag("raw") || token.kind == .tag("doc") {
            try readVerbatim(after: token, name: token.kind == .tag("raw") ? "raw" : "doc")
        } else {
            tokens.append(token)
        }
    }

    /// Nothing is a tag inside `raw` and `doc`, except their end.
    private mutating func readVerbatim(after tag: Token, name: String) throws(TemplateError) {
        guard tag.content.trimmed.isEmpty else {
            throw TemplateError("\(name) takes no arguments", line: tag.line)
        }
        var opening = source.index(of: "{%", from: index)
        while opening < source.count, !startsTag("end" + name, at: opening) {
            opening = source.index(of: "{%", from: opening + 2)
        }
        let closing = source.index(of: "%}", from: opening)
        guard closing < source.count else { throw TemplateError("\(name) has no end\(name)", line: tag.line) }
        if name == "raw" { addText(upTo: opening, as: .verbatim) }
        pass(closing: closing)
    }

    private func startsTag(_ name: String, at opening: Int) -> Bool {
        var start = source[opening + 2] == "-" ? opening + 3 : opening + 2
        while source[start].isWhitespace { start += 1 }
        return name.utf8.enumerated().allSatisfy { source[start + $0] == $1 }
            && !source[start + name.utf8.count].isAlphanumeric
    }

    private func inside(from opening: Int, to closing: Int) -> String {
        let start = source[opening + 2] == "-" ? opening + 3 : opening + 2
        let end = source[closing - 1] == "-" ? closing - 1 : closing
        let content = source[start..<max(start, end)]
        return content.contains("\u{A0}") ? Self.withPlainSpaces(content.string) : content.string
    }

    /// On many Mac keyboards, the key for `{` and `|` turns the space after them into a no-break one. Strings keep theirs.
    private static func withPlainSpaces(_ content: String) -> String {
        var result = String.UnicodeScalarView()
        var quote: Unicode.Scalar?
        for scalar in content.unicodeScalars {
            if scalar == quote {
                quote = nil
            } else if quote == nil, scalar == "\"" || scalar == "'" {
                quote = scalar
            }
            result.append(scalar == "\u{A0}" && quote == nil ? " " : scalar)
        }
        return String(result)
    }

    private mutating func addText(upTo opening: Int, as kind: Token.Kind) {
        var end = opening
        while kind == .text, source[opening + 2] == "-", end > index, source[end - 1].isWhitespace { end -= 1 }
        if end > index { tokens.append(Token(kind: kind, content: source[index..<end].string, line: line)) }
        advance(to: opening)
    }

    private mutating func pass(closing: Int, trims: Bool = true) {
        var next = closing + 2
        while trims, source[closing - 1] == "-", source[next].isWhitespace { next += 1 }
        advance(to: next)
    }

    private mutating func advance(to next: Int) {
        line += (index..<next).count { source[$0] == "\n" }
        index = next
    }
}

extension Token {
    /// Splits the inside of a tag into its name and the rest.
    fileprivate init(tag text: String, line: Int) {
        let space = text.utf8.prefix(while: \.isWhitespace)
        let rest = text.utf8.dropFirst(space.count)
        let name =
            rest.first == UInt8(ascii: "#") ? rest.prefix(1) : rest.prefix { $0.isAlphanumeric || $0 == "_" }
        self.init(
            kind: .tag(String(decoding: name, as: UTF8.self)),
            content: String(decoding: rest.dropFirst(name.count), as: UTF8.self),
            line: line + space.count { $0 == "\n" })
    }
}
