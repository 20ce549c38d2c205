import RichTextModel

/// Parses Markdown a run of whole blocks at a time.
struct MarkdownSections {
    let text: ByteBuffer
    let lines: [Range<Int>]
    let isPlain: Bool
    /// The least bytes in a section, but for the last.
    let size: Int
    var guardrail: InlineGuardrail
    /// It starts below zero where lines were put before the text.
    var linesBefore: Int
    var start: Int = 0

    mutating func next() throws(ReadingError) -> (tree: CMarkTree, linesBefore: Int)? {
        guard start < text.count else { return nil }
        // After an error, nothing more is parsed.
        let (text, first, before) = (text, exchange(&start, with: text.count), linesBefore)
        let tree = try text.withBytes { bytes throws(ReadingError) in
            try CMarkTree(bytes[first..<bytes.count], isPlain: isPlain, sectionSize: min(size, bytes.count)) {
                inlines, line throws(ReadingError) in
                if line + before > 0 { try guardrail.check(inlines, line: line + before) }
            }
        }
        start = first + tree.length
        while start < text.count, lines[linesBefore].lowerBound < start { linesBefore += 1 }
        return (tree, before)
    }
}
