import RichTextModel
import RichTextRender
import TestSupport
import Testing

/// The library's ways around a guard.
struct WithholdingTests {
    private let published: ResourceSet

    init() throws {
        let draft = exported("draft", sys: ["publishedVersion": .null], ["title": "Secret"])
        published = try source(of: exportJSON([exported("a", ["title": "A"]), draft])).delivered().resources
    }

    @Test func iterationLeavesDraftsOut() { #expect(published.map(\.id) == ["a"]) }

    @Test func mergingBringsNoDraftAndRemovesItsOldVersion() {
        var cache = ResourceSet([Resource(.entry, id: "draft", fields: ["title": "Once public"])])
        cache.merge(published)
        #expect(cache.map(\.id) == ["a"])
    }

    private struct WordReader: SourceFormat {
        let name = "word"

        func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError) {
            collector.add(RichTextDocument([.paragraph([.text(try input.text())])]))
        }
    }

    @Test func aUsersReaderHasTheSizeLimit() {
        var limits = Limits()
        limits.inputBytes = 4
        var collector = SourceCollector(limits: limits)
        collector.read(SourceInput(bytes: "Tides".utf8), as: WordReader())
        #expect(collector.source.documents.isEmpty)
        #expect(collector.source.findings.first?.message.contains("inputBytes") == true)
    }

    private struct LengthTarget: ValueTarget {
        var length = 0

        static func installRenderers(in _: inout RichTextRenderer<Self>) {}
        mutating func write(_ text: String) { length += text.count }
        func makeValue() -> Int { length }
    }

    @Test func renderingAValueTargetGivesItsValue() {
        let renderer = RichTextRenderer<LengthTarget>()
        let document = RichTextDocument([.paragraph(["Tides"])])
        #expect(renderer.render(document).output == renderer.renderValue(document).output)
        #expect(renderer.renderValue(document).diagnostics == [])
    }
}
