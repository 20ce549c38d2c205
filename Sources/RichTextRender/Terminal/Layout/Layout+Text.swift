import RichTextModel

extension Layout {
    /// Wraps a text box, and returns the width of its widest line.
    @discardableResult
    mutating func fill(_ index: Int, into filler: inout LineFiller) -> Int {
        let text = list.items[index].text
        let isReordered = list.items[index].isReordered
        let isMirrored = list.items[index].isMirrored
        return list.text.bytes.withBytes { bytes in
            let breaker = LineBreaker(text: bytes[0..<text.upperBound], keepsWords: keepsWords)
            var start = text.lowerBound
            var span = list.items[index].firstSpan
            var progress = ReorderingProgress()
            var widest = 0
            while start < text.upperBound {
                filler.settle()
                let hasLead = filler.lead != nil && pushLead(before: breaker, at: start, into: &filler)
                let line = breaker.line(from: start, room: filler.room)
                if line.isCut, filler.hasFloat, !breaker.line(from: start, room: filler.fullRoom).isCut {
                    filler.clearFloat()
                    continue
                }
                filler.beginRow()
                var width = line.width
                if isReordered {
                    width = placeReordered(
                        line, from: start, ofItem: index, bytes: bytes, span: &span, progress: &progress,
                        into: &filler)
                } else {
                    if isMirrored { filler.alignRight(width + (line.endsInHyphen ? 1 : 0)) }
                    copy(start..<line.end, of: bytes, item: index, span: &span, width: width, to: &filler.lines)
                    if line.endsInHyphen {
                        filler.lines.append("-", width: 1, SpanFormat(list.text.spans[span].format.style))
                    }
                }
                filler.endRow()
                if hasLead { filler.pop() }
                start = line.next
                widest = max(widest, width)
                if start < text.upperBound { filler.requestGap(metrics.spacing.line) }
            }
            return widest
        }
    }

    /// Makes the waiting marker a prefix for one row if the first word fits after it, and returns whether it did.
    private func pushLead(before breaker: LineBreaker, at start: Int, into filler: inout LineFiller) -> Bool {
        guard let marker = filler.lead else { return false }
        let width = DisplayWidth.of(marker.text)
        guard filler.room - width >= 3, !breaker.line(from: start, room: filler.room - width - 1).isCut else {
            flushLead(into: &filler)
            return false
        }
        filler.lead = nil
        filler.push(marker.prefix(width: width + 1, glyphWidth: width))
        return true
    }

    /// The format of a recorded span, with the numbers that its link and its box have on the page.
    @inline(__always)
    func laidOutFormat(ofSpan span: Int, item: Int) -> SpanFormat {
        var format = list.text.spans[span].format
        if format.link >= 0 { format.link += offsets.link }
        format.box = offsets.item &+ Int32(truncatingIfNeeded: item)
        return format
    }

    /// Copies text with its formats. `span` only moves forward, so a paragraph takes linear time.
    @inline(__always)
    private func copy(
        _ range: Range<Int>, of bytes: ByteView, item: Int, span: inout Int, width: Int,
        to lines: inout LineBuffer
    ) {
        var start = range.lowerBound
        var width = width
        while start < range.upperBound {
            while list.text.spans[span].end <= start { span += 1 }
            var end = min(list.text.spans[span].end, range.upperBound)
            let format = laidOutFormat(ofSpan: span, item: item)
            var next = end
            // Terminals would show a soft hyphen wherever it stands.
            if list.items[item].hasSoftHyphens,
                let hyphen = (start..<end).first(where: { bytes.has("\u{AD}", at: $0) })
            {
                end = hyphen
                next = hyphen + 2
            }
            if end > start { lines.append(bytes[start..<end], width: exchange(&width, with: 0), format) }
            start = next
        }
    }

