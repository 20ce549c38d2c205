import RichTextModel
import RichTextSpace
import TestSupport
import Testing

struct MovingInTests {
    private let scratch: Scratch

    init() throws { scratch = try Scratch() }

    private func run(_ files: KeyValuePairs<String, String>, _ change: (inout SpaceImporter) -> Void = { _ in })
        throws -> (file: ImportFile, space: RichTextSource)
    {
        for (name, text) in files { try scratch.write(name, text.utf8) }
        let rules: JSONValue = [
            ["enabledMarks": ["bold"]],
            [
                "enabledNodeTypes": [
                    "heading-2", "entry-hyperlink", "asset-hyperlink", "embedded-asset-block",
                    "embedded-entry-block",
                ]
            ],
        ]
        let post = contentTypeJSON(
            "post",
            [
                "name": "Symbol", "slug": "Symbol", "text": ["type": "RichText", "validations": rules],
                "published": "Date", "rating": "Integer",
                "author": ["type": "Link", "linkType": "Entry"], "hero": ["type": "Link", "linkType": "Asset"],
            ])
        var importer = SpaceImporter()
        importer.contentType = "post"
        importer.space = try source(
            of: exportJSON(
                types: [
                    post,
                    contentTypeJSON("snippet", ["title": "Symbol", "language": "Symbol", "code": "Text"]),
                ], [exported("t", type: "team", ["slug": "editors"])]))
        change(&importer)
        let file = try importer.makeFile(from: [scratch.path + "/in"])
        return (file, try RichTextSource(json: file.json))
    }

    @Test func filesBecomeEntriesAndAssets() throws {
        let (file, space) = try run([
            "in/a.md":
                "---\ndate: 2026-03-01 08:00:00 +0100\nrating: '4'\nauthor: editors\nhero: p%20q.png\ntags: [sea]\n---\n# 1984\n\n![P](/p%20q.png) [b](sub/b.html)\n\n### *H*\n\n```sh\nls\n```",
            "in/a.de.md": "+++\ntitle = '''\nZwei\nZeilen'''\n+++\nHallo",
            "in/sub/b.html": "<title>B</title><a href='../p q.png'>file</a>", "in/p q.png": "png",
        ])
        #expect(!file.hasErrors, "\(file.findings)")
        #expect(file.newEntries.count == 3, "\(file.findings)")
        #expect(file.newAssets.count == 1, "\(file.findings)")
        let entry = try #require(space.select(entry: file.newEntries[0], locale: "en").first?.entry)
        #expect(
            ["name", "slug", "published", "rating", "author"].map { entry[$0] } == [
                "1984", "a", "2026-03-01T08:00:00+01:00", 4, linkJSON("Entry", "t"),
            ])
        let asset = ResourceLink(.asset, id: file.newAssets[0])
        let page = entryLink(file.newEntries[1])
        let code = entryLink(file.newEntries[2])
        #expect(
            entry["text"]?.document?.content == [
                .embed(asset), .paragraph([.link(to: page, ["b"])]), .heading(level: 2, ["H"]), .embed(code),
            ])
        #expect(entry.links(in: "hero") == [asset])
        #expect(entry.tags == ["sea"])
        #expect(space.resources.resource(for: code, locale: nil)?["language"] == "sh")
        #expect(space.select(entry: entry.id, locale: "de").first?.entry?["name"] == "Zwei\nZeilen")

        try file.copyAssets(to: scratch.path + "/up")
        let url = space.resources.resource(for: asset, locale: nil)?["file"]?["url"]?.string ?? ""
        #expect(try scratch.read("up" + url) == "png")
        #expect(try run([:]).file.json == file.json)
    }

    @Test func everyFaultIsNamedInOneRun() throws {
        let bomb = (1...9).map {
            "a\($0): &a\($0) [" + Array(repeating: "*a\($0 - 1)", count: 9).joined(separator: ",") + "]"
        }
        let (file, _) = try run([
            "secret.png": "x",
            "in/a.md": "---\nrating: many\nauthor: nobody\n---\n![](../secret.png) ![](gone.png)",
            "in/b.md": "---\ntitle: a: b\n---",
            "in/c.md": "---\na0: &a0 x\n\(bomb.joined(separator: "\n"))\n---",
        ])
        let errors = file.findings.filter { $0.severity == .error }
        let words = [
            "in quotes", "frontMatterValues", "nobody", "outside the folders", "no file gone.png",
            "whole number",
        ]
        #expect(
            errors.count == words.count,
            "\(errors)")
        #expect(
            zip(errors, words).allSatisfy { $0.message.contains($1) && $0.place.line != nil },
            "\(errors)")
    }

    @Test func aModelFitsTheFiles() throws {
        let (file, space) = try run([
            "in/a.md": "---\ntitle: 7\nread-time: 1.5\nwhen: 2026-03-01\nkeys: [a]\n---\na",
            "in/b.md": "---\nread-time: 2\n---\nb",
        ]) {
            $0.space = nil
            $0.createsModel = true
            $0.publishes = true
        }
        let fields = try JSONValue(json: file.json)["contentTypes"]?.array?[0]["fields"]?.array?.map {
            "\($0["id"]?.text ?? "") \($0["type"]?.text ?? "")"
        }
        #expect(
            fields == [
                "title Symbol", "readTime Number", "when Date", "keys Array", "slug Symbol", "body RichText",
            ])
        #expect(!file.hasErrors)
        #expect(space.modelFindings() == [])
        #expect(space.resources.allSatisfy { $0.system["publishedVersion"] == 1 })
    }
}
