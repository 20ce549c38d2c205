import RichTextModel

extension Layout {
    /// How far a text box has been put into visual order.
    struct ReorderingProgress {
        /// The next line break in the text, which to the algorithm ends a paragraph.
        var paragraphEnd: Int = 0
        var usedControls: Int = 0
    }

    /// Sets one line of a text box in visual order, on the row that has been begun. Returns its width.
    @inline(never) @discardableResult
    mutating func placeReordered(
        _ line: LineBreaker.Line, from start: Int, ofItem index: Int, bytes: ByteView, span: inout Int,
        progress: inout ReorderingProgress, into filler: inout LineFiller
    ) -> Int {
        guard line.end > start else { return 0 }
        if start >= progress.paragraphEnd {
            beginParagraph(at: start, ofItem: index, bytes: bytes, progress: &progress)
        }
        visual.order(
            start..<line.end, of: bytes, spans: list.text.spans, span: &span, endsInHyphen: line.endsInHyphen)

        let width = line.width + (line.endsInHyphen ? 1 : 0) - visual.glyphs.savedColumns
        if list.items[index].isMirrored { filler.alignRight(width) }
        var uncounted = width
        visual.glyphs.bytes.withBytes { glyphs in
            var written = 0
            for number in visual.pieces.indices {
                let piece = visual.pieces[number]
                guard piece.range.upperBound > written,
                    keepsReadingOrder || !visual.continuesSpan(after: number)
                else { continue }
                var format = laidOutFormat(ofSpan: piece.span, item: index)
                if keepsReadingOrder { format.order = piece.order }
                if piece.isHyphen { format = SpanFormat(format.style) }
                filler.lines.append(
                    glyphs[written..<piece.range.upperBound], width: exchange(&uncounted, with: 0), format)
                written = piece.range.upperBound
            }
        }
        return width
    }

    private mutating func beginParagraph(
        at start: Int, ofItem index: Int, bytes: ByteView, progress: inout ReorderingProgress
    ) {
        let end = bytes[0..<list.items[index].text.upperBound].find("\n", from: start)
        var controls = list.controls(ofItem: index)
        if !controls.isEmpty {
            controls = controls.dropFirst(progress.usedControls).prefix { $0.offset <= end }
        }
        progress.paragraphEnd = end
        progress.usedControls += controls.count
        visual.begin(bytes[0..<end], from: start, controls: controls, direction: list.items[index].direction)
    }
}
