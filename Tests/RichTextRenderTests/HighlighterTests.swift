import RichTextModel
import TestSupport
import Testing

@testable import RichTextRender

struct HighlighterTests {
    static let samples: [(language: String, code: String, tokens: String)] = [
        (
            "swift", "let a: Int = f(\"x\\\"\") // b",
            "keyword let|type Int|symbol f|string \"x\\\"\"|comment // b"
        ),
        ("js", "x = /'/; y.for / 2", "string /'/|literal 2"),
        ("json", "{\"a\": \"b\", \"c\": null}", "symbol \"a\"|string \"b\"|symbol \"c\"|literal null"),
        ("yaml", "- a-b: don't#x # c", "symbol a-b|comment # c"),
        ("toml", "[t]\nk = true", "keyword [t]|symbol k|literal true"),
        ("sh", "if $x; then a#b; fi", "keyword if|symbol $x|keyword then|keyword fi"),
        ("rust", "&'a str 'b'", "symbol 'a|type str|string 'b'"),
        ("py", "'''a\n#b''' #c", "string '''a\n#b'''|comment #c"),
        ("sql", "SELECT 1 -- a", "keyword SELECT|literal 1|comment -- a"),
        (
            "html", "<a b=\"c\"><!--d--><script>var</script>",
            "keyword a|symbol b|string \"c\"|comment <!--d-->|keyword script|keyword var|keyword script"
        ),
        ("diff", "-a\n b\n+c", "deleted -a|inserted +c"), ("unknown", "let a", ""),
    ]

    @Test(arguments: samples) func findsTokens(language: String, code: String, tokens: String) {
        let found = BuiltInHighlighter().tokens(in: code, language: language).map {
            "\($0.kind.name) " + String(decoding: Array(code.utf8)[$0.range], as: UTF8.self)
        }
        #expect(found.joined(separator: "|") == tokens)
    }

    private func html(_ code: String, _ language: String, _ highlighter: (any SyntaxHighlighter)?) -> String {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.configuration.highlighter = highlighter
        return renderer.render(RichTextDocument([.code(code, language: language)])).output.replacing(
            /<\/?span[^>]*>/, with: "")
    }

    @Test(arguments: Array(Grammar.byName.keys) + ["html", "diff"]) func neverChangesTheText(language: String) {
        let pieces = [
            "\"", "'", "`", "\\", "/*", "//", "#", "é", "\n", "\r\n", "<a", "</", "<script>", "1.", "if ", ":",
            "$", "[",
        ]
        for seed in 1...20 {
            let code = (0..<seed).map { pieces[($0 * $0 * 7 + $0 * seed + seed) % pieces.count] }.joined()
            #expect(html(code, language, BuiltInHighlighter()) == html(code, language, nil))
        }
    }

    @Test func wrongTokensOfAnotherHighlighterDoNoHarm() {
        struct Wrong: SyntaxHighlighter {
            func tokens(in _: String, language _: String) -> [SyntaxToken] {
                [-1..<2, 0..<1, 0..<3, 2..<4, 3..<99].map { SyntaxToken(.keyword, $0) }
            }
        }
        #expect(html("éab", "x", Wrong()) == html("éab", "x", nil))
    }

    @Test func aWrappedLineKeepsItsIndent() {
        let renderer = RichTextRenderer(target: TerminalTarget(width: 20, colors: .plain))
        #expect(
            renderer.render(RichTextDocument([.code("    first second third\nend", language: nil)])).output
                == "│     first second\n↳     third\n│ end\n")
    }
}
