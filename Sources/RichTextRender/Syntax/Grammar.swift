/// What tells the tokens of a language apart. The defaults are those of the languages that look like C.
struct Grammar: Sendable {
    /// The name and its aliases, with spaces between them.
    let names: String
    let words: [String: SyntaxToken.Kind]
    var lineComments: [String] = ["//"]
    var quotes: String = "\"'"
    /// The quotes whose strings may span lines.
    var longQuotes: String = ""
    /// The quotes in whose strings a backslash is only itself.
    var rawQuotes: String = ""
    /// The characters that start a variable, an attribute or a directive.
    var sigils: String = ""
    /// What a word may hold beside letters, digits and underscores.
    var wordPunctuation: String = ""
    /// The colon or the equals sign that follows a key.
    var keySeparator: UInt8?
    var hasBlockComments: Bool = true
    var hasTripleQuotes: Bool = false
    /// Whether regular expressions stand between slashes.
    var hasPatterns: Bool = false
    var hasLifetimes: Bool = false
    /// Whether text may stand without quotes, so that a quote or a hash within a word means nothing.
    var hasBareText: Bool = false
    var capitalisesTypes: Bool = true
    var ignoresCase: Bool = false

    static func table(keywords: String = "", types: String = "", literals: String = "") -> [String: SyntaxToken
        .Kind]
    {
        let lists: [(String, SyntaxToken.Kind)] = [(keywords, .keyword), (types, .type), (literals, .literal)]
        return Dictionary(
            lists.flatMap { words, kind in
                words.split(whereSeparator: \.isWhitespace).map { (String($0), kind) }
            }
        ) { $1 }
    }
}
