import RichTextImport
import RichTextLiquid
import RichTextModel
import Testing

/// The places of Markdown and of front matter that only a parser can tell.
struct MarkdownPlacesTests {
    private func output(_ source: String, _ value: JSONValue) -> String {
        Host(["v": value, "w": "b c"]).outcome(of: source, in: .markdown)
    }

    @Test(arguments: [
        ("**Price: {{ v }}**", "5 ", "**Price: 5&#32;**"),
        ("**{{ v }}**s", "Ahoy?", "**Ahoy?**&#115;"),
        ("{{ v }}_a_", "b?", "b?\\_a_"),
        ("{{ v }}. a", "1", "&#49;. a"),
        ("a | b\n-|-\nc | {{ v }}", "x\ny", "a | b\n-|-\nc | x<br />y"),
        ("{{ v }}\n===", "x\ny", "x<br />y\n==="),
        ("| a |\n|-|\n| `{{ v }}` |", "a|b", "| a |\n|-|\n| `a\\|b` |"),
        ("a\n\n    {{ v }}", "a<b\n*c*", "a\n\n```\na<b\n*c*\n```"),
        ("> ```js\n> {{ v }}\n> ```", "a\n```", "> ````js\n> a\n> ```\n> ````"),
        ("!!! note\n\n    {{ v }}", "<b>", "!!! note\n\n    &lt;b>"),
        ("<pre>\na\n\n{{ v }}\n</pre>", "a*b", "<pre>\na\n\na&#42;b\n</pre>"),
        ("[a](/w/Foo_(b)/{{ v }})", "x y", "[a](/w/Foo_(b)/x%20y)"),
        ("[a](/{{ v }}/{{ w }})", "", "[a](/b%20c)"),
        ("[a]({{ v }})", "javascript:x", "[a](#)"),
        ("[a]: {{ v }}", "javascript:x", "[a]: #"),
        ("[a](/b \"{{ v }}\")", "\")", "[a](/b \"&#34;&#41;\")"),
        ("[a](/b {{ v }})", "\"c\"", "[a](/b &#34;c&#34;)"),
        ("a <b {{ v }}", "c>", "a <b c&#62;"),
        ("a <a href=\"{{ v }}\">b</a>", "javascript:x", "a <a href=\"#\">b</a>"),
        ("a <b title=\"{{ v }}\">c</b>", "$|", "a <b title=\"&#36;&#124;\">c</b>"),
        (
            "{% raw %}{{< a \"{% endraw %}{{ v }}{% raw %}\" >}}{% endraw %}", "b \">}}",
            "{{< a \"b %22%3E%7D%7D\" >}}"
        ),
        ("a\n{{ v }}\nb", "", "a\n\nb"),
        ("{{ '[a](URL)' | replace: 'URL', v }}", "javascript:x", "[a](#)"),
    ])
    func inTheBody(source: String, value: String, expected: String) {
        #expect(output(source, JSONValue(value)) == expected)
    }

    @Test func aScriptInAParagraphIsAMistakeAtItsLine() {
        #expect(
            output("a\nb <script>{{ v | json }}</script>\nc", "x").hasPrefix("error: t:2: no value is safe"))
    }

    @Test(
        arguments: [
            ("---\nauthors:\n  - name: {{ v }}\n---", #"{"authors": [{"name": "V"}]}"#),
            ("---\ntitle: {{ v }} # the {{ v }}\n---", #"{"title": "V"}"#),
            ("---\ntags: ['{{ v }}', a{{ v }}]\n---", #"{"tags": ["V", "aV"]}"#),
            ("---\nnote: |\n  By: {{ v }}!\n\nb: c\n---", #"{"note": "By: V!\n", "b": "c"}"#),
            ("---\ntitle:\n  {{ v }}\n---", #"{"title": "V"}"#),
            ("--- \ntïtle: \"ä {{ v }}\"\n---", #"{"tïtle": "ä V"}"#),
            ("---\ntitle: {{ v }}: a guide\n---", #"{"title": "V: a guide"}"#),
            ("+++\ntitle=\"{{ v }}\" # {{ v }}\n+++", #"{"title": "V"}"#),
            (
                "+++\ntitle = '{{ v }}'\ntags = [{{ v }}, '''a{{ v }}''']\n+++",
                #"{"title": "V", "tags": ["V", "aV"]}"#
            ),
        ], ["Ann", "no", "1.0", "a: b", "it's \"so\"", "a\n---\nb: c", "# [x] \\", "%"])
    func inFrontMatter(row: (source: String, values: String), value: String) throws {
        var collector = SourceCollector()
        collector.read(
            SourceInput(bytes: (output(row.source, JSONValue(value)) + "\nText").utf8), as: MarkdownReader())
        let body = String(JSONValue(value).json.dropFirst().dropLast())
        let expected = try JSONValue(json: row.values.pieces(separatedBy: "V").joined(separator: body))
        #expect(collector.source.documents.first?.frontMatter.map { JSONValue($0.values) } == expected)
    }

    @Test(
        arguments: [(1.5, "a: 1.5"), (true, "a: true"), ("2025-03-09", "a: 2025-03-09"), (.null, "a: null")]
            as [(JSONValue, String)])
    func frontMatterKeepsTypes(value: JSONValue, line: String) {
        #expect(output("---\na: {{ v }}\n---", value) == "---\n\(line)\n---")
    }
}
