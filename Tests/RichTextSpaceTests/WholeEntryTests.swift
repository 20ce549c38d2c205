import RichTextModel
import RichTextPublishing
import RichTextSpace
import TestSupport
import Testing

/// What a lossless folder does with the fields and entries that aren't rich text.
struct WholeEntryTests {
    private let scratch: Scratch
    private let types = [
        contentTypeJSON(
            "page",
            ["title": "Symbol", "body": "RichText", "extra": "Object", "count": "Integer", "when": "Date"]),
        contentTypeJSON("button", ["label": "Symbol"]),
    ]

    init() throws { scratch = try Scratch() }

    /// Writes the folder, changes one file, and returns the fields that an import would send.
    private func imported(_ entry: JSONValue, file: String, _ change: (String) -> String) throws -> JSONValue? {
        var importer = SpaceImporter()
        let space = try source(of: exportJSON(types: types, [entry]))
        importer.space = space
        try Pipeline(format: LosslessFormat()).write(space, toDirectory: scratch.path)
        try scratch.write(file, change(scratch.read(file)).utf8)
        let result = try importer.makeFile(from: [scratch.path])
        #expect(result.findings == [])
        return try JSONValue(json: result.json)["entries"]?.array?.first?["fields"]
    }

    @Test(arguments: [
        ("title", #""Two\nlines""#), ("title", #"" padded ""#), ("title", "7"), ("count", "9007199254740993"),
        ("extra", #"{"id":123456789012345678901234,"version":"1.10","text":"true"}"#),
        ("when", #""2026-03-01T08:00+01:00""#),
        ("extra", #"{"list":[{"answer":\#(says("A far longer text than the body has").json)}]}"#),
    ])
    func whatIsNotEditedComesBackTheSame(name: String, json: String) throws {
        var values: JSONObject = ["body": says("Calm")]
        values[name] = try JSONValue(json: json)
        var importer = SpaceImporter()
        let space = try source(of: exportJSON(types: types, [exported("a", values)]))
        importer.space = space
        try Pipeline(format: LosslessFormat()).write(space, toDirectory: scratch.path)
        try scratch.write("a.md", scratch.read("a.md").replacing("Calm", with: "Rough").utf8)
        let file = try importer.makeFile(from: [scratch.path])
        #expect(!file.hasErrors)
        #expect(file.json.contains(#""\#(name)":{"en":\#(json)}"#))
        #expect(file.json.contains("Rough"))
    }

    @Test func anEntryWithoutRichTextIsNamedByItsTitleAndCanBeEdited() throws {
        let entry = exported("b", type: "button", ["label": "Sign up"])
        let fields = try imported(entry, file: "sign-up.md") { $0.replacing("Sign up", with: "Join") }
        #expect(fields == ["label": ["en": "Join"]])
    }

    @Test func anEntryWithoutRichTextCanBeTranslated() throws {
        let entry = exported("b", type: "button", ["label": "Join"])
        let fields = try imported(entry, file: "join.md") {
            $0.replacing("Join", with: "Mitmachen").replacing("\"en\"", with: "de")
        }
        #expect(fields == ["label": ["en": "Join", "de": "Mitmachen"]])
    }

    @Test func anEmptyBodyCanBeFilled() throws {
        let fields = try imported(exported("a", ["title": "Tides"]), file: "tides.md") { $0 + "Calm\n" }
        #expect(fields?["body"]?["en"] == says("Calm"))
    }

    @Test func aFileOfVersion1WhoseBodyIsFromAJSONFieldLeavesThatAlone() throws {
        let extra: JSONValue = ["answer": says("Inner"), "other": 1]
        var importer = SpaceImporter()
        importer.space = try source(
            of: exportJSON(types: types, [exported("a", ["title": "Tides", "extra": extra])]))
        let front = """
            ---
            id: a
            locale: en
            version: 2
            field: extra
            title: Ebb
            checksums: title=\(JSONValue("Tides").checksum) extra=\(extra.checksum)
            ---

            """
        let file = importer.makeFile(inputs: [SourceInput(name: "a.md", bytes: (front + "Inner").utf8)])
        #expect(
            try JSONValue(json: file.json)["entries"]?.array?[0]["fields"] == [
                "title": ["en": "Ebb"], "extra": ["en": extra],
            ])
        #expect(importer.makeFile(inputs: [SourceInput(name: "a.md", bytes: (front + "Other").utf8)]).hasErrors)
    }
}
