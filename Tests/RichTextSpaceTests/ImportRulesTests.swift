import RichTextModel
import RichTextPublishing
import RichTextSpace
import TestSupport
import Testing

/// What Contentful would do with an import, and how files fit a model that exists.
struct ImportRulesTests {
    private var importer = SpaceImporter()

    init() throws {
        importer.contentType = "post"
        try useSpace()
    }

    private mutating func useSpace(
        _ entries: [JSONValue] = [exported("draft", type: "post", sys: ["publishedVersion": .null], [:])]
    ) throws {
        let post = contentTypeJSON(
            "post",
            [
                "title": "Symbol", "body": "RichText", "date": "Date",
                "slug": [
                    "type": "Symbol",
                    "validations": [["unique": true], ["regexp": ["pattern": "^[a-z-]+$", "flags": .null]]],
                ],
                "layout": ["type": "Symbol", "required": true, "defaultValue": ["en": "wide"]],
                "hero": [
                    "type": "Link", "linkType": "Asset", "validations": [["linkMimetypeGroup": ["image"]]],
                ],
            ])
        let note = contentTypeJSON(
            "note", ["title": "Symbol", "body": "RichText", "author": ["type": "Symbol", "required": true]])
        importer.space = try source(of: exportJSON(types: [post, note], entries))
    }

    private func run(_ files: KeyValuePairs<String, String>) -> ImportFile {
        importer.makeFile(inputs: files.map { SourceInput(name: $0.key, bytes: $0.value.utf8) })
    }

    private func records(_ key: String = "entries", of file: ImportFile) throws -> [JSONValue] {
        try JSONValue(json: file.json)[key]?.array ?? []
    }

    @Test mutating func aDefaultValueFillsARequiredField() throws {
        importer.publishes = true
        let file = run(["a.md": "Words"])
        #expect(file.findings == [])
        #expect(try records(of: file)[0]["fields"]?["layout"] == ["en": "wide"])
    }

    @Test(arguments: [false, true]) mutating func aMissingRequiredFieldStopsOnlyPublishing(publishes: Bool) {
        importer.contentType = "note"
        importer.publishes = publishes
        let findings = run(["a.md": "Words"]).findings
        #expect(findings.map(\.message) == ["the field author is required, and has no value in en"])
        #expect(findings.map(\.severity) == [publishes ? .error : .warning])
    }

