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
        if !file.hasErrors { try file.recordEdits() }
        return (
            try JSONValue(json: file.json)["entries"]?.array?.first,
            file.findings.filter { $0.severity == .error }
        )
    }

    @Test func lineEndingsAreNoChange() throws {
        try scratch.write(
            "a.md", ("\u{FEFF}" + scratch.read("a.md").lines.joined(separator: "\r\n") + "\r\n").utf8)
        let (entry, errors) = try run(space())
        #expect(entry == nil)
        #expect(errors == [])
    }

    @Test func anEditKeepsAllElseExactly() throws {
        try edit("Calm", "Rough")
        let (entry, errors) = try run(space())
        let expected = try #require(try space(words: "Rough").whole.resources.first { $0.id == "a" })
        #expect(errors == [])
        #expect(entry?["fields"]?.object == expected.fields)
        #expect(entry?["metadata"] == ["tags": [linkJSON("Tag", "sea")]])
        #expect(entry?["sys"]?["publishedVersion"] == nil)
    }

    @Test func frontMatterChangesAndRemovesFields() throws {
        try edit("\"007\"", "0010")
        try edit("fields.version\": 1.5", "fields.version\": 2")
        try edit("next:\n  - \"entry:b\"\n", "")
        let fields = try run(space()).entry?["fields"]
        #expect(fields?["code"] == ["en": "0010"])
        #expect(fields?["version"] == ["en": 2])
        #expect(fields?["next"] == nil)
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
        #expect(merged.errors == [])
        #expect(merged.entry?["fields"]?["title"] == ["en": "Theirs"])
        #expect(try run(space(version: 5, words: "Theirs")).errors.map(\.rule) == [.conflict])
        for partial in [nil, try space(version: .null)] {
            #expect(Set(try run(partial).errors.map(\.rule)) == [.needsExport])
        }
    }

    @Test func theChecksumDecidesAConflictAtTheSameVersion() throws {
        try edit("Calm", "Rough")
        #expect(try run(space(words: "Theirs")).errors.map(\.rule) == [.conflict])
    }

    @Test func anExportThatIsOlderThanAnEditedFileIsRefused() throws {
        try Pipeline(format: LosslessFormat()).write(space(version: 9, title: "New"), toDirectory: scratch.path)
        #expect(try run(space()).errors == [])
        try edit("Calm", "Rough")
        #expect(try run(space()).errors.map(\.rule) == [.needsExport])
    }

    @Test func anImportedEditCanBeChangedAgainAndUndone() throws {
        func words(importingInto space: RichTextSource) throws -> String? {
            try run(space).entry?["fields"]?["body"]?["en"]?.document?.content.plainText
        }
        try edit("Calm", "Rough")
        #expect(try words(importingInto: space())?.contains("Rough") == true)
        try edit("Rough", "Wild")
        #expect(try words(importingInto: space(version: 3, words: "Rough"))?.contains("Wild") == true)
        try edit("Wild", "Calm")
        #expect(try words(importingInto: space(version: 4, words: "Wild"))?.contains("Calm") == true)
    }

    @Test func writingTheFolderAgainKeepsAnEditUntilItHasArrived() throws {
        let pipeline = Pipeline(format: LosslessFormat())
        try edit("Calm", "Rough")
        let refusal = #expect(throws: OverwriteRefused.self) {
            try pipeline.write(space(version: 3, title: "Theirs"), toDirectory: scratch.path)
        }
        #expect(refusal?.paths == ["a.md"])
        #expect(try scratch.read("a.md").contains("Rough"))

        try pipeline.write(space(version: 4, words: "Rough"), toDirectory: scratch.path)
        #expect(try scratch.read("a.md").contains("version: 4"))
    }

    @Test func aChangedCopyDoesNotOverwriteItsOriginal() throws {
        try edit("Calm", "Another page", as: "copy.md")
        let (entry, errors) = try run(space())
        #expect(entry == nil)
        #expect(errors.map(\.rule) == [.conflict])
    }

    @Test(arguments: [("locale: \"en\"\n", "a.md"), ("Calm", "a.de.md"), ("Calm", "de/a.md")])
    func aTranslationMustSayItsLocale(removed: String, name: String) throws {
        let text = try scratch.read("a.md").replacing(removed, with: "")
        try Path.remove("a.md", inside: scratch.path)
        try scratch.write(name, text.utf8)
        #expect(try run(space()).errors.map(\.rule) == [.importRefused])
    }

    @Test func aLinkToNothingIsAFaultWithItsLine() throws {
        try edit("(entry:b)", "(entry:typo)")
        let line = try scratch.read("a.md").lines.firstIndex { $0.contains("typo") }
        #expect(try run(space()).errors.map(\.place.line) == [line.map { $0 + 1 }])
    }
}
