import RichTextImport
import RichTextModel
import RichTextRender
import TestSupport
import Testing

/// The card of an embedded page is made of that page's words, and of those of the entries in it.
struct TeaserTests {
    private func space(dock fields: JSONObject, beside others: [JSONValue] = []) throws -> RichTextSource {
        let quay = exported(
            "quay", ["title": "Quay", "slug": "quay", "body": field(.embed(entryLink("dock")))])
        let dock = exported("dock", JSONObject([("title", "Dock"), ("slug", "dock")] + fields))
        let type = contentTypeJSON(
            "page", ["title": "Symbol", "slug": "Symbol", "summary": "Text", "body": "RichText"])
        return try source(of: exportJSON(types: [type], [quay, dock] + others))
    }

    private func html(of source: RichTextSource) throws -> String {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.configuration.pageRules.markdownReader = MarkdownReader()
        let quay = try #require(source.select(entry: "quay").first)
        return try renderer.render(quay, resources: source.resources).get()
    }

    @Test func anEditedEntryInItsSummaryStopsARender() throws {
        let body = field(.paragraph(["Ask ", .embeddedInline(EmbedNode(target: entryLink("tip")))]))
        let tip = exported("tip", type: "note", sys: ["version": 7], ["title": "Secret edit"])
        let source = try space(dock: ["body": body], beside: [tip])
        #expect(try html(of: source.delivered(acceptingEdits: true)).contains("Ask Secret edit"))
        #expect(throws: UnpublishedEdits.self) { try html(of: source) }
    }

    @Test func anEntityInItsSummaryIsRead() throws {
        let source = try space(dock: ["summary": "Rope &amp; tackle", "body": says("Open")])
        #expect(try html(of: source).contains("Rope &amp; tackle"))
    }
}