    @Test(arguments: [
        ("date: 2001-13-45", "2001-13-45"), ("date: 2026-02-30", "2026-02-30"), ("slug: b", "must be unique"),
        ("slug: A1", "must match"), ("hero: a.pdf", "takes only image"), ("hero: asset:a/b", "a/b"),
        ("tags: [\((0...100).map { "t\($0)" }.joined(separator: ","))]", "101 tags"),
    ])
    mutating func whatContentfulRefusesIsFoundFirst(front: String, words: String) {
        importer.publishes = true
        let file = run(["a.md": "---\n\(front)\n---\nWords", "b.md": "Words", "a.pdf": "PDF"])
        #expect(
            file.findings.contains { $0.severity == .error && $0.message.contains(words) }, "\(file.findings)")
    }

    @Test func anEntryMustFitOneRequestWithAllItsLocales() {
        let text = String(repeating: "Words.\n\n", count: 5_000)
        #expect(!run(["a.md": text]).hasErrors)
        #expect(run(["a.md": text, "a.de.md": text + "More."]).findings.map(\.rule) == [.fieldSize])
    }

    @Test mutating func anEntryThatAnExportWithoutDraftsLacksIsOnlyCreated() throws {
        try useSpace([])
        let file = run(["a.md": "Words"])
        #expect(file.importOptions == ["--skip-content-updates", "--skip-asset-updates"])
    }

    @Test(arguments: ["a b", "a/b", String(repeating: "a", count: 65)]) func anInvalidIDIsRefused(id: String) {
        #expect(run(["a.md": "---\nid: \(id)\n---\nWords"]).findings.map(\.rule) == [.importRefused])
    }

    @Test(
        arguments: [
            (["publishedVersion": .null], "holds a draft"), (["version": 5], "edits"),
        ] as [(JSONObject, String)])
    mutating func publishingRefusesToTakeOthersWorkAlong(sys: JSONObject, words: String) throws {
        try useSpace([exported("a", type: "post", sys: sys, ["layout": "wide", "slug": "a"])])
        importer.publishes = true
        let files: KeyValuePairs = ["a.md": "---\nid: a\n---\nWords"]
        let refusal = try #require(run(files).findings.first { $0.rule == .publishesOthersWork })
        #expect(refusal.severity == .error)
        #expect(refusal.message.contains(words))

        importer.forces = true
        #expect(!run(files).findings.contains { $0.rule == .publishesOthersWork })
    }

    @Test mutating func onlyTagsThatTheSpaceLacksAreWritten() throws {
        let tag: JSONValue = ["sys": ["id": "sea", "type": "Tag"], "name": "Sea"]
        importer.space = try source(of: exportJSON([], more: ["tags": [tag]]))
        importer.contentType = "page"
        let file = run(["a.md": "---\ntags: [SEA, moon]\n---\nWords"])
        #expect(try records("tags", of: file).map { $0["name"] } == ["moon"])
        let advice = try #require(file.findings.first { $0.message.contains("1 new tag") })
        #expect(advice.severity == .note)
    }

    @Test(arguments: ["draft: true", "published: false"])
    mutating func aDraftAndItsPicturesStayUnpublished(front: String) throws {
        importer.publishes = true
        let file = run([
            "a.md": "---\n\(front)\n---\n![](a.png) ![](b.png)", "b.md": "![](b.png)", "a.png": "A",
            "b.png": "B",
        ])
        #expect(try records(of: file).map { $0["sys"]?["publishedVersion"] } == [nil, 1])
        #expect(try records("assets", of: file).map { $0["sys"]?["publishedVersion"] } == [nil, 1])
        #expect(file.findings.map(\.message) == ["1 draft stays unpublished: a.md"])
    }

    @Test mutating func aMappingRenamesKeysAndGivesDefaults() throws {
        importer.mappings["post"] = SpaceImporter.Mapping(
            fields: ["headline": "title", "cover.image": "hero"], ignoredKeys: ["weight"],
            defaults: ["layout": "narrow"])
        let file = run([
            "a.md": "---\nheadline: Tides\nweight: 3\ncover:\n  image: a.png\n---\nWords", "a.png": "A",
        ])
        let fields = try records(of: file)[0]["fields"]
        #expect(file.findings == [])
        #expect(fields?["title"] == ["en": "Tides"])
        #expect(fields?["layout"] == ["en": "narrow"])
        #expect(fields?["hero"] == ["en": linkJSON("Asset", file.newAssets[0])])
    }

    @Test mutating func theConfigurationsMappingServesToo() throws {
        importer.configuration = try ProjectConfiguration(json: [
            "import": ["post": ["fields": ["headline": "title"]]]
        ])
        let file = run(["a.md": "---\nheadline: Tides\n---\nWords"])
        #expect(try records(of: file)[0]["fields"]?["title"] == ["en": "Tides"])
    }

    @Test func sectionsThatTheModelHasNoTypesForBecomeTheBody() throws {
        let story = """
            {"uuid":"u","name":"Home","content":{"component":"page","sections":[
              {"component":"hero","headline":"Welcome","image":{"fieldtype":"asset","filename":"https://example.com/a.png"}},
              {"component":"text","text":{"type":"doc","content":[{"type":"paragraph","content":[{"type":"text","text":"Words"}]}]}}]}}
            """
        let file = run(["a.json": story])
        let picture = ResourceLink(.asset, id: try #require(file.newAssets.first))
        let body = try records(of: file)[0]["fields"]?["body"]?["en"]?.document
        #expect(body?.content == [.heading(level: 2, ["Welcome"]), .embed(picture), .paragraph(["Words"])])
    }

    @Test func recordsOfTwoCollectionsKeepTheirOwnEntries() throws {
        func response(_ words: String) -> String {
            #"{"docs":[{"id":1,"slug":"\#(words)","text":[{"type":"paragraph","children":[{"type":"text","text":"\#(words)"}]}]}]}"#
        }
        #expect(Set(run(["posts.json": response("a"), "pages.json": response("b")]).newEntries).count == 2)
        #expect(run(["1.json": response("a"), "2.json": response("a")]).newEntries.count == 1)
    }

    @Test(arguments: [
        "[[Tide tables]]", "[a]({{< ref \"/docs/Tide tables.md\" >}})", "[a]({% link docs/knots.md %})",
    ])
    func aGeneratorsLinkFindsItsFileInAnotherFolder(link: String) throws {
        let file = run([
            "posts/a.md": link + " ![[quay.png]]", "docs/Tide tables.md": "B", "docs/knots.md": "C",
            "media/quay.png": "P",
        ])
        let links = try records(of: file)[0]["fields"]?["body"]?["en"]?.document?.links
        #expect(file.findings == [])
        #expect(links?.map(\.kind) == [.entry, .asset])
    }

    @Test func aDatedNameGivesTheDateAndTheSlug() throws {
        let fields = try records(of: run(["2020-01-02-tides.md": "Words"]))[0]["fields"]
        #expect(fields?["date"] == ["en": "2020-01-02"])
        #expect(fields?["slug"] == ["en": "tides"])
    }

    @Test mutating func aNewModelHasPicturesAndTranslations() throws {
        importer.space = nil
        importer.createsModel = true
        let file = run([
            "a.md": "---\ntitle: Tides\nimage: /a.png\n---\nWords",
            "a.de.md": "---\ntitle: Gezeiten\n---\nWorte",
            "node.js.md": "Words", "static/a.png": "A",
        ])
        let entries = try records(of: file)
        #expect(
            entries.map { $0["fields"]?["title"] } == [
                ["en-US": "Tides", "de": "Gezeiten"], ["en-US": "node.js"],
            ])
        #expect(entries[0]["fields"]?["image"] == ["en-US": linkJSON("Asset", file.newAssets[0])])
    }

    @Test mutating func filesOfOneNameGetTheirOwnIDsAndKeepThem() throws {
        func file(_ folders: String...) -> ImportFile {
            importer.makeFile(
                inputs: folders.map { folder in
                    var input = SourceInput(
                        name: folder + "/intro.md", bytes: "---\ntitle: \(folder)\n---\nWords".utf8)
                    input.relativePath = "intro.md"
                    return input
                })
        }
        let first = try records(of: file("2025"))
        // Version 1.1 gave this id.
        #expect(first[0]["sys"]?["id"] == "intro-2d5q95skjkam2")
        #expect(Set(file("2025", "2026").newEntries).count == 2)

        func stored(_ records: [JSONValue]) -> [JSONValue] {
            records.map { exported($0["sys"]?["id"]?.string ?? "", type: "post", $0["fields"]?.object ?? [:]) }
        }
        try useSpace(stored(first))
        let both = file("2025", "2026")
        #expect(both.unchangedEntries == ["intro-2d5q95skjkam2"])
        try useSpace(stored(first + records(of: both)))
        #expect(file("2026").unchangedEntries == both.newEntries)
    }
}
