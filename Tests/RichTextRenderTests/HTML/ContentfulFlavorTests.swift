import RichTextModel
import RichTextRender
import TestSupport
import Testing

/// Every node type and mark, against the markup of Contentful's JavaScript renderer.
struct ContentfulFlavorTests {
    private static let far = ResourceLink(urn: "crn:contentful:::content:spaces/s/entries/e")
    private static let asset = ResourceLink(.asset, id: "a")

    private func html(_ blocks: [RichTextNode]) -> String {
        RichTextRenderer.contentfulFlavor().render(RichTextDocument(blocks)).output
    }

    @Test(
        arguments: [
            (.paragraph([""]), "<p></p>"),
            (.paragraph([.text("a\nb", marks: [.code])]), "<p><code>a\nb</code></p>"),
            (.rule, "<hr/>"),
            (.blockquote([.paragraph(["a"]), .paragraph([""])]), "<blockquote><p>a</p><p></p></blockquote>"),
            (
                .list(items: [[.paragraph(["a"]), .list(ordered: true, items: [[.paragraph(["b"])]])]]),
                "<ul><li><p>a</p><ol><li><p>b</p></li></ol></li></ul>"
            ),
            (
                .table(header: ["h"], rows: [["c"]]),
                "<table><tr><th><p>h</p></th></tr><tr><td><p>c</p></td></tr></table>"
            ),
            (
                .table(
                    TableNode([
                        .tableRow(
                            TableRowNode([.tableCell(TableCellNode([.paragraph(["c"])], data: ["colspan": 2]))])
                        )
                    ])), "<table><tr><td><p>c</p></td></tr></table>"
            ),
            (.embed(entryLink("e")), "<div></div>"),
            (.embed(far), "<div></div>"),
            (.embed(asset), #"<img src="" alt="" loading="lazy" />"#),
            (
                .embed(ResourceLink(image("p", url: "//i.test/p.png", description: "d"))),
                #"<img src="https://i.test/p.png" alt="d" loading="lazy" />"#
            ),
            (.unknown(UnknownNode(nodeType: "x", ["lost"])), ""),
        ] as [(RichTextNode, String)])
    func writesBlocks(block: RichTextNode, expected: String) { #expect(html([block]) == expected) }

    @Test(arguments: 1...6) func writesHeadings(level: Int) {
        #expect(html([.heading(level: level, ["a"])]) == "<h\(level)>a</h\(level)>")
    }

    @Test(
        arguments: [
            ("\"&'<>\n\r\té", "&quot;&amp;&#39;&lt;&gt;\n\r\té"),
            (
                .text(
                    "a", marks: [.bold, .italic, .underline, .code, .superscript, .subscript, .strikethrough]),
                "<s><sub><sup><code><u><i><b>a</b></i></u></code></sup></sub></s>"
            ),
            (.text("", marks: [.italic]), "<i></i>"),
            (.text("a", marks: [.custom("glow")]), "a"),
            (
                .link(to: "/?a=1&b=\"'<", [.text("l", marks: [.bold])]),
                #"<a href="/?a=1&b=&quot;'<"><b>l</b></a>"#
            ),
            (.link(to: "", [""]), #"<a href=""></a>"#),
            (.link(to: "javascript&colon;x", ["a"]), "a"),
            (.link(to: entryLink("e"), ["l"]), "<span>type: entry-hyperlink id: e</span>"),
            (.link(to: asset, ["l"]), "<span>type: asset-hyperlink id: a</span>"),
            (
                .link(to: far, ["l"]),
                "<span>type: resource-hyperlink urn: crn:contentful:::content:spaces/s/entries/e</span>"
            ),
            (.inlineEmbed(entryLink("e")), "<span>type: embedded-entry-inline id: e</span>"),
            (
                .inlineEmbed(far),
                "<span>type: embedded-resource-inline urn: crn:contentful:::content:spaces/s/entries/e</span>"
            ),
        ] as [(RichTextNode, String)])
    func writesInlines(inline: RichTextNode, expected: String) {
        #expect(html([.paragraph([inline])]) == "<p>\(expected)</p>")
    }

    @Test func joinsNothingAndDropsNothing() {
        let bold = RichTextNode.text("a", marks: [.bold])
        #expect(html([.paragraph([bold, bold]), .paragraph([""])]) == "<p><b>a</b><b>a</b></p><p></p>")
    }
}
