import RichTextModel
import TestSupport
import Testing

/// Spaces that keep their bodies in Markdown fields.
struct LongTextTests {
    private let scratch: Scratch
    private let convert =
        "richtext import --with space.json --content-type post --convert body=rich -o import.json"
    private static let picture = "//images.ctfassets.net/s/quay/1/quay.png"

    init() throws { scratch = try Scratch() }

    private func writeSpace(rich: JSONValue? = "RichText", _ fields: JSONObject) throws {
        var model: JSONObject = ["title": "Symbol", "slug": "Symbol", "body": "Text"]
        model["rich"] = rich
        var tides: JSONObject = ["title": "Tides", "slug": "tides"]
        for (name, value) in fields { tides[name] = value }
        let asset: JSONValue = [
            "sys": ["id": "quay", "type": "Asset", "version": 2, "publishedVersion": 1],
            "fields": [
                "title": ["en": "Quay"],
                "file": [
                    "en": ["url": JSONValue(Self.picture), "fileName": "quay.png", "contentType": "image/png"]
                ],
            ],
        ]
        let entries = [
            exported("t", type: "post", tides),
            exported("k", type: "post", ["title": "Knots", "slug": "knots"]),
        ]
        try scratch.write(
            "space.json",
            json: exportJSON(types: [contentTypeJSON("post", model)], entries, more: ["assets": [asset]]))
    }

    private func imported() throws -> JSONValue { try JSONValue(json: scratch.read("import.json").utf8) }

    private func importedField(_ name: String, in locale: String = "en") throws -> JSONValue? {
        try imported()["entries"]?.array?.first?["fields"]?[name]?[locale]
    }

    @Test func aFieldIsReadAsRichText() throws {
        try writeSpace(["body": JSONValue("## Spring\n\n![Quay](\(Self.picture))")])
        let json = try scratch.run("richtext space.json --entry t --field body --to json").output
        let document = try RichTextDocument(json: json.utf8)
        #expect(document.content.map(\.nodeType) == ["heading-2", "embedded-asset-block"])
    }

    @Test func convertingFindsAssetsAndEntriesInEachLocale() throws {
        let text = JSONValue("See [knots](/posts/knots/).\n\n![Quay](\(Self.picture)?w=80)")
        try writeSpace(["body": ["en": text, "de": "Ebbe"]])
        #expect(try scratch.run(convert).status == 0)
        let document = try #require(try importedField("rich")?.document)
        #expect(document.content[0].content[1].target?.id == "k")
        #expect(document.content[1].target?.id == "quay")
        #expect(try importedField("rich", in: "de")?.document?.content.plainText == "Ebbe")
        #expect(try importedField("body") == text)
        #expect(try scratch.run("richtext diff space.json import.json").output.contains("+ {+Ebbe+}"))
    }

    @Test func convertingAgainChangesNothing() throws {
        try writeSpace(["body": "High *water*"])
        _ = try scratch.run(convert)
        try writeSpace(["body": "High *water*", "rich": try #require(try importedField("rich"))])
        #expect(try scratch.run(convert).status == 0)
        #expect(try imported()["entries"]?.array ?? [] == [])
    }

    @Test func aPageShowsAConvertedTextOnce() throws {
        try writeSpace(["body": "High *water* at [noon](/noon).\n\nMind the quay."])
        _ = try scratch.run(convert)
        try writeSpace([
            "body": try #require(try importedField("body")), "rich": try #require(try importedField("rich")),
        ])
        let page = try scratch.run("richtext space.json --entry t --to html --standalone").output
        #expect(page.ranges(of: "<p>Mind the quay").count == 1)
    }

    @Test func aPicturesOwnWordsAreNotLostInSilence() throws {
        try writeSpace(["body": JSONValue("![Boats at dusk](\(Self.picture))")])
        #expect(try scratch.run(convert).messages.contains("\"Boats at dusk\" are left out"))
    }

    @Test func convertingKeepsAnEditorsRichText() throws {
        try writeSpace(["body": "High water", "rich": says("Rewritten")])
        #expect(try scratch.run(convert).messages.contains("has other rich text already"))
        #expect(try importedField("rich") == nil)
        _ = try scratch.run(convert + " --force")
        #expect(try importedField("rich")?.document?.content.plainText == "High water")
    }

    @Test func convertingObeysTheFieldsRules() throws {
        try writeSpace(
            rich: ["type": "RichText", "validations": [["enabledMarks": []]]], ["body": "**High** water"])
        #expect(try scratch.run(convert).messages.contains("bold"))
        #expect(try importedField("rich")?.json.contains("bold") == false)
    }

    @Test func theNewFieldIsAddedOnlyWhereThatIsAskedFor() throws {
        try writeSpace(rich: nil, ["body": "High water"])
        #expect(try scratch.run(convert).messages.contains("--create-model"))
        #expect(try scratch.run(convert + " --create-model").status == 0)
        let fields = try imported()["contentTypes"]?.array?.first?["fields"]?.array ?? []
        #expect(fields.map { $0["id"]?.string } == ["title", "slug", "body", "rich"])
        #expect(fields.last?["localized"] == true)
    }

    @Test(arguments: [
        ("a.md", "---\ntitle: A\n---\nSee [*knots*](b.md)."),
        ("a.html", "<title>A</title><p>See <a href=b.md><i>knots</i></a>."),
    ])
    func aFileGoesIntoALongText(name: String, text: String) throws {
        try writeSpace(rich: nil, [:])
        try scratch.write("in/" + name, text.utf8)
        try scratch.write("in/b.md", "---\ntitle: B\nslug: bends\n---\nBends".utf8)
        #expect(
            try scratch.run("richtext import in --with space.json --content-type post -o import.json").status
                == 0)
        let bodies = try imported()["entries"]?.array?.map { $0["fields"]?["body"]?["en"]?.string }
        #expect(bodies?.contains("See [*knots*](/bends).") == true)
    }
}
