import Foundation
import RichTextModel
import TestSupport
import Testing

struct ReaderTests {
    /// Writes JSON with its keys shuffled, and with spaces and escapes at random.
    private func scrambled(_ value: JSONValue, _ random: inout SeededGenerator) -> String {
        let space = ["", "", " ", "\r\n\t"].randomElement(using: &random) ?? ""
        if let object = value.object {
            let members = object.shuffled(using: &random).map {
                "\(scrambled(JSONValue($0.key), &random)):\(scrambled($0.value, &random))"
            }
            return "\(space){\(space)\(members.joined(separator: ","))}\(space)"
        }
        if let array = value.array {
            return "[\(space)\(array.map { scrambled($0, &random) }.joined(separator: ","))]"
        }
        guard let text = value.string, Int.random(in: 0..<5, using: &random) == 0 else {
            return space + value.json + space
        }
        return "\"\(text.utf16.map { String(format: "\\u%04x", $0) }.joined())\""
    }

    @Test(arguments: 0..<40) func agreesWithCodable(seed: Int) throws {
        var writer = RandomDocuments(seed: seed, isRich: true)
        var random = SeededGenerator(seed: seed)
        let original = writer.document()
        let bytes = Data(scrambled(JSONValue(original), &random).utf8)
        let document = try RichTextDocument(json: bytes)
        #expect(document == (try JSONDecoder().decode(RichTextDocument.self, from: bytes)))
        #expect(JSONValue(document) == JSONValue(original))
        #expect(try RichTextSource(json: bytes).documents.map(\.document) == [document])
        #expect(try RichTextDocument(json: JSONEncoder().encode(document)) == document)
    }

    @Test func readsAndWritesAll27NodeTypes() throws {
        let document = try source(fixture: "all-nodes/input.json").documents[0].document
        var types: Set = ["document"]
        document.walk { types.insert($0.nodeType) }
        #expect(types.count == 27)
        #expect(document.violations() == [])
        #expect(try RichTextDocument(json: document.json.utf8) == document)
    }

