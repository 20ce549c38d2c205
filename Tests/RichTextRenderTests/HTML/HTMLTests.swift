import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct HTMLTests {
    @Test func escapesBytesAndBreaksLines() {
        #expect(html(.paragraph(["<\u{338}&>\r\nb\rc\u{1B}"])) == "<p>&lt;\u{338}&amp;&gt;<br>b<br>c␛</p>\n")
    }

    @Test func anItemLosesTheEditorsEmptyParagraph() {
        #expect(html(.list(items: [[.paragraph(["a"]), .paragraph([""])]])) == "<ul>\n<li>a</li>\n</ul>\n")
    }

    @Test func neighboursShareATag() {
        #expect(
            html(
                .paragraph([
                    .text("a", marks: [.bold]), .text("b", marks: [.bold, .italic]), .text("", marks: [.code]),
                ])) == "<p><strong>a<em>b</em></strong></p>\n")
    }

    @Test(arguments: [
        "javascript:x", " JAVA\nscript:x", "\u{1}javascript:x", "data:text/html,x", "vbscript:x", "file:///etc",
    ])
    func refusesOtherSchemes(address: String) {
        let document = RichTextDocument([.paragraph([.link(to: address, ["words"])])])
        #expect(everyFormat(document).map(\.output) == ["<p>words</p>\n", "words\n", "words\n", "words\n"])
        #expect(RichTextRenderer.contentfulFlavor().render(document).output == "<p>words</p>")
    }

    @Test func externalLinksCanGetTargetAndRel() {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.target.externalLinkTarget = "_blank"
        renderer.target.externalLinkRel = "noopener"
        let output = renderer.render(
            RichTextDocument([.paragraph([.link(to: "//a.test/\"", ["a"]), .link(to: "/b", ["b"])])])
        ).output
        #expect(
            output
                == "<p><a href=\"https://a.test/&quot;\" target=\"_blank\" rel=\"noopener\">a</a><a href=\"/b\">b</a></p>\n"
        )
    }
}
