import RichTextModel
import RichTextPublishing
import RichTextRender
import TestSupport
import Testing

struct ChunkTests {
    private func chunks(_ length: Int, _ blocks: RichTextNode...) throws -> [JSONValue] {
        var bytes: [UInt8] = []
        let pipeline = Pipeline(format: ChunkFormat(RichTextRenderer<MarkdownTarget>(), length: length))
        try pipeline.write(RichTextSource(documents: [SourceDocument(RichTextDocument(blocks))]), to: &bytes)
        return try bytes.split(separator: 0x0A).map { try JSONValue(json: $0) }
    }

    private func outputs(_ length: Int, _ block: RichTextNode) throws -> [String] {
        try chunks(length, block).compactMap { $0["output"]?.string }
    }

    @Test func splitsAtHeadingsAndKnowsTheirPath() throws {
        let found = try chunks(
            99, .heading(level: 1, ["Sea"]), .paragraph(["a"]), .heading(level: 2, ["Sea"]), .paragraph(["b"]))
        #expect(found.map { $0["output"] } == ["# Sea\n\na", "## Sea\n\nb"])
        #expect(
            found.map { [$0["headings"], $0["anchor"]] } == [[["Sea"], "sea"], [["Sea", "Sea"], "sea-1"]])
    }

    @Test func splitsAtSentencesThenWordsThenCharacters() throws {
        #expect(
            try outputs(16, .paragraph(["It rose. Then it fell again and again"])) == [
                "It rose.", "Then it fell", "again and again",
            ])
        #expect(try outputs(3, .paragraph(["🇩🇪🇫🇷"])) == ["🇩🇪", "🇫🇷"])
        #expect(
            try outputs(16, .paragraph(["See now ", .link(to: "/a", ["the sea"])])) == [
                "See now", "[the sea](/a)",
            ])
    }

    @Test func repeatsAFenceAndAHeader() throws {
        #expect(
            try outputs(20, .code("first\nsecond", language: "sh")) == [
                "```sh\nfirst\n```", "```sh\nsecond\n```",
            ])
        #expect(
            try outputs(26, .table(header: ["Day"], rows: [["Mon"], ["Tue"]])) == [
                "| Day |\n| --- |\n| Mon |", "| Day |\n| --- |\n| Tue |",
            ])
    }

    @Test func textHasWhatAComponentHolds() throws {
        var bytes: [UInt8] = []
        let json = collectionJSON(
            [entryJSON("a", ["body": field(.embed(entryLink("b")))])],
            includes: [entryJSON("b", type: "box", ["title": "Box", "text": says("Inside")])])
        try Pipeline(format: ChunkFormat(RichTextRenderer<PlainTextTarget>(), length: 99)).write(
            source(of: json), to: &bytes)
        #expect(try JSONValue(json: bytes)["output"] == "Box\nInside")
    }
}
