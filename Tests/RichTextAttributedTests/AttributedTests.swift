import Foundation
import RichTextAttributed
import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct AttributedTests {
    private struct Chart: BlockView {
        var placement: Placement { Placement(surroundingTextShouldWrap: true, side: .left) }
        var body: some BlockView { ViewGroup() }
    }

    private struct Charts: ViewProvider {
        func view(for resource: Resource, in context: ProviderContext) -> (any BlockView)? {
            resource.id == "chart" ? Chart() : resource.id == "hidden" ? ViewGroup() : nil
        }
    }

    private func render(_ blocks: RichTextNode...) -> AttributedString {
        var renderer = RichTextRenderer<AttributedTarget>()
        renderer.configuration.viewProvider = Charts()
        return renderer.renderValue(RichTextDocument(blocks)).output
    }

    private func entry(_ id: String) -> ResourceLink {
        ResourceLink(Resource(.entry, id: id, fields: ["title": JSONValue(id)]))
    }

    @available(macOS 26, iOS 26, *)
    @Test func aRightToLeftParagraphCarriesItsDirection() {
        let text = render(
            .paragraph(["Ann"]), .list(items: [[.paragraph(["אב"])], [.paragraph(["Lee"])]]),
            .table(rows: [["גד", "Tom"]]))
        let runs = text.runs[\.writingDirection]
        #expect(runs.map { String(text[$1].characters) } == ["Ann\n", "• אב\n", "• Lee\n", "גד\tTom"])
        #expect(runs.map(\.0) == [nil, .rightToLeft, .leftToRight, .rightToLeft])
    }

    @Test func marksAndLinksAreAttributes() {
        let text = render(
            .paragraph([
                "a", .text("b", marks: [.underline, .superscript]), .link(to: "//h.test/ü", ["c"]),
                .link(to: "javascript:x", ["d"]),
            ]))
        #expect(text.runs.map(\.richTextMarks) == [nil, [.underline, .superscript], nil, nil])
        #expect(text.runs.map { $0.link?.absoluteString } == [nil, nil, "https://h.test/%C3%BC", nil])
    }

    @Test func blocksAreSeparatedAndNamed() {
        let list = RichTextNode.list(
            ordered: true,
            items: [[.paragraph(["a"]), .list(items: [[.paragraph(["b"])]])], [.paragraph([""])]])
        let text = render(
            .heading(level: 2, ["T"]), list, .table(header: ["h", "i"], rows: [["", "c"]]),
            .paragraph([.text("x\ny", marks: [.code])]))
        #expect(String(text.characters) == "T\n1. a\n\t• b\n2. \nh\ti\n \tc\nx\ny")
        let kinds = text.runs[\.richTextBlocks].map { $0.0?.map(\.kind) }
        #expect(kinds[0] == [.heading(level: 2)])
        #expect(kinds.last == [.code(language: nil)])
        #expect(
            kinds[2] == [.paragraph, .listItem(number: 1), .unorderedList, .listItem(number: 1), .orderedList])
        #expect(kinds.contains([.paragraph, .tableCell(column: 1), .tableRow(index: 1), .table(columns: 2)]))
    }

    @Test func segmentsAreTextAndEmbeds() {
        let photo = ResourceLink(image("photo", url: "//h.test/p.png", title: "Photo"))
        let segments = render(
            .paragraph(["a ", .inlineEmbed(entry("inline"))]), .paragraph(["b"]), .embed(entry("chart")),
            .embed(entry("chart")), .embed(entry("hidden")), .embed(photo), .embed(entryLink("gone"))
        ).richTextSegments
        #expect(
            segments.map { String($0.text.characters) } == [
                "a inline\nb", "\u{FFFC}", "\u{FFFC}", "Photo",
            ])
        #expect(segments.map(\.embed?.resource.id) == [nil, "chart", "chart", "photo"])
        #expect(segments[1].embed?.view is Chart)
        #expect(segments[1].embed?.placement.side == .left)
        #expect(segments[0].text.runs.compactMap(\.richTextEmbed).map(\.isInline) == [true])
        #expect(segments[3].text.imageURL?.absoluteString == "https://h.test/p.png")
    }

    @Test(arguments: 0..<10) func losesNoText(seed: Int) {
        var writer = RandomDocuments(seed: seed, isRich: true)
        let document = writer.document()
        var shown = String(RichTextRenderer<AttributedTarget>().renderValue(document).output.characters)
            .unicodeScalars.makeIterator()
        #expect(
            document.content.plainText.unicodeScalars.filter { !$0.properties.isWhitespace }.allSatisfy {
                scalar in
                while let next = shown.next() { if next == scalar { return true } }
                return false
            })
    }
}
