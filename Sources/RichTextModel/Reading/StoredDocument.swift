/// A document that still lies in its input. Its bytes have been checked, so decoding them can't fail.
package final class StoredDocument: Sendable, Hashable {
    private let input: ByteBuffer
    private let range: Range<Int>
    private let limits: Limits
    let survey: JSONScanner.Survey
    /// The document's own `data`, for when its blocks are decoded apart.
    package let data: JSONObject

    init(input: ByteBuffer, range: Range<Int>, limits: Limits, survey: JSONScanner.Survey, data: JSONObject) {
        self.data = data
        self.input = input
        self.range = range
        self.limits = limits
        self.survey = survey
    }

    package var byteCount: Int { range.count }
    package var mayHoldLinks: Bool { survey.mayHoldLinks }

    package func decoded() -> RichTextDocument {
        input.withBytes { bytes in
            var reader = NodeReader(bytes, at: range.lowerBound, limits: limits)
            return (try? reader.document()) ?? RichTextDocument()
        }
    }

    /// How many runs of top-level blocks, each of a few kilobytes, can be decoded apart. It may be none.
    package var sectionCount: Int { survey.sections.count }

    package func blocks(inSections sections: Range<Int>) -> [RichTextNode] {
        input.withBytes { bytes in
            var reader = NodeReader(bytes, at: survey.sections[sections.lowerBound].lowerBound, limits: limits)
            return (try? reader.blocks(upTo: survey.sections[sections.upperBound - 1].upperBound)) ?? []
        }
    }

    /// The document exactly as it was written, which is what validation looks at.
    var object: JSONObject {
        input.withBytes { bytes in
            var parser = JSONParser(bytes, at: range.lowerBound, limits: limits)
            return (try? parser.value().plainObject) ?? JSONObject()
        }
    }

    package static func == (left: StoredDocument, right: StoredDocument) -> Bool { left === right }
    package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
