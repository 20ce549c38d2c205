import RichTextModel

/// Colours the usual languages from tables of their words and delimiters, in one pass.
public struct BuiltInHighlighter: SyntaxHighlighter {
    /// Creates the highlighter.
    public init() {}

    /// Whether a name is that of a programming language.
    static func knows(_ language: String) -> Bool { Grammar.byName[language.lowercased()] != nil }

    /// The tokens of a language that is known by this name or alias.
    public func tokens(in code: String, language: String) -> [SyntaxToken] {
        if ["diff", "patch", "udiff"].contains(language) { return code.withBytes(Self.tokens(inDiff:)) }
        if ["html", "htm", "xml", "xhtml", "svg", "vue", "svelte", "plist", "markup", "xsl", "rss"].contains(
            language)
        {
            return code.withBytes(Self.tokens(inMarkup:))
        }
        guard let grammar = Grammar.byName[language] else { return [] }
        return code.withBytes { bytes in
            var lexer = Lexer(grammar, bytes)
            return lexer.tokens()
        }
    }

    private static func tokens(inDiff bytes: ByteView) -> [SyntaxToken] {
        var tokens: [SyntaxToken] = []
        var start = 0
        while start < bytes.count {
            let end = bytes.endOfLine(from: start)
            let starts: [(String, SyntaxToken.Kind)] = [
                ("+++ ", .keyword), ("--- ", .keyword), ("diff ", .keyword), ("@@", .symbol), ("+", .inserted),
                ("-", .deleted),
            ]
            if let kind = starts.first(where: { bytes.starts(with: $0.0, at: start) })?.1 {
                tokens.append(SyntaxToken(kind, start..<end))
            }
            start = end + 1
        }
        return tokens
    }

    private static func tokens(inMarkup bytes: ByteView) -> [SyntaxToken] {
        var tokens: [SyntaxToken] = []
        var index = 0
        func add(_ kind: SyntaxToken.Kind, upTo end: Int) {
            tokens.append(SyntaxToken(kind, exchange(&index, with: end)..<end))
        }
        func endOfName() -> Int { bytes.end(from: index) { $0.isWordByte || "-:.@".utf8.contains($0) } }
        while case let open = bytes.find("<", from: index), open < bytes.count {
            index = open
            if bytes.has("<!--", at: open) {
                add(.comment, upTo: bytes.end(after: "-->", from: open + 4))
                continue
            }
            index += "/?!".utf8.contains(bytes[open + 1]) ? 2 : 1
            guard bytes[index].isLetter else { continue }
            let name = bytes[open + 1..<endOfName()].string
            add(.keyword, upTo: endOfName())
            while index < bytes.count, bytes[index] != ">", bytes[index] != "<" {
                if bytes[index] == "\"" || bytes[index] == "'" {
                    add(.string, upTo: bytes.end(after: bytes[index] == "'" ? "'" : "\"", from: index + 1))
                } else if endOfName() > index {
                    add(.symbol, upTo: endOfName())
                } else {
                    index += 1
                }
            }
            guard let grammar = ["script": Grammar.javaScript, "style": Grammar.css][name], bytes[index] == ">",
                bytes[index - 1] != "/"
            else { continue }
            let end = bytes.position(of: "</" + name, from: index)
            var lexer = Lexer(grammar, bytes[0..<end], from: index + 1)
            tokens += lexer.tokens()
            index = end
        }
        return tokens
    }
}
