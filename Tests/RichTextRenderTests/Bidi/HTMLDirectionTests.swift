import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct HTMLDirectionTests {
    private func render(locale: String? = nil, page: TextDirection? = nil, _ blocks: RichTextNode...) -> String
    {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.target.breaksLines = false
        renderer.target.pageDirection = page
        return renderer.render(RichTextDocument(blocks), locale: locale).output
    }

    private func entry(_ title: String) -> RichTextNode {
        .inlineEmbed(ResourceLink(Resource(.entry, id: "a", fields: ["title": JSONValue(title)])))
    }

    @Test func onlyABlockThatDiffersStatesItsDirection() {
        #expect(
            render(.paragraph(["1. אב"]), .paragraph(["Ann אב"])) == #"<p dir="rtl">1. אב</p><p>Ann אב</p>"#)
        #expect(
            render(.blockquote([.paragraph(["אב"]), .paragraph(["12"]), .paragraph(["Ann"])]))
                == #"<blockquote dir="rtl"><p>אב</p><p>12</p><p dir="ltr">Ann</p></blockquote>"#)
    }

    @Test func anItemKeepsItsMarkerOnTheSideOfItsList() {
        #expect(
            render(.list(items: [[.paragraph(["אב"])], [.paragraph(["Ann"])]]))
                == #"<ul dir="rtl"><li>אב</li><li><span dir="ltr">Ann</span></li></ul>"#)
    }

    @Test func aTableAndItsCellsHaveTheirOwn() {
        #expect(
            render(.table(rows: [["אב", "12", "Ann"]]))
                == #"<table dir="rtl"><tbody><tr><td>אב</td><td>12</td><td dir="ltr">Ann</td></tr></tbody></table>"#
        )
    }

    @Test func aFragmentInARightToLeftLocaleSuitsAnyPage() {
        #expect(
            render(locale: "ar", .paragraph(["12"]), .paragraph(["Ann"]))
                == #"<p dir="rtl">12</p><p dir="ltr">Ann</p>"#)
    }

    @Test func aRightToLeftPageNeedsNoMore() {
        #expect(
            render(page: .rightToLeft, .paragraph(["אב"]), .paragraph(["Ann"]))
                == #"<p>אב</p><p dir="ltr">Ann</p>"#)
    }

    @Test func codeStaysLeftToRightAndHasNoSay() {
        #expect(
            render(.paragraph([.text("-a", marks: [.code]), " אב"]))
                == #"<p dir="rtl"><code dir="ltr">-a</code> אב</p>"#)
        #expect(
            render(page: .rightToLeft, .paragraph([.text("אב\nc", marks: [.code])])).hasPrefix(
                #"<pre dir="ltr">"#))
    }

    @Test func anInlineTitleIsIsolatedOnlyNearRightToLeftText() {
        #expect(render(.paragraph([entry("אב"), " 3 times"])) == "<p><bdi>אב</bdi> 3 times</p>")
        #expect(render(.paragraph([entry("Ann"), " אב"])) == #"<p dir="rtl"><bdi>Ann</bdi> אב</p>"#)
        #expect(render(.paragraph(["To אב ", entry("3 men")])) == "<p>To אב <bdi>3 men</bdi></p>")
        #expect(render(.paragraph(["אב"]), .paragraph(["To ", entry("Ann")])).hasSuffix("<p>To Ann</p>"))
        #expect(render(.paragraph([entry("Ann"), " 3 times"])) == "<p>Ann 3 times</p>")
    }

    @Test func aFloatIsOnTheLeftOfRightToLeftTextInEitherPage() {
        let text = RichTextNode.paragraph([.text(String(repeating: "אבג ", count: 80))])
        #expect(render(card("מפה"), text).contains("rt-float rt-left"))
        // The stylesheet mirrors the classes there.
        #expect(render(page: .rightToLeft, card("מפה"), text).contains("rt-float rt-right"))
    }

    @Test func theOfficialFlavourHasNone() {
        let document = RichTextDocument([
            .heading(level: 1, ["אב", .text("c", marks: [.code])]), .blockquote([.paragraph(["אב"])]),
        ])
        #expect(
            RichTextRenderer.contentfulFlavor().render(document, locale: "he").output
                == "<h1>אב<code>c</code></h1><blockquote><p>אב</p></blockquote>")
    }

    @Test(arguments: 0..<10) func leftToRightContentHasNone(seed: Int) {
        var random = RandomDocuments(seed: seed, isRich: true)
        let output = RichTextRenderer<HTMLTarget>().render(random.document(), locale: "en-US").output
        #expect(!output.contains(" dir="))
    }
}
