import RichTextModel
import RichTextPublishing
import RichTextSpace
import RichTextSystem
import TestSupport
import Testing

struct EditingTests {
    private let scratch: Scratch
    private let padded = RichTextNode.paragraph(["", .link(to: entryLink("b"), ["b"]), ""])

    init() throws {
        scratch = try Scratch()
        try Pipeline(format: LosslessFormat()).write(space(), toDirectory: scratch.path)
    }

    private func space(version: JSONValue = 2, title: String = "Tides", words: String = "Calm") throws
        -> RichTextSource
    {
        let fields: JSONObject = [
            "title": "Symbol", "body": "RichText", "intro": "RichText", "version": "Number",
            "settings": "Object",
            "code": ["type": "Symbol", "localized": false], "notes": ["type": "Text", "omitted": true],
            "next": ["type": "Array", "items": ["type": "Link", "linkType": "Entry"]],
            "author": ["type": "Symbol", "required": true],
        ]
        let values: JSONObject = [
            "title": JSONValue(title),
            "body": field(.list(items: [[padded], [.paragraph([.text(words + " and flat")])]])),
            "intro": field(.rule, .paragraph(["i"])),
            "version": 1.5, "settings": ["$id": "x", "a": [1, ["b": .null]]], "code": "007", "notes": "Hidden",
            "next": [linkJSON("Entry", "b")],
        ]
        return try source(
            of: exportJSON(
                types: [contentTypeJSON("page", fields)],
                [
                    exported("a", sys: ["version": version], tags: ["sea"], values),
                    exported("b", ["author": "x"]),
                ]))
    }

    private func edit(_ old: String, _ new: String, in name: String = "a.md", as copy: String? = nil) throws {
        let text = try scratch.read(name)
        try #require(text.contains(old), "\(text)")
        try scratch.write(copy ?? name, text.replacing(old, with: new).utf8)
    }

    private func run(_ space: RichTextSource?) throws -> (entry: JSONValue?, errors: [Finding]) {
        var importer = SpaceImporter()
        importer.space = space
        let file = try importer.makeFile(from: [scratch.path])
        return (
            try JSONValue(json: file.json)["entries"]?.array?.first,
            file.findings.filter { $0.severity == .error }
        )
    }

    @Test func lineEndingsAreNoChange() throws {
        try scratch.write(
            "a.md", ("\u{FEFF}" + scratch.read("a.md").lines.joined(separator: "\r\n") + "\r\n").utf8)
        let (entry, errors) = try run(space())
        #expect(entry == nil && errors == [])
    }

    @Test func anEditKeepsAllElseExactly() throws {
        try edit("Calm", "Rough")
        let (entry, errors) = try run(space())
        let expected = try #require(try space(words: "Rough").resources.first { $0.id == "a" })
        #expect(
            errors == [] && entry?["fields"]?.object == expected.fields
                && entry?["metadata"] == ["tags": [linkJSON("Tag", "sea")]])
        #expect(entry?["sys"]?["publishedVersion"] == nil)
    }

    @Test func frontMatterChangesAndRemovesFields() throws {
        try edit("\"007\"", "0010")
        try edit("fields.version\": 1.5", "fields.version\": 2")
        try edit("next:\n  - \"entry:b\"\n", "")
        let fields = try run(space()).entry?["fields"]
        #expect(fields?["code"] == ["en": "0010"] && fields?["version"] == ["en": 2] && fields?["next"] == nil)
    }

    @Test func aCopyInAnotherLocaleIsATranslation() throws {
        try edit("locale: \"en\"", "locale: de", as: "copy.md")
        try edit("Tides", "Gezeiten", in: "copy.md")
        #expect(try run(space()).entry?["fields"]?["title"] == ["en": "Tides", "de": "Gezeiten"])
        try edit("007", "008", in: "copy.md")
        #expect(
            try run(space()).errors.map(\.message) == [
                "the field code is not localised, so it can't have a value in de"
            ])
        try edit("locale: de", "locale: fr", in: "copy.md")
        #expect(
            try run(space()).errors.first?.description.hasSuffix(
                "copy.md: line 4: the space has no locale fr; it has de, en") == true)
    }

    @Test func anotherEditorsWorkIsMergedOrRefused() throws {
        #expect(try run(space(version: 5, words: "Theirs")).entry == nil)
        try edit("Calm", "Rough")
        let merged = try run(space(version: 5, title: "Theirs"))
        #expect(merged.errors == [] && merged.entry?["fields"]?["title"] == ["en": "Theirs"])
        #expect(try run(space(version: 5, words: "Theirs")).errors.map(\.rule) == [.conflict])
        for partial in [nil, try space(version: .null)] {
            #expect(try run(partial).errors.map(\.rule) == [.needsExport])
        }
    }

    @Test func aLinkToNothingIsAFaultWithItsLine() throws {
        try edit("(entry:b)", "(entry:typo)")
        let line = try scratch.read("a.md").lines.firstIndex { $0.contains("typo") }
        #expect(try run(space()).errors.map(\.place.line) == [line.map { $0 + 1 }])
    }
}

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
        #expect(!file.hasErrors && file.newEntries.count == 3 && file.newAssets.count == 1, "\(file.findings)")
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
        #expect(
            entry.links(in: "hero") == [asset] && entry.tags == ["sea"]
                && space.resources.resource(for: code, locale: nil)?["language"] == "sh")
        #expect(space.select(entry: entry.id, locale: "de").first?.entry?["name"] == "Zwei\nZeilen")

        try file.copyAssets(to: scratch.path + "/up")
        let url = space.resources.resource(for: asset, locale: nil)?["file"]?["url"]?.string ?? ""
        #expect(try scratch.read("up" + url) == "png" && run([:]).file.json == file.json)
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
            errors.count == words.count
                && zip(errors, words).allSatisfy { $0.message.contains($1) && $0.place.line != nil },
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
        #expect(
            !file.hasErrors && space.modelFindings() == []
                && space.resources.allSatisfy { $0.system["publishedVersion"] == 1 })
    }
}