    @Test(arguments: [
        (
            #"{"NodeType":"paragraph","Content":[{"NodeType":"text","Value":"a","Marks":null,"Data":null}]}"#,
            "a"
        ),
        (#"{"nodeType":"text","value":7}"#, "7"), (#""bare", null, [["nested"]]"#, "barenested"),
        (#"{"value":"untyped"}"#, "untyped"),
        (#"{"nodeType":"paragraph","content":"a string"}"#, "a string"),
        (#"{"nodeType":"heading-2","value":"own value"}"#, "own value"),
        (
            #"{"nodeType":"made-up","value":"a","marks":["bold"],"content":[{"nodeType":"text","value":"b"}]}"#,
            "ab"
        ),
        (#"{"nodeType":"entry-hyperlink","content":[{"nodeType":"text","value":"no target"}]}"#, "no target"),
    ])
    func keepsTheTextOfBrokenNodes(node: String, text: String) throws {
        let bytes = Data(#"{"content":[\#(node)],"nodeType":"document"}"#.utf8)
        let document = try RichTextDocument(json: bytes)
        #expect(document.content.plainText == text)
        #expect(try JSONDecoder().decode(RichTextDocument.self, from: bytes) == document)
    }

    @Test func keepsUnknownNodesMarksAndData() throws {
        let text: JSONValue = [
            "nodeType": "text", "data": [:], "value": "x",
            "marks": [["type": "tint", "hue": 0.5], ["type": "bold"]],
        ]
        let json: JSONValue = [
            "nodeType": "document", "data": ["id": 9_007_199_254_740_993],
            "content": [["nodeType": "aside", "data": ["a": [true, .null]], "content": [text]]],
        ]
        #expect(try JSONValue(json: RichTextDocument(json: json.json.utf8).json.utf8) == json)
    }

    @Test func halfASurrogatePairIsAReplacementCharacter() throws {
        #expect(try JSONValue(json: #""\ud83d|\ude42|\ud83d\ude42|\/\b""#.utf8) == "\u{FFFD}|\u{FFFD}|🙂|/\u{8}")
    }

    @Test(arguments: [String.Encoding.utf16, .utf16LittleEndian, .utf16BigEndian, .utf32])
    func namesAnotherEncodingAsTheCause(encoding: String.Encoding) throws {
        let document = RichTextDocument([.paragraph(["Füße 🙂"])])
        let bytes = try #require(document.json.data(using: encoding))
        let error = #expect(throws: ReadingError.self) { try RichTextSource(json: bytes) }
        #expect(error?.message.contains("not valid UTF-8") == true)
    }

    @Test(arguments: [
        ("{\n  \"é\": tru }", "line 2, column 8: not valid JSON: expected a value, found 'tru'"),
        (
            "{\"a\": [1,]}",
            "line 1, column 10: not valid JSON: expected a value, found ']' after a trailing comma"
        ),
        ("{\"content\": [{\"value\": \"cut", "line 1, column 28: the JSON ends too early"),
        ("{\"content\": [01]}", "line 1, column 15"), ("{\"a\": \"\\x\"}", "no known escape"),
        ("{'a': 1}", "a single quote"),
        ("HTTP/2 200\r\n\r\n{}", "HTTP headers"), ("<html><title>503 Busy</title>", "\"503 Busy\""),
        (" \n", "the input is empty"),
        (#"{"sys":{"type":"Error","id":"NotFound"},"message":"Gone."}"#, "NotFound: Gone."),
        (
            #"{"errors":[{"message":"Cannot query field"}]}"#,
            "GraphQL answered with an error: Cannot query field"
        ),
    ])
    func errorsNameCauseAndPlace(input: String, message: String) {
        let error = #expect(throws: ReadingError.self) { try RichTextSource(json: input.utf8) }
        #expect(error?.description.contains(message) == true)
    }

    @Test(
        arguments: [[0xE9], [0xC0, 0x80], [0xED, 0xA0, 0x80], [0xF4, 0x90, 0x80, 0x80], [0xE2, 0x82]]
            as [[UInt8]])
    func refusesInvalidUTF8(bytes: [UInt8]) {
        let error = #expect(throws: ReadingError.self) {
            try RichTextSource(json: Array(#"{"content":["a"#.utf8) + bytes + Array(#"bc"]}"#.utf8))
        }
        #expect(error?.column == 15)
        #expect(error?.message.contains("not valid UTF-8") == true)
    }

    @Test func everyPathRefusesTheSameDepth() throws {
        func quotes(_ depth: Int) -> Data {
            Data(
                (#"{"nodeType":"document","content":["#
                    + String(repeating: #"{"nodeType":"blockquote","content":["#, count: depth)
                    + String(repeating: "]}", count: depth + 1)).utf8)
        }
        let limit = Limits().nodeDepth
        #expect(
            try RichTextSource(json: quotes(limit)).documents[0].document
                == JSONDecoder().decode(RichTextDocument.self, from: quotes(limit)))
        #expect(
            #expect(throws: ReadingError.self) { try RichTextDocument(json: quotes(limit + 1)) }?.message
                .contains("nodeDepth") == true)
        #expect(
            #expect(throws: ReadingError.self) { try RichTextSource(json: quotes(limit + 1)) }?.kind
                == .limitExceeded)
        #expect(throws: DecodingError.self) {
            try JSONDecoder().decode(RichTextDocument.self, from: quotes(limit + 1))
        }
    }

    @Test func limitsCanBeChanged() {
        var limits = Limits()
        limits.inputBytes = 10
        limits.nodeDepth = 1
        let bytes = Data(RichTextDocument([.paragraph(["a"])]).json.utf8)
        #expect(
            #expect(throws: ReadingError.self) { try RichTextSource(json: bytes, limits: limits) }?.message
                .contains("inputBytes") == true)
        let decoder = JSONDecoder()
        decoder.userInfo[Limits.userInfoKey] = limits
        #expect(throws: DecodingError.self) { try decoder.decode(RichTextDocument.self, from: bytes) }
    }

    @Test func findLooksAtEveryByteOnce() {
        for length in 0...50 {
            for position in 0...length {
                let text =
                    String(repeating: "a", count: position) + String(repeating: "b", count: length - position)
                #expect(
                    text.withBytes { bytes in
                        (0...length).allSatisfy { bytes.find("b", from: $0) == max(position, $0) }
                    })
            }
        }
    }
}
