/// A document inside a `JSONValue`: a range of the input that is decoded on demand, or nodes.
///
/// The bytes have been checked, so decoding them can't fail.
package final class StoredDocument: Sendable, Hashable {
    /// What the documents of one input share.
    final class Input: Sendable {
        let buffer: ByteBuffer
        let limits: Limits

        init(_ buffer: ByteBuffer, limits: Limits) {
            self.buffer = buffer
            self.limits = limits
        }
    }

    private enum Backing {
        case bytes(Input, Range<Int>)
        case nodes(RichTextDocument)
    }

    private let backing: Backing
    let survey: JSONScanner.Survey
    /// The document's own `data`, for when its blocks are decoded in batches.
    package let data: JSONObject
    /// The size as JSON, which is only an estimate for nodes.
    package let byteCount: Int

    init(input: Input, range: Range<Int>, survey: JSONScanner.Survey, data: JSONObject) {
        backing = .bytes(input, range)
        byteCount = range.count
        self.data = data
        self.survey = survey
    }

    /// `byteCount` saves a walk through the nodes, where it is known.
    init(_ document: RichTextDocument, byteCount: Int? = nil) {
        backing = .nodes(document)
        data = document.data
        self.byteCount = byteCount ?? document.content.byteCount
        survey = JSONScanner.Survey(mayHoldLinks: true)
    }

    package var mayHoldLinks: Bool { survey.mayHoldLinks }

    func decoded() -> RichTextDocument {
        switch backing {
        case .nodes(let document): document
        case .bytes(let input, let range):
            input.buffer.withBytes { bytes in
                var reader = NodeReader(bytes, at: range.lowerBound, limits: input.limits)
                return (try? reader.document()) ?? RichTextDocument()
            }
        }
    }

    /// Lends the JSON, unless the document is stored as nodes.
    func withBytes<Result>(_ body: (ByteView, Limits) -> Result) -> Result? {
        guard case .bytes(let input, let range) = backing else { return nil }
        return input.buffer.withBytes { body($0[range], input.limits) }
    }

    /// Whether both are the very same JSON, which is far cheaper to tell than whether they are equal.
    package func hasSameBytes(as other: StoredDocument) -> Bool {
        withBytes { bytes, _ in other.withBytes { otherBytes, _ in bytes.hasSameBytes(as: otherBytes) } == true
        } == true
    }

    /// How many runs of top-level blocks, each of a few kilobytes, can be decoded separately. It may be none.
    package var sectionCount: Int { survey.sections.count }

    package func blocks(inSections sections: Range<Int>) -> [RichTextNode] {
        guard case .bytes(let input, _) = backing else { return [] }
        return input.buffer.withBytes { bytes in
            var reader = NodeReader(
                bytes, at: survey.sections[sections.lowerBound].lowerBound, limits: input.limits)
            return (try? reader.blocks(upTo: survey.sections[sections.upperBound - 1].upperBound)) ?? []
        }
    }

    /// The document, decoded in batches while it is rendered. Nil where it is small.
    ///
    /// A batch is small enough to stay in the processor's cache, and large enough for the code of each step to stay there.
    package var inBatches: RichTextDocument? {
        let step = 12
        guard sectionCount > step else { return nil }
        return RichTextDocument(data: data) { [self] receive in
            for start in stride(from: 0, to: sectionCount, by: step)
            where !receive(blocks(inSections: start..<min(start + step, sectionCount))) { return }
        }
    }

    /// The blocks in the first few kilobytes, which are enough for an excerpt.
    package var opening: RichTextDocument {
        sectionCount > 3 ? RichTextDocument(blocks(inSections: 0..<3)) : decoded()
    }

    /// The document exactly as it was written, which is what validation looks at.
    var object: JSONObject {
        switch backing {
        case .nodes(let document): document.jsonValue.plainObject ?? JSONObject()
        case .bytes(let input, let range):
            input.buffer.withBytes { bytes in
                var parser = JSONParser(bytes, at: range.lowerBound, limits: input.limits)
                return (try? parser.value().plainObject) ?? JSONObject()
            }
        }
    }

    package static func == (left: StoredDocument, right: StoredDocument) -> Bool { left === right }
    package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