    /// Levels 1 and 2 are underlined, and the others hang from their hashes, so none depends on colour.
    mutating func placeHeading(_ index: Int, level: Int, into filler: inout LineFiller) {
        let style = TerminalStyle(foreground: metrics.styles.heading(level).foreground)
        guard level <= 2 else {
            let hashes = marker(
                String(repeating: "#", count: level), style: style.applying(TerminalStyle(.dim)), ofItem: index)
            openHanging(hashes, column: nil, over: index..<index + 1, into: &filler)
            fill(index, into: &filler)
            return filler.pop()
        }
        let widest = fill(index, into: &filler)
        filler.beginRow()
        if list.items[index].isMirrored { filler.alignRight(widest) }
        filler.lines.append(metrics.headingRules[level - 1], times: min(widest, filler.room), SpanFormat(style))
        filler.endRow()
    }

    mutating func placeCode(_ index: Int, language: String?, into filler: inout LineFiller) {
        let item = list.items[index]
        let gutter = min(max(filler.room - 3, 0), 2)
        filler.push(
            LineFiller.Prefix(
                width: gutter, glyph: gutter > 0 ? metrics.codeBar : "", glyphWidth: 1,
                style: metrics.styles.rule, repeats: true))
        if let language {
            // A corner in place of the bar tells the language's name from a line of code.
            if gutter > 0 { filler.setInnermostGlyph(metrics.card[2]) }
            defer { if gutter > 0 { filler.setInnermostGlyph(metrics.codeBar) } }
            cut(
                [TerminalLine.Span(language, style: metrics.styles.placeholder, role: .decoration)],
                into: &filler
            )
        }
        list.text.bytes.withBytes { bytes in
            let text = bytes[0..<item.text.upperBound]
            var start = item.text.lowerBound
            var span = item.firstSpan
            var progress = ReorderingProgress()
            var indent = 0
            while start < text.count {
                var line = LineBreaker(text: text, keepsWords: true).line(
                    from: start, room: filler.room - indent)
                let isWrapped = line.next <= text.count && text[line.next - 1] != "\n"
                // Spaces are part of the code, so those at a wrap start the next row.
                if isWrapped, line.next - line.end > 1, line.end > start { line.next = line.end + 1 }
                filler.beginRow()
                filler.lines.pad(indent)
                line.endsInHyphen = false
                if item.isReordered {
                    placeReordered(
                        line, from: start, ofItem: index, bytes: bytes, span: &span, progress: &progress,
                        into: &filler)
                } else {
                    copy(
                        start..<line.end, of: bytes, item: index, span: &span, width: line.width,
                        to: &filler.lines)
                }
                filler.endRow()
                // The rest of a wrapped line keeps its indent, as far as that leaves it room.
                if !isWrapped {
                    indent = 0
                } else if start == item.text.lowerBound || text[start - 1] == "\n" {
                    indent = min(
                        text.end(from: start) { $0 == " " } - start,
                        max(min(filler.room / 2, filler.room - 8), 0))
                }
                if gutter > 0 { filler.setInnermostGlyph(isWrapped ? metrics.codeWrap : metrics.codeBar) }
                start = line.next
            }
        }
        filler.pop()
    }

    /// Sets safe spans on one row, or cut over as many as they need.
    func cut(_ spans: [TerminalLine.Span], indent: Int = 0, into filler: inout LineFiller) {
        filler.beginRow()
        filler.lines.pad(indent)
        var room = filler.room - indent
        for span in spans {
            span.text.withBytes { text in
                var start = 0
                while start < text.count {
                    let (end, width) =
                        span.role == .escape ? (text.count, 0) : DisplayWidth.fit(text, from: start, room: room)
                    if end > start {
                        filler.lines.append(
                            text[start..<end], width: width, SpanFormat(span.style, role: span.role))
                    }
                    start = end
                    room = room - width
                    guard start < text.count else { return }
                    filler.endRow()
                    filler.beginRow()
                    room = filler.room
                }
            }
        }
        filler.endRow()
    }
}
