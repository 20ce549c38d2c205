import Foundation
import RichTextModel
import RichTextPublishing
import RichTextRender
import Testing

@testable import Examples

struct WholeSpaceExamplesTests {
    private func source(_ fixture: String) throws -> RichTextSource {
        return try RichTextSource(
            json: Data(contentsOf: checkout.appending(path: "Fixtures/\(fixture)/input.json")))
    }

    @Test func aSiteHasItsOwnFooter() throws {
        let home = try #require(site(of: source("components"))["index.html"])
        #expect(String(decoding: home, as: UTF8.self).contains("<footer>Boats &amp; Co</footer>"))
    }

    @Test func aSiteHasALayoutFromSwift() throws {
        var options = Folder.Options()
        options.site = Site(.html)
        var pages: [String] = []
        let folder = try Folder(of: source("blog"), pipeline: Pipeline(format: OwnLayout()), options: options)
        try folder.forEachFile { _, bytes in pages.append(String(decoding: bytes, as: UTF8.self)) }
        #expect(pages.contains { $0.hasPrefix("<nav>") && $0.contains(".html\">Next</a></nav>") })
    }

    @Test func theCheckerNamesTheTargets() throws { #expect(try !brokenLinks(in: source("export")).isEmpty) }

    @Test func changesAreEncoded() throws {
        let sides = ["old", "new"].map {
            RichTextSource(documents: [SourceDocument(RichTextDocument([.paragraph([.text($0)])]))])
        }
        let changes = try JSONValue(json: changesAsJSON(from: sides[0], to: sides[1]))
        #expect(changes.array?.map { $0["new"] } == ["new"])
    }

    @Test func markdownIsImportedFromMemory() throws {
        let json = try JSONValue(json: #require(importFile(for: "# Welcome\n\nAboard.").json))
        #expect(json["entries"]?.array?.first?["fields"]?["title"] == ["en-US": "Welcome"])
    }

    @Test func linksAreDecoded() throws {
        let names = try grids(in: source("components").resources).flatMap(\.cards).map(\.name)
        #expect(names.starts(with: ["Dinghy", "Yawl", "Ketch"]))
    }

    @Test func aPriceHasItsClass() {
        var renderer = RichTextRenderer<HTMLTarget>()
        renderer.configuration.append(inlines: PriceTags())
        let boat = Resource(.entry, id: "boat", fields: ["price": 40])
        let document = RichTextDocument([.paragraph([.embeddedInline(EmbedNode(target: ResourceLink(boat)))])])
        #expect(renderer.render(document).output == "<p><span class=\"price\">€40</span></p>\n")
    }

    @Test func aTreeBecomesAnotherFormat() {
        let document = RichTextDocument([
            .heading(level: 2, ["Tides"]), .paragraph([.text("[x]", marks: [.bold])]),
        ])
        #expect(bbCode(of: document) == "[size=5]Tides[/size]\n[b]&#91;x][/b]\n")
    }
}
