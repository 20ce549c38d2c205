import RichTextImport
import RichTextLiquid
import RichTextModel
import TestSupport
import Testing

/// Values stay text wherever a template puts them.
struct EscapingTests {
    private let host = Host([
        "v": "<a & \"b\">", "script": "javascript:alert(1)", "query": "a&b c", "end": "</script>",
        "one": "https://example.com/a,b.png", "two": "https://example.com/c.png", "md": "*a* [b]",
        "lines": "a\n# b",
    ])

    @Test(arguments: [
        ("<p>{{ v }}</p>", "<p>&lt;a &amp; \"b\"&gt;</p>"),
        ("<p title=\"{{ v }}\">", "<p title=\"&lt;a &amp; &quot;b&quot;&gt;\">"),
        ("{{ query | escape }}", "a&amp;b c"),
        ("{% capture c %}<i>{{ query }}</i>{% endcapture %}{{ c }}", "<i>a&amp;b c</i>"),
        ("{{ v | raw }}<br>", "<a & \"b\"><br>"),
        ("<a href=\"{{ script }}\">", "<a href=\"#\">"),
        ("{{ '<a href=\"URL\">' | replace: 'URL', script }}", "<a href=\"#\">"),
        ("<a href=\"/{{ missing }}/{{ query }}\">", "<a href=\"/a%26b%20c\">"),
        ("<a href=\"https:{{ two }}\">", "<a href=\"https://example.com/c.png\">"),
        ("<script>// \"\na = {{ query | json }}</script>", "<script>// \"\na = \"a\\u0026b c\"</script>"),
        ("<a href=\"/find?q={{ query }}\">", "<a href=\"/find?q=a%26b%20c\">"),
        (
            "<img srcset=\"{{ two }} 1x, {{ two }} 2x\">",
            "<img srcset=\"https://example.com/c.png 1x, https://example.com/c.png 2x\">"
        ),
    ])
    func inHTML(source: String, output: String) { #expect(host.outcome(of: source, in: .html) == output) }

    @Test func jsonCannotEndItsScript() throws {
        let output = try host.output(of: "<script>let a = {{ end | json }}</script>", in: .html)
        let json = String(output.dropFirst("<script>let a = ".count).dropLast("</script>".count))
        #expect(!json.contains("<"))
        #expect(try JSONValue(json: json) == "</script>")
    }

    @Test func aRefusedAddressIsReported() {
        _ = host.outcome(of: "<a href=\"{{ script }}\">", in: .html)
        #expect(host.refusedAddresses == ["javascript:alert(1)"])
    }

    @Test(arguments: [
        "<script>let a = {{ v }}</script>", "<a onclick=\"{{ v }}\">", "<a title={{ v }}>", "<a {{ v }}>",
        "<a title=\"", "<script>a = \"<b>{{ v | json }}</b>\"</script>",
        "<script>a = /\"/; b = \"{{ v | json }}\"</script>",
        "{{ '<b onclick=\"show(N)\">' | replace: 'N', v }}",
        "{{ '<script>show(N)</script>' | replace: 'N', v }}", "{{ '<p class=N>' | replace: 'N', v }}",
    ])
    func aPlaceThatCannotBeMadeSafeIsAMistake(source: String) {
        #expect(host.outcome(of: source, in: .html).hasPrefix("error: t"))
    }

    @Test func dollarsOnTwoLinesAreNoMaths() {
        #expect(Host(["v": "$x\n$"]).outcome(of: "# {{ v }}", in: .markdown) == "# \\$x<br />\\$")
    }

    @Test(arguments: [
        ("remove: 'https://old.example'", "<a href=\"/javascript:x\" title=\"b c=d\">a</a>"),
        (
            "replace: '<a ', '<a rel=\"me\" '",
            "<a rel=\"me\" href=\"https://old.example/javascript:x\" title=\"b c=d\">a</a>"
        ),
        ("remove: 'https://old.example/'", "a"), ("remove: '\"'", "a"),
    ])
    func contentThatAFilterMakesUnsafeBecomesText(filter: String, output: String) {
        let host = Host()
        host.variables["content"] = .encoded(
            "<a href=\"https://old.example/javascript:x\" title=\"b c=d\">a</a>", .html)
        #expect(host.outcome(of: "{{ content | \(filter) }}", in: .html) == output)
    }

    @Test func plainTextEscapesNothing() { #expect(host.outcome(of: "<p>{{ v }}") == "<p><a & \"b\">") }

    @Test(arguments: [
        "a {{ v }} b", "{{ v }}", "## a {{ v }} b", "- {{ v }}", "> {{ v }}", "**a{{ v }}b**",
        "[a{{ v }}b](/to)",
        "| h |\n|---|\n| a{{ v }}b |",
    ])
    func anyValueReadsBackFromMarkdownAsText(source: String) throws {
        let pieces = [
            "*", "_", "`", "[", "]", "(", ")", "<b>", "&amp;", "#", "|", "\\", "- ", "1. ", "~~", "!", "x", " ",
            "\n", "> ",
        ]
        var generator = SeededGenerator(seed: 7)
        let plain = try shape(of: Host(["v": "x"]).output(of: source, in: .markdown))
        for _ in 0..<300 {
            let value = (0..<6).map { _ in pieces.randomElement(using: &generator)! }.joined() + "x"
            let markdown = try Host(["v": JSONValue(value)]).output(of: source, in: .markdown)
            let read = try shape(of: markdown)
            #expect(read.types == plain.types, "\(markdown)")
            #expect(read.letters.contains(value.filter { !$0.isWhitespace }), "\(markdown)")
        }
    }

    @Test(arguments: [1, 79, 80, 200])
    func backticksStayInTheirCodeSpan(count: Int) throws {
        let value = String(repeating: "`", count: count) + "*x*"
        let read = try shape(of: Host(["v": JSONValue(value)]).output(of: "`a{{ v }}`", in: .markdown))
        #expect(read.types == (try shape(of: "`a`").types))
        #expect(read.letters == "a" + value)
    }

    /// The kinds of node and mark that Markdown has, and its text without spaces.
    private func shape(of markdown: String) throws -> (types: Set<String>, letters: String) {
        var collector = SourceCollector()
        collector.read(SourceInput(bytes: markdown.utf8), as: MarkdownReader())
        let blocks = try #require(collector.source.documents.first).document.content
        func types(in node: RichTextNode) -> [String] {
            guard case .text(let text) = node else { return [node.nodeType] + node.content.flatMap(types) }
            return text.marks.map { "\($0)" }
        }
        return (Set(blocks.flatMap(types)), blocks.plainText.filter { !$0.isWhitespace })
    }
}
