import RichTextModel
import TestSupport
import Testing

struct ContentModelTests {
    private static func richText(_ validation: JSONValue) -> JSONValue {
        ["type": "RichText", "validations": [validation]]
    }

    private func findings(_ definition: JSONValue, _ value: JSONValue, sys: JSONObject = [:]) throws
        -> [Finding]
    {
        let entries = [exported("a", sys: sys, ["f": value]), exported("tip", type: "tip", ["title": "Tip"])]
        return try source(of: exportJSON(types: [contentTypeJSON("page", ["f": definition])], entries))
            .modelFindings()
    }

    @Test(
        arguments: [
            ("RichText", "words", "must be a rich text document"), ("Integer", 1.5, "whole number"),
            ("Date", "1 March", "a date"),
            ("Symbol", JSONValue(String(repeating: "é", count: 257)), "at most 256"),
            (["type": "Link", "linkType": "Asset"], linkJSON("Entry", "tip"), "a link to an asset"),
            (["type": "Symbol", "required": true], ["de": "nur"], "is required"),
            (
                ["type": "Array", "items": ["type": "Symbol", "validations": [["in": ["a"]]]]], ["a", "b"],
                "\"b\" is not one of a"
            ),
            (["type": "Number", "validations": [["range": ["min": 2]]]], 1, "at least 2"),
            (
                ["type": "Link", "linkType": "Entry", "validations": [["linkContentType": ["page"]]]],
                linkJSON("Entry", "tip"), "type tip"
            ),
            (
                richText(["enabledMarks": ["bold"]]), field(.paragraph([.text("a", marks: [.italic])])),
                "mark italic"
            ),
            (
                richText(["enabledNodeTypes": ["table"]]), field(.table(rows: [["a"]]), .rule),
                "hr is turned off"
            ),
            (richText(["size": ["max": 2]]), says("abc"), "at most 2"),
            (
                richText(["nodes": ["embedded-entry-block": [["linkContentType": ["page"]]]]]),
                field(.embed(entryLink("tip"))), "type tip"
            ),
            (
                richText(["nodes": ["entry-hyperlink": [["size": ["min": 1]]]]]), says("a"),
                "entry-hyperlink nodes is 0"
            ),
        ] as [(JSONValue, JSONValue, String)])
    func namesEachFault(definition: JSONValue, value: JSONValue, message: String) throws {
        let found = try findings(definition, value)
        #expect(found.count == 1, "\(found)")
        #expect(found[0].message.contains(message), "\(found)")
        #expect(found[0].severity == .error, "\(found)")
        #expect(found.first?.place.description.hasPrefix("a.f.en") == true)
        #expect(try findings(definition, value, sys: ["publishedVersion": .null]).map(\.severity) == [.warning])
    }

    @Test(
        arguments: [
            ("Symbol", JSONValue(String(repeating: "é", count: 256))), ("Date", "2026-03-01T08:00+01:00"),
            ("Number", 3),
            (["type": "Boolean", "required": true], false), (richText(["enabledNodeTypes": []]), says("a")),
            (
                richText(["nodes": ["embedded-entry-block": [["linkContentType": []]]]]),
                field(.embed(entryLink("tip")))
            ),
        ] as [(JSONValue, JSONValue)])
    func acceptsWhatIsValid(definition: JSONValue, value: JSONValue) throws {
        #expect(try findings(definition, value) == [])
    }

    @Test func sizesAreKnownWithoutAModel() throws {
        let long = RichTextDocument([.paragraph([.text(String(repeating: "x", count: 200_001))])])
        let large = RichTextDocument(Array(repeating: .paragraph(["x"]), count: 12_000))
        #expect((long.violations() + large.violations()).map(\.rule) == [.fieldSize, .fieldSize])
        #expect(
            try source(of: entryJSON("a", ["text": JSONValue(String(repeating: "x", count: 50_001))]))
                .modelFindings().map(\.rule) == [.fieldSize])
    }
}
