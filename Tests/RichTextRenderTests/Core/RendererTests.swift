import Foundation
import RichTextModel
import RichTextRender
import TestSupport
import Testing

struct RendererTests {
    @Test func overridesStackAndApplyAtEveryDepth() {
        var renderer = RichTextRenderer<PlainTextTarget>()
        renderer.configuration.viewProvider = Views { RichTextView($0["body"]?.document ?? RichTextDocument()) }
        for suffix in ["1", "2"] {
            renderer.override(\.textRenderer) { text, context, next in
                next(TextNode(text.value + suffix), &context)
            }
        }
        let document = RichTextDocument([
            .table(rows: [["cell"]]),
            card("c", ["body": field(.paragraph([.text("embedded", marks: [.bold, .code])]))]),
        ])
        #expect(renderer.render(document).output == "cell21\nembedded21\n")
    }

    @Test(arguments: [RichTextNode.link(to: "/x", ["word"]), "word", .paragraph(["word"])])
    func aRendererThatCallsItselfStopsAtTheLimit(replacement: RichTextNode) {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.configuration.limits.nodeDepth = 6
        renderer.override(\.textRenderer) { _, context, _ in context.render(replacement) }
        let rendering = renderer.render(RichTextDocument([.paragraph(["start"])]))
        #expect(rendering.output.contains("word"))
        #expect(rendering.diagnostics.map(\.rule) == [.limitReached])
    }

    @Test func aFormatWithoutRenderersKeepsAllText() throws {
        struct Bare: RenderTarget {
            var output = OutputBuffer()
            static func installRenderers(in renderer: inout RichTextRenderer<Bare>) {}
            mutating func write(_ text: String) { output.append(text) }
        }
        let document = RichTextDocument([
            .paragraph([.text("a\nb", marks: [.code])]), .table(rows: [["c"]]), card("d"),
        ])
        let rendering = RichTextRenderer<Bare>().render(document)
        #expect(rendering.output == "a\nb\nc\nd\n")
        #expect(rendering.diagnostics == [])
    }

    @Test func aDocumentOfASourceKnowsItsLocaleAndItsEntry() throws {
        let body = field(.paragraph(["Once"]), .embed(entryLink("post")))
        let entry = entryJSON(
            "post", sys: [:], ["title": ["en": "Post", "de": "Beitrag"], "body": ["en": body]])
        let source = try RichTextSource(json: entry.json.utf8)
        let found = try #require(source.select(field: "body", locale: "de").first)
        let rendering = RichTextRenderer<MarkdownTarget>().render(found, resources: source.resources)
        #expect(rendering.output == "Once\n\n**Beitrag**\n")
        #expect(rendering.diagnostics.map(\.rule) == [.embedCycle])
        #expect(source.select(field: "summary").isEmpty)
    }

