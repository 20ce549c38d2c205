import RichTextModel
import TestSupport
import Testing

struct ValidationTests {
    @Test func reportsEveryViolationWithItsPath() throws {
        let violations = try source(fixture: "broken/input.json").documents[0].violations().map(\.description)
        for expected in [
            "document: document lacks \"data\"", "content[0].content[1]: heading-2 is not allowed in paragraph",
            "content[1]: text is not allowed in document",
            "content[3]: \"callout\" is not a node type", "content[4]: hr must not have \"nodeClass\"",
            "content[6]: table must not be empty",
        ] {
            #expect(violations.contains(expected))
        }
    }

    @Test func aResolvedTargetIsAViolationUntilItIsWrittenAsALink() throws {
        let embed: JSONValue = [
            "nodeType": "embedded-entry-block", "content": [],
            "data": ["target": entryJSON("a", ["title": "A"])],
        ]
        let found = try RichTextSource(
            json: (["nodeType": "document", "data": [:], "content": [embed]] as JSONValue).json.utf8
        ).documents[0]
        #expect(found.violations().map(\.place.path) == [NodePath([0])])
        #expect(found.document.violations() == [])
    }
}
