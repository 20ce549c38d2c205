import RichTextModel
import TestSupport
import Testing

/// The parser shares a small object that comes again, which must never show in what it gives.
struct RepeatedObjectTests {
    @Test func objectsThatAreNearlyAlikeStayApart() throws {
        let owners: [JSONValue] = [
            ["id": "a"], ["id": "b"], ["id": "a", "n": 1], ["id": "a", "n": 10], ["id": ["id": "a"]], [:],
        ]
        let expected = (0..<600).map { owners[$0 * $0 / 7 % owners.count] }
        let entries = expected.enumerated().map { entryJSON("e\($0)", ["owner": $1, "body": says("a")]) }
        #expect(try source(of: ["items": JSONValue(entries)]).documents.map { $0.entry?["owner"] } == expected)
    }

    @Test func aRepeatedDocumentBelongsToEachEntry() throws {
        let entries = (0..<200).map { entryJSON("e\($0)", ["body": says("a")]) }
        let documents = try source(of: ["items": JSONValue(entries)]).documents
        #expect(documents.map(\.entry?.id) == (0..<200).map { "e\($0)" })
        #expect(documents.last?.path == "items[199].fields.body")
    }

    @Test func aRepeatFurtherDownStillCountsAgainstTheDepth() throws {
        var limits = Limits()
        limits.jsonDepth = 4
        let item = #"{"owner":{"ids":[1]}}"#
        let items = repeatElement(item, count: 200).joined(separator: ",")
        _ = try RichTextSource(json: "[\(items)]", limits: limits)
        let error = #expect(throws: ReadingError.self) {
            try RichTextSource(json: "[\(items),[\(item)]]", limits: limits)
        }
        #expect(error?.kind == .limitExceeded)
    }
}