    @Test func attributesCanBePutTogetherAtRunTime() {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.override(\.paragraphRenderer) { paragraph, context, _ in
            context.element("p", attributes: paragraph.data.map { ("data-" + $0.key, $0.value.text) })
        }
        let paragraph = ParagraphNode(["x"], data: ["a": "\"", "b": .null])
        #expect(
            renderer.render(RichTextDocument([.paragraph(paragraph)])).output == "<p data-a=\"&quot;\"></p>\n")
    }

    @Test func theEnvironmentTellsWhereANodeIs() {
        var renderer = RichTextRenderer<PlainTextTarget>()
        renderer.override(\.textRenderer) { _, context, _ in
            let environment = context.environment
            context.write(
                "\(environment.list.map { "\($0.depth).\($0.number)/\($0.count)" } ?? "-") \(environment.quoteDepth) \(environment.locale ?? "")"
            )
        }
        let inner = RichTextNode.list(ordered: true, items: [[.blockquote([.paragraph(["x"])])]])
        let document = RichTextDocument([.list(items: [[inner], [.paragraph(["x"])]]), .paragraph(["x"])])
        #expect(renderer.render(document, locale: "nb").output == "1.1/1 1 nb\n0.2/2 0 nb\n- 0 nb\n")
    }

    @Test func diagnosticsCarryPathsAndComeOnce() {
        let document = RichTextDocument([
            .rule, .table(header: ["h"], rows: [["a"], [.inlineEmbed(entryLink("gone"))]]),
            .embed(entryLink("gone")),
            card("c", ["body": field(.rule, .paragraph([.link(to: "data:x", ["x"])]))]),
        ])
        for rendering in everyFormat(document).prefix(3) {
            #expect(rendering.diagnostics.map(\.rule) == [.linkNotIncluded, .refusedAddress])
            #expect(rendering.diagnostics.map(\.place.path?.indices) == [[1, 2, 0, 0, 0], [3]])
        }
    }

    @Test func preferencesListHeadingsLinksAndResources() {
        let headings: [RichTextNode] = ["Set-up & use", "Set-up & use", "set-up--use-1", "Größe 東京!", "?"].map {
            .heading(level: 2, [.text($0)])
        }
        let document = RichTextDocument(
            headings + [.paragraph([.link(to: "//a.test", ["a"])]), card("c"), card("c")])
        let preferences = RichTextRenderer<HTMLTarget>().render(document).preferences
        #expect(
            preferences.headings.map(\.anchor) == [
                "set-up--use", "set-up--use-1", "set-up--use-1-1", "größe-東京", "section",
            ])
        #expect(preferences.headings == document.outline)
        #expect(preferences.links == ["https://a.test"])
        #expect(preferences.resources.map(\.id) == ["c"])
    }

    @Test func cyclesAndMultiplyingEmbedsEnd() {
        let cycle = ResourceSet([
            Resource(.entry, id: "a", fields: ["title": "Loop", "body": field(.embed(entryLink("a")))])
        ])
        let chain = (0..<9).map {
            Resource(
                .entry, id: "\($0)",
                fields: [
                    "body": JSONValue(
                        RichTextDocument(Array(repeating: .embed(entryLink("\(($0 + 1) % 9)")), count: 9)))
                ])
        }
        var configuration = RenderingConfiguration()
        configuration.limits.embeddedBytes = 50_000
        for rendering in everyFormat(RichTextDocument([.embed(entryLink("a"))]), resources: cycle).prefix(3) {
            #expect(rendering.diagnostics.map(\.rule) == [.embedCycle])
        }
        for rendering in everyFormat(
            RichTextDocument([.embed(entryLink("0"))]), configuration: configuration,
            resources: ResourceSet(chain)
        ).prefix(3) {
            #expect(rendering.diagnostics.contains { $0.message.contains("embeddedBytes") })
            #expect(rendering.output.utf8.count < 500_000)
        }
    }

    @Test func tablesPastALimitKeepTheirText() {
        var configuration = RenderingConfiguration()
        configuration.limits.tableCells = 2
        let wide = RichTextNode.table(
            TableNode([
                .tableRow(
                    TableRowNode([.tableCell(TableCellNode([.paragraph(["wide"])], data: ["colspan": 1e300]))]))
            ]))
        for rendering in everyFormat(
            RichTextDocument([wide, .table(rows: [["one", "two", "three"]])]), configuration: configuration)
        {
            #expect(rendering.diagnostics.map(\.rule) == [.limitReached, .limitReached])
            #expect(["wide", "one", "three"].allSatisfy(rendering.output.contains))
        }
    }

    @Test(arguments: 0..<6) func streamedAndBatchedEqualBuffered(seed: Int) throws {
        var writer = RandomDocuments(seed: seed, isRich: true)
        let blocks = writer.document(blocks: 150...150).content.flatMap {
            writer.number(0...9) == 0 ? [$0, "stray", "text", .paragraph([""])] : [$0]
        }
        let batched = RichTextDocument(data: [:]) { receive in
            for start in stride(from: 0, to: blocks.count, by: seed + 1)
            where !receive(Array(blocks[start...].prefix(seed + 1))) { return }
        }
        func check(_ target: some RenderTarget) throws {
            var sink: [UInt8] = []
            try RichTextRenderer(target: target).render(batched, into: &sink)
            #expect(
                sink == Array(RichTextRenderer(target: target).render(RichTextDocument(blocks)).output.utf8))
        }
        try check(HTMLTarget())
        try check(MarkdownTarget())
        try check(PlainTextTarget())
        try check(TerminalTarget(width: 70, colors: .ansi16))
    }

    @Test func aFailingSinkEndsTheRender() {
        struct Full: OutputSink, Error {
            var calls = 0
            mutating func write(_ bytes: [UInt8]) throws {
                calls += 1
                throw self
            }
        }
        var sink = Full()
        let document = RichTextDocument(
            Array(repeating: .paragraph([.text(String(repeating: "x", count: 10_000))]), count: 20))
        #expect(throws: Full.self) { try RichTextRenderer<HTMLTarget>().render(document, into: &sink) }
        #expect(sink.calls == 1)
    }

    @Test func oneRendererServesManyTasks() async throws {
        let source = try source(fixture: "article/input.json")
        var shared = RichTextRenderer(target: TerminalTarget(width: 72, colors: .ansi256))
        shared.override(\.headingRenderer) { heading, context, next in
            next(HeadingNode(level: 3, heading.content), &context)
        }
        let terminal = shared
        let html = RichTextRenderer<HTMLTarget>()
        @Sendable func render() -> String {
            terminal.render(source.documents[0].document, resources: source.resources).output
                + html.render(source.documents[0].document, resources: source.resources).output
        }
        let outputs = await withTaskGroup { group in
            for _ in 0..<64 { group.addTask { render() } }
            return await group.reduce(into: Set<String>()) { $0.insert($1) }
        }
        #expect(outputs == [render()])
    }

    @Test(arguments: [
        "blockquote", "list-item", "ordered-list", "table", "table-cell", "hyperlink", "paragraph", "mystery",
        "embedded-entry-block",
    ])
    func theDeepestDocumentRendersOnASmallStack(type: String) async {
        let depth = Limits().nodeDepth - 1
        let json =
            #"{"nodeType":"document","content":["#
            + String(repeating: #"{"nodeType":"\#(type)","content":["#, count: depth) + #""deep""#
            + String(repeating: "]}", count: depth + 1)
        let outputs: [String] = await withCheckedContinuation { continuation in
            let thread = Thread {
                continuation.resume(
                    returning: everyFormat(
                        (try? RichTextSource(json: json.utf8).documents[0].document) ?? RichTextDocument()
                    ).map(\.output))
            }
            // The command-line tests check the promise of 512 KB. Unoptimised frames are five times as large.
            thread.stackSize = 2 << 20
            thread.start()
        }
        #expect(outputs.allSatisfy { $0.contains("deep") })
    }

    @Test func decodesFieldsIntoOwnTypes() throws {
        struct Event: Decodable {
            let day: Date
            let start: Date
            let host: ResourceLink
            let notes: RichTextDocument
        }
        let fields: JSONObject = [
            "day": "1970-01-02", "start": "1970-01-01T02:00+01:00", "host": linkJSON("Entry", "h"),
            "notes": field(.rule),
        ]
        let event = try Resource(.entry, id: "e", fields: fields).decodeFields(as: Event.self)
        #expect([event.day, event.start].map(\.timeIntervalSince1970) == [86_400, 3_600])
        #expect(event.host == entryLink("h"))
        #expect(event.notes.content == [.rule])
    }
}
