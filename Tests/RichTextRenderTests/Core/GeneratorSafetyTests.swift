import RichTextModel
import RichTextRender
import TestSupport
import Testing

/// Text that a site generator or an editor would otherwise treat as something else.
struct GeneratorSafetyTests {
    private static let tags = "{{ a }} {% b %} {# c #} <!--more--> {{< d >}}"

    @Test func templateSyntaxIsInertOutsideCode() {
        let inlines: [RichTextNode] = [.text(Self.tags), "{", "%", .link(to: "/" + Self.tags, ["l"])]
        let picture = RichTextNode.embed(ResourceLink(image("p", url: "/{{p}}.png", description: Self.tags)))
        let spanning = RichTextNode.table(
            TableNode([
                .tableRow(
                    TableRowNode([
                        .tableCell(TableCellNode([.paragraph(inlines), picture], data: ["colspan": 2]))
                    ]))
            ]))
        let blocks = [.paragraph(inlines), .heading(level: 1, inlines), picture, spanning]
        for rendering in everyFormat(RichTextDocument(blocks)).prefix(2) {
            #expect(["{{", "{%", "{#", "<!--"].filter(rendering.output.contains) == [], "\(rendering.output)")
        }
    }

    @Test(arguments: ["{{ a }}", "{% a %}\nb"]) func markdownWarnsOfItInCode(code: String) {
        let renderings = everyFormat(RichTextDocument([.paragraph([.text(code, marks: [.code])])]))
        #expect(renderings.map { $0.diagnostics.map(\.rule) } == [[], [.templateInCode], [], []])
    }

    @Test func aPastedLineSeparatorIsABreak() {
        let outputs = everyFormat(RichTextDocument([.paragraph(["a–\u{2028}b\u{2029}c"])])).map(\.output)
        #expect(outputs == ["<p>a–<br>b<br>c</p>\n", "a–\\\nb\\\nc\n", "a–\nb\nc\n", "a–\nb\nc\n"])
    }

    @Test func anAnchorKeepsAFinalSigma() {
        #expect(RichTextDocument([.heading(level: 1, ["ΟΔΟΣ Σ ΣΑΣ"])]).outline.map(\.anchor) == ["οδος-σ-σας"])
    }

    @Test(arguments: [
        ("Set_up: R&D [v2.0] @ A-Z", "set_up-rd-v20--a-z"), ("İzmir — CAFÉ ½ 潮", "i̇zmir--café--潮"),
        ("?!", "section"),
    ])
    func anAnchorKeepsOnlyWords(title: String, anchor: String) {
        #expect(RichTextDocument([.heading(level: 1, [.text(title)])]).outline.map(\.anchor) == [anchor])
    }

    @Test func aViewInAMarkdownHeadingStaysInIt() {
        var renderer = RichTextRenderer<MarkdownTarget>()
        renderer.override(\.embeddedInlineRenderer) { _, context, _ in
            context.render(
                view: ViewGroup {
                    TextView("New")
                    CodeView("v2")
                })
        }
        #expect(
            renderer.render(RichTextDocument([.heading(level: 2, ["a ", .inlineEmbed(entryLink("e")), "b"])]))
                .output == "## a New `v2` b\n")
    }

    @Test func aTargetWithoutAnAddressIsReported() {
        let blocks: [RichTextNode] = [
            .embed(ResourceLink(Resource(.asset, id: "a", fields: ["title": "Kite"]))),
            .paragraph([.link(to: ResourceLink(Resource(.entry, id: "e")), ["e"])]),
        ]
        let rendering = RichTextRenderer<HTMLTarget>().render(RichTextDocument(blocks))
        #expect(rendering.diagnostics.map(\.rule) == [.assetWithoutAddress])
        #expect(rendering.findings.map(\.severity) == [.warning, .note])
    }
}
