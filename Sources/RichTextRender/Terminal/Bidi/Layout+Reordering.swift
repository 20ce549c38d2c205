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
        let text = bytes[0..<progress.paragraphEnd]
        visual.order(
            start..<line.end, of: text, spans: list.text.spans, span: &span, endsInHyphen: line.endsInHyphen)

        let width = line.width + (line.endsInHyphen ? 1 : 0) - visual.glyphs.savedColumns
        if list.items[index].isMirrored { filler.alignRight(width) }
        var uncounted = width
        visual.glyphs.bytes.withBytes { glyphs in
            for piece in visual.pieces where !piece.range.isEmpty {
                var format = laidOutFormat(ofSpan: piece.span, item: index)
                format.order = piece.order
                if piece.isHyphen { format = SpanFormat(format.style) }
                filler.lines.append(glyphs[piece.range], width: exchange(&uncounted, with: 0), format)
            }
        }
        return width
    }

    private mutating func beginParagraph(
        at start: Int, ofItem index: Int, bytes: ByteView, progress: inout ReorderingProgress
    ) {
        let end = bytes[0..<list.items[index].text.upperBound].find("\n", from: start)
        let unused = list.controls(of: list.items[index]).dropFirst(progress.usedControls)
        let controls = unused.prefix { $0.offset <= end }
        progress.paragraphEnd = end
        progress.usedControls += controls.count
        visual.begin(bytes[0..<end], from: start, controls: controls, direction: list.items[index].direction)
    }

    /// A marker or a bar as it looks on the right: "1." becomes ".1", and an arrow points the other way.
    mutating func mirrorImage(of marker: String) -> String {
        if let known = mirroredMarkers[marker] { return known }
        let image = Self.turnedGlyphs[marker] ?? visual.ordered(marker, direction: .rightToLeft)
        mirroredMarkers[marker] = image
        return image
    }

    /// Glyphs that themes use, and that Unicode gives no mirror image.
    private static let turnedGlyphs: [String: String] = [
        "▸": "◂", "▶": "◀", "▹": "◃", "▷": "◁", "►": "◄", "→": "←", "▌": "▐", "▏": "▕",
    ]
}
