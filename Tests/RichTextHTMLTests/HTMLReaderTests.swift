import RichTextHTML
import RichTextModel
import RichTextPublishing
import TestSupport
import Testing

struct HTMLReaderTests {
    private static func wordItem(_ level: Int, _ marker: String, _ text: String) -> String {
        "<p style='mso-list:l0 level\(level) lfo1'><![if !supportLists]><span style='mso-list:\n Ignore'>\(marker)&nbsp;</span><![endif]>\(text)<o:p></o:p></p>"
    }

    @Test(arguments: [
        ("<div>\n  <p> a\n <b> b </b> <i>c</i><br>\n d<br></p><p>&nbsp;</p></div>", "a **b** *c*\\\nd"),
        ("<ol start=3><li>a<li>b</li><ul><li>c</ul></ol>", "3. a\n4. b\n   - c"),
        (
            "<table><caption>T<tfoot><tr><td>f<thead><tr><td>h<tbody><tr><td>c</table>",
            "T\n\n| h   |\n| --- |\n| c   |\n| f   |"
        ),
        (
            "<div class=highlight-source-sh><pre><div>a  b</div><div>&amp; c</div></pre></div>",
            "```sh\na  b\n& c\n```"
        ),
        (
            "<figure><img data-src=a.png src='data:image/gif;base64,R0' alt=A><figcaption>C</figcaption></figure>",
            "![A](a.png)\n\n*C*"
        ),
        ("<img srcset='a,1.png 2x, b.png 3x,c.png'><img src=t.gif width=1 height=1>", "![](b.png)"),
        ("<dl><dt>T<dd>D</dl><details><summary>S</summary>x</details>", "**T**\n\nD\n\n**S**\n\nx"),
        ("<a href=/x><h2>T</h2><p>p</a>", "## [T](/x)\n\n[p](/x)"),
        ("<video title=V><source src=v.mp4>no</video><iframe src=/f /> after", "[V](v.mp4) [/f](/f) after"),
        (
            "<style>a{}</style><p hidden>a<p style='DISPLAY: none'>b<p>c<svg><text>d</text></svg><!-- e --><script>f</script>",
            "c"
        ),
        (
            "<base href='https://h.test/a/b'><a href=../c>c</a> <a href='#d'>d</a> <a href=' java\tscript:x'>e</a>",
            "[c](https://h.test/c) [d](#d) e"
        ),
        (
            "<b style=font-weight:normal><a href='https://www.google.com/url?q=https://h.test/%3Fa&sa=D'><span style='text-decoration:underline;font-weight:700'>a</span></a> <span style='font-family:Courier New'>b</span>",
            "[**a**](https://h.test/?a) `b`"
        ),
        (
            "<style>.c1{font-style:italic}</style><ul class=lst-kix_a-0><li><span class=c1>a</span></ul><ol class=lst-kix_a-1><li>b</ol>",
            "- *a*\n  1. b"
        ),
        (
            "<ul><li role=checkbox aria-checked=true><img aria-roledescription=checkbox src=x><p>a<li><input type=checkbox> b</ul>",
            "- [x] a\n- [ ] b"
        ),
        (
            wordItem(1, "·", "a") + wordItem(2, "1.", "b") + wordItem(2, "2.", "c") + wordItem(1, "o", "d"),
            "- a\n  1. b\n  2. c\n- d"
        ),
        (
            "a\nb\n\n[caption id=\"x\"]<img src=p.png alt=P> C[/caption] [embed]https://h.test[/embed] [video games]",
            "a\\\nb\n\n![P](p.png)\n\n*C*\n\n[https://h.test](https://h.test) [video games]"
        ),
        ("<kbd>Ctrl</kbd><kbd>C</kbd> <q>q</q>", "`Ctrl` `C` “q”"),
    ])
    func readsAsABrowserShows(html: String, markdown: String) throws {
        #expect(try convert(html, named: "a.html") == markdown + "\n")
        #expect(try RichTextDocument(json: convert(html, named: "a.html", to: JSONFormat())).violations() == [])
    }

    @Test func selectsAnElementAndKeepsTheTitleAndLanguage() throws {
        let page =
            "<html lang=de><title> Ebbe\n&amp; Flut</title><nav class=post>Menu</nav><div class='x post' id=a>Text</div>"
        let output = try convert(
            page, named: "a.html", to: HTMLFormat(options: PageOptions(isStandalone: true)),
            selector: "div.post")
        #expect(output.contains("lang=\"de\""))
        #expect(output.contains("<h1>Ebbe &amp; Flut</h1>\n<p>Text</p>"))
        #expect(!output.contains("Menu"))
        for selector in ["#b", "div > p"] {
            #expect(throws: ReadingError.self) { try convert(page, named: "a.html", selector: selector) }
        }
    }

    @Test func readsUTF8WhateverThePageDeclares() {
        func read(_ start: String, _ bytes: [UInt8]) -> String {
            var collector = SourceCollector()
            collector.read(SourceInput(bytes: Array(start.utf8) + bytes), as: HTMLReader())
            return collector.source.documents.first?.document.content.plainText
                ?? collector.source.findings[0].message
        }
        #expect(read("<meta charset=windows-1252>", [0xC3, 0xA9]) == "é")
        #expect(read("<meta charset=windows-1252>", [0x93, 0xE9, 0x94]).contains("not valid UTF-8"))
        #expect(read("\u{FEFF}<p>a", []) == "a")
    }

    @Test(arguments: [
        ("<div>", "htmlDepth"), ("<span><div></span>", "htmlDepth"), ("<p><b id=#></p>", "htmlDepth"),
        ("<li><dd>", "htmlDepth"),
        ("<svg><style></style><div>", "htmlDepth"), ("<body a#>", "htmlAttributes"), (" a#", "htmlAttributes"),
    ])
    func refusesWhatGumboWouldChokeOn(piece: String, limit: String) {
        let html =
            "<p" + (piece.hasPrefix(" ") ? "" : ">")
            + (0..<600).map { piece.replacing("#", with: String($0)) }.joined() + ">"
        #expect(
            #expect(throws: ReadingError.self) { try convert(html, named: "a.html") }?.message.contains(limit)
                == true)
    }

    @Test(arguments: [
        "<p>a", "<li><font>a", "<tr><td><b>a", "<div><span>a</div>", "<dt>a<dd><p>b", "<a href=x>a",
    ])
    func sloppyPagesAreNotDeep(piece: String) throws {
        let html = (piece.hasPrefix("<tr") ? "<table>" : "") + String(repeating: piece, count: 600)
        #expect(try convert(html, named: "a.html").count { $0 == "a" } >= 600)
    }

    @Test(arguments: 0..<10) func anyTagSoupGivesValidRichText(seed: Int) throws {
        let names =
            "p b a ul ol li table tr td th caption pre h2 blockquote details summary select option svg math title template form img br hr dl dt figure"
            .split(separator: " ")
        let pieces =
            names.flatMap { ["<\($0) href=x src=y>", "</\($0)>"] } + [
                "a", " b ", "\n\n", "<![CDATA[c]]>", "[caption]", "<!--", "-->",
            ]
        var random = SeededGenerator(seed: seed)
        for _ in 0..<100 {
            let soup = (0..<30).compactMap { _ in pieces.randomElement(using: &random) }.joined()
            for name in ["a.html", "a.md"] {
                try #require(
                    try RichTextDocument(json: convert(soup, named: name, to: JSONFormat())).violations() == [],
                    "\(soup.debugDescription)")
            }
        }
    }
}
