import RichTextModel
import RichTextPublishing
import RichTextSystem
import TestSupport
import Testing

/// A folder overwrites nobody's work in silence, and holds nothing that isn't published.
struct FolderSafetyTests {
    private let scratch: Scratch
    private let pictureAddress = "//images.ctfassets.net/space/p/token/p.png"

    init() throws { scratch = try Scratch() }

    private func pages(saying words: String, count: Int = 1) -> JSONValue {
        exportJSON((0..<count).map { exported("e\($0)", ["slug": "e\($0)", "body": says(words)]) })
    }

    private func asset(
        at address: String, type: String = "image/png", sys: JSONObject = ["publishedVersion": 1]
    ) -> JSONValue {
        let system: JSONObject = ["id": "p", "type": "Asset", "version": 2]
        let file: JSONValue = ["url": JSONValue(address), "contentType": JSONValue(type)]
        return ["sys": JSONValue(JSONObject(Array(system) + sys)), "fields": ["file": ["en": file]]]
    }

    @discardableResult
    private func write(
        _ space: JSONValue, site: Site.Kind? = nil, format: any PageFormat = MarkdownFormat(),
        prunes: Bool = false
    ) throws -> [Finding] {
        var options = Folder.Options()
        options.site = site.map { Site($0) }
        options.prunes = prunes
        options.assetFolder = scratch.path + "/files"
        let findings = try Pipeline(format: format).write(
            source(of: space), toDirectory: scratch.path + "/out", options: options)
        return findings.filter { $0.severity > .note }
    }

    @Test func aPlainFolderKeepsAHandwrittenFile() throws {
        try scratch.write("out/e0.md", "Mine".utf8)
        let refusal = #expect(throws: OverwriteRefused.self) { try write(pages(saying: "Old", count: 2)) }
        #expect(refusal?.paths == ["e0.md"])
        #expect(try scratch.read("out/e0.md") == "Mine")
        #expect(try scratch.read("out/e1.md") == "Old\n")
    }

    @Test func aChangedPageIsNeitherReplacedNorRemoved() throws {
        try write(pages(saying: "Old", count: 2), site: .html)
        try scratch.write("out/page/e1.html", "Mine".utf8)
        #expect(throws: OverwriteRefused.self) { try write(pages(saying: "New", count: 2), site: .html) }
        #expect(throws: OverwriteRefused.self) { try write(pages(saying: "New"), site: .html, prunes: true) }
        #expect(try scratch.read("out/page/e1.html") == "Mine")
    }

    @Test(arguments: [nil, Site.Kind.html]) func aRetouchedPictureStays(site: Site.Kind?) throws {
        let page = exported("a", ["slug": "a", "body": field(.embed(ResourceLink(.asset, id: "p")))])
        let space = exportJSON([page], more: ["assets": [asset(at: pictureAddress)]])
        try scratch.write("files" + pictureAddress, "PNG".utf8)
        try write(space, site: site)
        let copy = "out/" + (try #require(scratch.files(in: "out").first { $0.hasSuffix("p.png") }))
        try scratch.write(copy, "Retouched".utf8)
        try write(space, site: site)
        #expect(try scratch.read(copy) == "Retouched")
    }

    /// Fails at the third page, as a full disk would.
    private struct FailingFormat: PageFormat {
        struct DiskFull: Error {}
        let suffixes = ["md"]
        var fails = false
        var keepsChangedFiles: Bool { true }

        func write(_ page: Page, to output: inout PageOutput) throws {
            if fails, page.entry?.id == "e2" { throw DiskFull() }
            try output.write(page.documents[0].document.content.plainText)
        }
    }

    @Test func theRunAfterAnInterruptedOneMendsAndPrunes() throws {
        try write(pages(saying: "Old", count: 3), format: FailingFormat())
        #expect(throws: FailingFormat.DiskFull.self) {
            try write(pages(saying: "Halfway", count: 3), format: FailingFormat(fails: true))
        }
        try #require(try scratch.read("out/e1.md") == "Halfway")
        try scratch.write("out/.richtext-left.tmp", "Half".utf8)

        #expect(try write(pages(saying: "New"), format: FailingFormat(), prunes: true) == [])
        #expect(try scratch.files(in: "out") == ["e0.md"])
        #expect(try scratch.read("out/e0.md") == "New")
    }

    @Test func twoRunsAtOnceTakeTurns() throws {
        let results = Parallel.flatMap(Array(0..<8), inSlicesOf: 1, jobs: 4) { runs in
            runs.map { try? write(pages(saying: "Run \($0)", count: 20), format: FailingFormat()) }
        }
        #expect(results.allSatisfy { $0 == [] })
        #expect(Set(try scratch.files(in: "out").map { try scratch.read("out/" + $0) }).count == 1)
    }

    @Test(
        arguments: [
            ([:], false), (["archivedVersion": 3], false), (nil, false), (["publishedVersion": 1], true),
        ] as [(JSONObject?, Bool)])
    func aMarkdownFieldBringsInOnlyAPublishedAsset(sys: JSONObject?, isCopied: Bool) throws {
        let type = contentTypeJSON("note", ["title": "Symbol", "slug": "Symbol", "text": "Text"])
        let note = exported(
            "a", type: "note", ["title": "A", "slug": "a", "text": "Hi\n\n![x](https:\(pictureAddress)?w=9)"])
        let assets = sys.map { [asset(at: pictureAddress, sys: $0)] } ?? []
        try scratch.write("files" + pictureAddress, "PNG".utf8)
        try write(exportJSON(types: [type], [note], more: ["assets": JSONValue(assets)]), site: .html)
        #expect(try scratch.files(in: "out").contains { $0.hasSuffix("p.png") } == isCopied)
    }

    @Test func mkDocsGetsNoUploadedMarkdownAsAPage() throws {
        let address = "//assets.ctfassets.net/space/p/token/p.md"
        let link = RichTextNode.link(to: ResourceLink(.asset, id: "p"), ["file"])
        let page = exported("a", ["slug": "a", "body": field(.paragraph([link]))])
        try scratch.write("files" + address, "<script>".utf8)
        try write(
            exportJSON([page], more: ["assets": [asset(at: address, type: "text/markdown")]]), site: .mkdocs)
        #expect(try scratch.files(in: "out/docs/assets").map { $0.suffix(after: "/") } == ["p.md.txt"])
    }

    @Test func mkDocsBuildsATypeNamedTemplates() throws {
        try write(
            exportJSON([exported("a", type: "templates", ["slug": "a", "body": says("A")])]), site: .mkdocs)
        #expect(try scratch.read("out/mkdocs.yml").contains("exclude_docs: \"!/templates/\""))
    }

    @Test(arguments: [
        (Site.Kind.mkdocs, "author", "author: \"&lt;b&gt;\""), (.mkdocs, "subtitle", "subtitle: \"&lt;b&gt;\""),
        (.mkdocs, "icon", "contentful_icon:"), (.mkdocs, "status", "contentful_status:"),
        (.hugo, "sites", "contentful_sites:"), (.hugo, "pubdate", "contentful_pubdate:"),
        (.hugo, "lastmod", "contentful_lastmod:"),
    ])
    func aFieldMeansNothingToTheGenerator(site: Site.Kind, name: String, line: String) throws {
        var fields: JSONObject = ["title": "A", "slug": "a", "body": says("A")]
        fields[name] = "<b>"
        try write(exportJSON([exported("a", fields)]), site: site)
        let page = try #require(scratch.files(in: "out").first { $0.hasSuffix("/a.md") })
        #expect(try scratch.read("out/" + page).contains("\n" + line))
    }
}
