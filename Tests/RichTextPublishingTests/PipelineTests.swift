import RichTextModel
import RichTextPublishing
import RichTextRender
import TestSupport
import Testing

struct PipelineTests {
    private struct Shout: DocumentTransform {
        func apply(to document: inout RichTextDocument, in context: inout TransformContext) {
            document = document.rewritten {
                if case .text(let text) = $0 { [.text(text.value.uppercased())] } else { [$0] }
            }
            context.report(Finding(Finding.Rule("loud"), "shouted"))
        }
    }

    private let posts = collectionJSON([
        entryJSON(
            "a",
            [
                "title": "A", "intro": field(.paragraph(["hi"])),
                "body": field(.paragraph(["See ", .link(to: entryLink("b"), ["b"])])),
            ]),
        entryJSON("b", ["title": "B", "body": field(.embed(entryLink("gone")))]),
    ])

    private func run(_ pipeline: Pipeline, _ input: JSONValue) throws -> (text: String, findings: [Finding]) {
        var bytes: [UInt8] = []
        let findings = try pipeline.run([SourceInput(name: "in.json", bytes: input.json.utf8)], to: &bytes)
        return (String(decoding: bytes, as: UTF8.self), findings)
    }

    @Test func writesDocumentsUnderTheirTitlesAndPlacesFindings() throws {
        var pipeline = Pipeline(format: MarkdownFormat())
        pipeline.selection.field = "body"
        let (text, findings) = try run(pipeline, posts)
        #expect(text == "# A\n\nSee b\n\n# B\n")
        let missing = try #require(findings.last)
        #expect(missing.rule == .linkNotIncluded)
        #expect(missing.place.description == "in.json: b.body: content[0]")
    }

    @Test func transformsReachTheOtherFieldsOfAStandalonePage() throws {
        var pipeline = Pipeline(format: MarkdownFormat(options: PageOptions(isStandalone: true)))
        pipeline.selection.entry = "a"
        pipeline.transforms = [Shout()]
        let (text, findings) = try run(pipeline, posts)
        #expect(text.contains("intro: \"HI\"\n"))
        #expect(text.hasSuffix("SEE B\n"))
        #expect(findings.filter { $0.rule.id == "loud" }.map(\.place.field) == ["body", "intro"])
    }

    @Test func choosesTheReaderByExtensionAndThrowsBeforeAnyOutput() throws {
        var bytes: [UInt8] = []
        let pipeline = Pipeline(format: HTMLFormat())
        let markdown = SourceInput(name: "a.MD", bytes: "*a*".utf8)
        #expect(throws: ReadingError.self) {
            try pipeline.run([markdown, SourceInput(bytes: "{".utf8)], to: &bytes)
        }
        try pipeline.run([markdown], to: &bytes)
        #expect(String(decoding: bytes, as: UTF8.self) == "<p><em>a</em></p>\n")
    }

    @Test func ownProvidersComeBeforeTheConfiguration() throws {
        struct Addresses: InlineProvider {
            func address(for resource: Resource, in context: ProviderContext) -> String? {
                resource.id == "b" ? "/own" : nil
            }
        }
        var format = MarkdownFormat()
        format.renderer.configuration.inlineProvider = Addresses()
        let configuration = try ProjectConfiguration(json: ["contentTypes": ["note": ["url": "/${id}"]]])
        let links = field(.paragraph([.link(to: entryLink("a"), ["a"]), .link(to: entryLink("b"), ["b"])]))
        let input = collectionJSON(
            [entryJSON("c", ["body": links])], includes: ["a", "b"].map { entryJSON($0, ["title": "T"]) })
        #expect(
            try run(Pipeline(format: format, configuration: configuration), input).text == "[a](/a)[b](/own)\n")
    }

    /// The sizes reach batches on several threads, and a page that is decoded ahead.
    @Test func anyNumberOfJobsWritesTheSameBytes() throws {
        let block = RichTextNode.paragraph([.text(String(repeating: "word ", count: 400))])
        let input = JSONValue(
            [70, 70, 70, 70, 1_100, 1].map { JSONValue(RichTextDocument(Array(repeating: block, count: $0))) })
        var pipeline = Pipeline(format: JSONLinesFormat(HTMLFormat()))
        let alone = try run(pipeline, input).text
        pipeline.jobs = 4
        #expect(try run(pipeline, input).text == alone)
        #expect(alone.lines.count == 7)
    }

    @Test func aFolderIsPathsAndBytes() throws {
        var pipeline = Pipeline(format: MarkdownFormat())
        pipeline.jobs = 2
        let folder = try Folder(of: RichTextSource(json: posts.json.utf8), pipeline: pipeline)
        var files: [String: String] = [:]
        let findings = try folder.forEachFile { files[$0] = String(decoding: $1, as: UTF8.self) }
        #expect(files == ["a.md": "hi\n\nSee [b](b.md)\n", "b.md": ""])
        #expect(findings.map(\.rule) == [.linkNotIncluded])

        let scratch = try Scratch()
        try pipeline.write(source(of: posts), toDirectory: scratch.path + "/out")
        #expect(try scratch.read("out/a.md") == files["a.md"])
    }

    @Test func theConfigurationHasTheOptionsOfAWebsite() throws {
        let map = String(repeating: "\u{200B}", count: 8)
        let file: JSONValue = [
            "keepSpaces": true, "stripSourceMaps": true,
            "html": ["classes": ["p": "x"], "attributes": ["p": ["dir": "auto"]], "images": ["lazy": false]],
        ]
        let pipeline = Pipeline(
            format: HTMLFormat(options: PageOptions(isStandalone: true)),
            configuration: try ProjectConfiguration(json: file))
        let text = try run(
            pipeline, entryJSON("a", ["title": JSONValue("T" + map), "body": says("a  b" + map)])
        ).text
        #expect(text.contains("<p class=\"x\" dir=\"auto\">a \u{A0}b</p>"))
        #expect(!text.unicodeScalars.contains("\u{200B}"))
        #expect(
            #expect(throws: SettingError.self) {
                try ProjectConfiguration(json: ["html": ["images": ["widths": [0]]]])
            }?.key == "html.images.widths")
    }
}
