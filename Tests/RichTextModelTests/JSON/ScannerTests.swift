import Foundation
import RichTextModel
import TestSupport
import Testing

/// The scanner's shortcuts must never change what is read.
struct ScannerTests {
    /// The bytes at which the rules of UTF-8 change.
    private static let edges: [UInt8] = [
        0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF4,
        0xF5,
    ]

    @Test(arguments: 0..<19) func checksUTF8AtEveryPlaceInAChunk(offset: Int) {
        var random = SeededGenerator(seed: offset)
        let sequences = Self.edges.flatMap { first in
            Self.edges.flatMap { second -> [[UInt8]] in
                [[first, second], [first, second, 0x80], [first, second, 0xBF, 0x80]]
            }
        }
        for sequence in sequences {
            let tail = ["", "x", "語", String(repeating: "y", count: 20)].randomElement(using: &random) ?? ""
            let text = Array("é".utf8) + repeatElement(0x78, count: offset) + sequence + tail.utf8
            let read = try? JSONValue(json: Array(#" ""#.utf8) + text + #""                    "#.utf8)
            #expect(read?.string == String(validating: text, as: UTF8.self), "\(text)")
        }
    }

    @Test func readsEscapesOfFourDigits() throws {
        #expect(try JSONValue(json: #""\u0430\u00E9\uABcd\u09Ff\\u\u0041""#.utf8) == "аé\u{ABCD}\u{9FF}\\uA")
        for digit in ["/", ":", "@", "G", "`", "g", "é"] {
            #expect(throws: ReadingError.self) { try JSONValue(json: #""\u0041\u00\#(digit)0""#.utf8) }
        }
    }

    private static let phrases = [
        #"{"data":{},"marks":[],"value":"delivered \"é\"","nodeType":"text"}"#,
        #"{"nodeType":"text","value":"edited","marks":[],"data":{}}"#,
        #"{"data":{},"marks":[],"value":"not text","nodeType":"label"}"#,
        #"{"data":{},"marks":[],"value":7,"nodeType":"text"}"#,
        #"{"nodeType":"text","value":"more","marks":[],"data":{},"content":["inside"]}"#,
        #"{"data":{},"marks":[{"type":"code"}],"value":"","nodeType":"text"}"#,
        #"{"data":{},"marks":[{"type":"bold"},{"type":"tint"}],"value":"two","nodeType":"text"}"#,
        #"{"data":{"uri":"/a\/b"},"content":["link"],"nodeType":"hyperlink"}"#,
        #"{"data":{"uri":"/a","title":"b"},"content":["link"],"nodeType":"hyperlink"}"#,
        #"{"data":{"uri":"/kept"},"content":["no link"],"nodeType":"paragraph"}"#,
        #"{"data":{"uri":"/kept"},"value":"text with data","nodeType":"text"}"#,
    ]

    private static let links = [
        ("a", "embedded-entry-block"), ("a", "asset-hyperlink"), ("", "entry-hyperlink"),
        ("a", "embedded-resource-inline"), ("a", "hyperlink"), ("a", "paragraph"),
    ].map { id, type in
        #"{"data":{"target":{"sys":{"id":"\#(id)","type":"Link","linkType":"Entry"}}},"nodeType":"\#(type)"}"#
    }

    @Test(arguments: phrases + links) func phrasesAgreeWithCodable(node: String) throws {
        let bytes = Data(#"{"data":{},"content":[\#(node)],"nodeType":"document"}"#.utf8)
        let expected = try JSONDecoder().decode(RichTextDocument.self, from: bytes)
        #expect(try RichTextDocument(json: bytes) == expected)
        #expect(try RichTextSource(json: bytes).documents.map(\.document) == [expected])
    }

    @Test(arguments: phrases + links) func phrasesAreCheckedToTheirLastByte(node: String) {
        let whole = Array(#"{"nodeType":"document","content":[\#(node)]}"#.utf8)
        for length in 0..<whole.count {
            #expect(throws: ReadingError.self) { try RichTextDocument(json: whole[..<length]) }
            #expect(throws: ReadingError.self) { try RichTextSource(json: whole[..<length]) }
        }
    }

    @Test func textsKeepTheirValuesAcrossPagesAndChanges() throws {
        let values = (0..<300).map { String(repeating: "ü\($0)\n", count: $0 % 7 * $0) }
        let written = RichTextDocument(values.map { .text($0) })
        let read = try RichTextDocument(json: written.json.utf8)
        #expect(read.content.map(\.plainText) == values)
        #expect(Set([read, written]).count == 1)
        guard case .text(var text) = read.content[1] else { throw CancellationError() }
        text.value += "more"
        #expect(text.value == values[1] + "more")
        #expect(read.content.map(\.plainText) == values)
    }
}
