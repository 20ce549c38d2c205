import Foundation
import TestSupport
import Testing

@testable import RichTextModel

/// A document that is stored as bytes gets a quick check first, and one that is parsed doesn't.
struct QuickValidationTests {
    @Test(arguments: 0..<8) func bytesAndValuesHaveTheSameViolations(seed: Int) throws {
        var random = RandomDocuments(seed: seed, isRich: seed % 2 == 0)
        let links =
            #"{"data":{"target":{"sys":{"id":"a","type":"Link","linkType":"Entry"}}},"content":[],"nodeType":"embedded-entry-block"},"#
        let json = String(
            random.document(blocks: 2...3).json.replacing(
                #""content":["#, with: #""content":["# + links, maxReplacements: 1))
        let edits = [
            (#""data":{},"#, ""), (#""data":{}"#, #""data":[]"#), (#""data":{}"#, #""data":{"uri":"a"}"#),
            (#""uri""#, #""url""#),
            (#","marks":[]"#, ""), (#""marks":[]"#, #""marks":["bold"]"#), (#""value""#, #""Value""#),
            (#""value""#, #""content":[],"value""#),
            (#""paragraph""#, #""table-row""#), (#""paragraph""#, #""paragraph","value":"""#),
            (#""text""#, #""hr""#),
            (#""Entry""#, #""Asset""#), ("embedded-entry", "embedded-asset"),
            (#""embedded-entry-block""#, #""table""#), ("colspan", "span"), (":", " : "),
        ]
        var faulty = 0
        // Without this, the test would also pass where the quick check accepts nothing.
        let intact = try #require(RichTextSource(json: random.document(blocks: 2...3).json).documents.first)
        let isValid = Validator.violations(in: try JSONValue(json: intact.document.json)).isEmpty
        #expect(intact.value.storedDocument?.withBytes(QuickValidator.accepts) == isValid)
        for (old, new) in edits {
            for range in json.ranges(of: old).prefix(4) {
                let edited = json.replacingCharacters(in: range, with: new)
                guard let stored = try? RichTextSource(json: edited).documents.first else { continue }
                #expect(
                    stored.violations() == Validator.violations(in: try JSONValue(json: edited)), "\(edited)")
                if !stored.violations().isEmpty { faulty += 1 }
            }
        }
        #expect(faulty > edits.count / 2)
    }

    @Test(arguments: 0..<8) func theQuickWriterGivesTheJSONOfTheValue(seed: Int) {
        var random = RandomDocuments(seed: seed, isRich: true)
        let document = random.document(blocks: 10...10)
        #expect(document.json == JSONValue(document).json)
    }
}
