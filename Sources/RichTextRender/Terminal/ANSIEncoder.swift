import RichTextModel

/// Turns laid-out lines into bytes. Every line closes its own styles and links.
package struct ANSIEncoder {
    let colors: ColorDepth
    let movesCursor: Bool

    package init(colors: ColorDepth, movesCursor: Bool) {
        self.colors = colors
        self.movesCursor = movesCursor
    }

    /// Writes one line, without a newline and without links.
    package func write(_ line: TerminalLine, to output: inout ByteBuffer) {
        var lines = LineBuffer()
        for span in line.spans { lines.append(span.text, width: 0, SpanFormat(span.style, role: span.role)) }
        lines.endLine()
        write(lines, links: [], firstLinkID: 0, to: &output)
        output.truncate(to: output.count - 1)
    }

    func write(_ lines: LineBuffer, links: [String], firstLinkID: Int, to output: inout ByteBuffer) {
        lines.text.bytes.withBytes { text in
            var start = 0
            var first = 0
            for line in lines.lines {
                var open = SpanFormat()
                let lineStart = start
                for index in first..<line.spanEnd {
                    let span = lines.text.spans[index]
                    if colors != .plain {
                        if span.format.style != open.style {
                            write(span.format.style, after: open.style, to: &output)
                        }
                        if span.format.link != open.link {
                            write(
                                link: span.format.link, of: links, firstID: firstLinkID, closes: open.link >= 0,
                                to: &output)
                        }
                        if movesCursor, span.format.role == .border {
                            align(
                                after: lines.text.spans[first..<line.spanEnd], text, lineStart..<start,
                                to: &output)
                        }
                        open = span.format
                    }
                    output.append(text[start..<span.end])
                    start = span.end
                }
                if open.link >= 0 { write(link: -1, of: links, firstID: 0, closes: true, to: &output) }
                if open.style != TerminalStyle() { output.append(literal: "\u{1B}[0m") }
                output.append(literal: "\n")
                first = line.spanEnd
            }
        }
    }

    /// Puts the cursor where the text in `range` should have ended, if the terminal may think otherwise.
    private func align(
        after spans: ArraySlice<StyledText.Span>, _ text: ByteView, _ range: Range<Int>,
        to output: inout ByteBuffer
    ) {
        guard DisplayWidth.hasDisputedCluster(text[range]),
            !spans.contains(where: { $0.format.role == .escape })
        else { return }
        output.append("\u{1B}[\(DisplayWidth.of(text[range]) + 1)G")
    }

    private func write(link: Int32, of links: [String], firstID: Int, closes: Bool, to output: inout ByteBuffer)
    {
        if closes { output.append(literal: "\u{1B}]8;;\u{1B}\\") }
        guard link >= 0, let address = Self.encoded(links[Int(link)]) else { return }
        // The id joins the parts of a wrapped link.
        output.append(literal: "\u{1B}]8;id=")
        output.append(number: firstID + Int(link) + 1)
        output.append(literal: ";")
        output.append(address)
        output.append(literal: "\u{1B}\\")
    }

    /// The address for OSC 8, which takes printable ASCII alone, or nil if terminals would find it too long.
    static func encoded(_ address: String) -> String? {
        let encoded = address.isPrintableASCII ? address : address.percentEncoded { $0 > 0x20 && $0 < 0x7F }
        return encoded.utf8.count <= 2_083 ? encoded : nil
    }

    private func write(_ style: TerminalStyle, after previous: TerminalStyle, to output: inout ByteBuffer) {
        if previous != TerminalStyle() { output.append(literal: "\u{1B}[0m") }
        guard style != TerminalStyle() else { return }
        output.append(literal: "\u{1B}[")
        var attributes = style.attributes.intersection(.known).rawValue
        while attributes != 0 {
            output.append(number: attributes.trailingZeroBitCount)
            output.append(literal: ";")
            attributes &= attributes - 1
        }
        if let color = style.foreground { write(color, base: 30, to: &output) }
        if let color = style.background { write(color, base: 40, to: &output) }
        if output.last == ";" { output.truncate(to: output.count - 1) }
        output.append(literal: "m")
    }

    private func write(_ color: TerminalColor, base: Int, to output: inout ByteBuffer) {
        func put(_ number: Int) {
            output.append(number: number)
            output.append(literal: ";")
        }
        let color = color.paletteIndex ?? 16 < 16 ? color : color.reduced(to: colors)
        switch color.paletteIndex {
        case let index? where index < 16: put(index < 8 ? base + index : base + 52 + index)
        case let index?: for number in [base + 8, 5, index] { put(number) }
        case nil:
            for number in [base + 8, 2, color.channels.x, color.channels.y, color.channels.z] { put(number) }
        }
    }
}
