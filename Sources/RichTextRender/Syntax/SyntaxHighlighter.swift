import RichTextModel

/// Finds what to colour in a code block. Set one as the `highlighter` of a `RenderingConfiguration`.
public protocol SyntaxHighlighter: Sendable {
    /// The tokens in order. `language` is in lower case, and for one that you don't know there are none.
    func tokens(in code: String, language: String) -> [SyntaxToken]
}

/// A part of some code that has a colour.
public struct SyntaxToken: Sendable, Hashable {
    /// What a token is. In HTML its class is `rt-` and its name.
    public struct Kind: Sendable, Hashable {
        let name: String

        /// A keyword, or the name of a tag.
        public static let keyword: Kind = Kind(name: "keyword")
        /// A string or a regular expression.
        public static let string: Kind = Kind(name: "string")
        /// A number, or a constant such as `true`.
        public static let literal: Kind = Kind(name: "literal")
        /// A comment.
        public static let comment: Kind = Kind(name: "comment")
        /// The name of a type.
        public static let type: Kind = Kind(name: "type")
        /// The name of a function, a key, an attribute or a variable with a sigil.
        public static let symbol: Kind = Kind(name: "symbol")
        /// A line that a diff adds.
        public static let inserted: Kind = Kind(name: "inserted")
        /// A line that a diff removes.
        public static let deleted: Kind = Kind(name: "deleted")
    }

    /// What it is.
    public let kind: Kind
    /// Where it stands in the UTF-8 of the code.
    public let range: Range<Int>

    /// Creates a token. `range` counts the bytes of the code's UTF-8.
    public init(_ kind: Kind, _ range: Range<Int>) {
        self.kind = kind
        self.range = range
    }
}

extension RenderContext {
    /// The whole code in parts. A token that overlaps another or splits a character is ignored, so no text can change.
    func parts(of view: CodeView) -> [(text: String, kind: SyntaxToken.Kind?)] {
        guard let language = view.language,
            let tokens = configuration.highlighter?.tokens(in: view.code, language: language.lowercased()),
            !tokens.isEmpty
        else { return [(view.code, nil)] }
        return view.code.withBytes { bytes in
            func isBoundary(_ index: Int) -> Bool {
                index == bytes.count
                    || (index < bytes.count && bytes[index] & 0xC0 != 0x80
                        && !(index > 0 && bytes.has("\r\n", at: index - 1)))
            }
            var parts: [(text: String, kind: SyntaxToken.Kind?)] = []
            var position = 0
            for token in tokens
            where token.range.lowerBound >= position && !token.range.isEmpty
                && isBoundary(token.range.lowerBound) && isBoundary(token.range.upperBound)
            {
                if token.range.lowerBound > position {
                    parts.append((bytes[position..<token.range.lowerBound].validatedString(), nil))
                }
                parts.append((bytes[token.range].validatedString(), token.kind))
                position = token.range.upperBound
            }
            return parts + [(bytes[position..<bytes.count].validatedString(), nil)]
        }
    }
}
