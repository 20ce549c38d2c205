import RichTextModel

/// The first step of layout: appends boxes and text to a display list, and makes the text safe to measure.
struct Recorder {
    private(set) var list: DisplayList = DisplayList()
    /// The style and the link for what is written next.
    var style: TerminalStyle = TerminalStyle()
    var link: Int32 = -1
    /// The colour of the borders and bars of the boxes that are opened next, in place of the theme's.
    var accent: TerminalColor?
    /// Whether text will be put into visual order. Only then are embeddings and isolates recorded.
    var usesVisualOrder: Bool = false
    /// The direction of a box that has no strong letter and no parent.
    var localeDirection: TextDirection = .leftToRight
    /// Whether inline code is being written. In code, embeddings and isolates could disguise what it does.
    var isInCode: Bool = false

    private var openBoxes: [Int] = []
    /// Whether the list's last item is a text box that is still being written.
    private var isInText: Bool = false
    /// Delimiters that wait for the first visible character.
    private var heldOpeners: String = ""
    /// A place in the text that is known to be at a tab stop.
    private var tabStop: Int = 0
    /// The isolate of inline code that the last control has closed, and where that code ends.
    private var lastCode: (opener: Int, end: Int)?

    private var lastItem: Int { list.items.count - 1 }

    var textLength: Int { list.text.bytes.count }
    var isBetweenBlocks: Bool { openBoxes.isEmpty && !isInText && link < 0 }

    mutating func takeList() -> DisplayList { exchange(&list, with: DisplayList()) }

    /// Readies the list for layout, once its blocks are whole.
    mutating func resolveDirections() {
        if usesVisualOrder { list.resolveDirections() }
    }

    mutating func reset(keepingLinks: Bool) {
        list.items.removeAll(keepingCapacity: true)
        list.text.removeAll()
        list.drawings = []
        list.controls.removeAll(keepingCapacity: true)
        if !keepingLinks { list.links.removeAll(keepingCapacity: true) }
    }

    // MARK: Boxes

    mutating func open(_ kind: TerminalBox.Kind) {
        endText()
        openBoxes.append(list.items.count)
        list.items.append(DisplayList.Item(kind: kind, end: 0, direction: localeDirection, accent: accent))
    }

    mutating func close() {
        endText()
        if let index = openBoxes.popLast() { list.items[index].end = list.items.count }
    }

    mutating func add(_ drawing: any TerminalView) {
        open(.drawing(list.drawings.count))
        close()
        list.drawings.append(drawing)
    }

    mutating func beginText(_ kind: TerminalBox.Kind) {
        endText()
        list.text.sealed = list.text.spans.count
        tabStop = textLength
        lastCode = nil
        list.items.append(
            DisplayList.Item(
                kind: kind, end: list.items.count + 1, text: textLength..<textLength,
                firstSpan: list.text.spans.count, direction: localeDirection))
        isInText = true
    }

    /// Ends the text box without the white space around it. One that stayed blank is dropped.
    mutating func endText() {
        guard exchange(&isInText, with: false) else { return }
        var start = list.items[lastItem].text.lowerBound
        var end = textLength
        while end > start, list.text.bytes[end - 1] <= 0x20 { end -= 1 }
        guard end > start else {
            list.items.removeLast()
            return list.text.truncate(to: start)
        }
        while list.text.bytes[start] == "\n" { start += 1 }
        // One space is a slip of the editor, and more are an indent.
        if list.text.bytes[start] == " ", list.text.bytes[start + 1] != " ",
            list.items[lastItem].kind == .paragraph
        {
            start += 1
        }
        list.items[lastItem].text = start..<end
    }

    /// Starts a link, and returns the one to go back to.
    mutating func beginLink(to address: String) -> Int32 {
        list.links.append(address)
        return exchange(&link, with: Int32(clamping: list.links.count - 1))
    }

    // MARK: Text

    mutating func write(_ text: ByteView, base: TerminalStyle) {
        guard text.count > 0 else { return }
        if !isInText { beginText(.paragraph) }
        var index = 0
        if !heldOpeners.isEmpty {
            index = text.find(from: 0) { !($0 == " " || $0 == "\n" || $0 == "\r" || $0 == "\t") }
            append(text[0..<index])
            if index < text.count { list.text.bytes.append(exchange(&heldOpeners, with: "")) }
        }
        append(text[index..<text.count])
        list.text.endSpan(SpanFormat(base.applying(style), role: .text, link: link))
    }

    @inline(__always)
    private mutating func append(_ text: ByteView) {
        var copied = 0
        var index = 0
        while true {
            // These bytes start all that must be replaced: U+0080 to U+00BF, U+2000 to U+2FFF, and plane 16.
            let stop = text.find(from: index) { $0.mayStartControl || $0 == "\u{E2}" || $0 == "\u{F4}" }
            guard stop < text.count else { return list.text.bytes.append(text[copied..<stop]) }
            let (scalar, length) = text.scalar(at: stop)
            index = stop + length
            if scalar == 0xAD { list.items[lastItem].hasSoftHyphens = true }
            guard ControlCharacters.drivesTerminal(scalar) || scalar == 0x2028 || scalar == 0x2029 else {
                continue
            }
            list.text.bytes.append(text[copied..<stop])
            if scalar == 0x0D { index = text.afterNewline(at: stop) }
            appendStandIn(for: scalar)
            copied = index
        }
    }

    private mutating func appendStandIn(for scalar: UInt32) {
        switch scalar {
        case 0x0A, 0x0D, 0x2028, 0x2029:
            list.text.bytes.append(literal: "\n")
            tabStop = textLength
        case 0x09:
            let column = list.text.bytes.withBytes { DisplayWidth.of($0[min(tabStop, $0.count)..<$0.count]) }
            list.text.bytes.append(spaces: 4 - column % 4)
            tabStop = textLength
        case 0x202A...0x202C, 0x2066...0x2069:
            // Ordinary right-to-left text has these embeddings and isolates. Only an override is worth a mark.
            if case .code = list.items[lastItem].kind { return }
            if usesVisualOrder, !isInCode { addControl(BidiProperties(scalar).bidiClass, at: textLength) }
        default:
            list.text.bytes.append(ControlCharacters.standIn(for: scalar))
        }
    }

    func text(from start: Int, equals other: some Collection<UInt8>) -> Bool {
        textLength - start == other.count
            && list.text.bytes.withBytes { $0[start..<$0.count].buffer.elementsEqual(other) }
    }

    // MARK: Isolates

    /// Starts text that is ordered by itself, and returns what `endIsolate` needs.
    mutating func beginIsolate(_ kind: BidiClass) -> Int {
        if !isInText { beginText(.paragraph) }
        // Code whose marks change in the middle is several nodes, and still one isolate.
        if kind == .lri, let (opener, end) = lastCode, end == textLength {
            list.controls.removeLast()
            list.items[lastItem].controls = list.items[lastItem].controls.dropLast()
            lastCode = nil
            return opener
        }
        addControl(kind, at: textLength)
        return list.controls.count - 1
    }

    /// Ends the isolate. Spaces at its edges are left outside, since they separate it from the words around it.
    mutating func endIsolate(_ opener: Int) {
        guard isInText, list.items[lastItem].controls.contains(Int32(clamping: opener)) else { return }
        let last = list.controls.count - 1
        let firstInner = opener == last ? textLength : list.controls[opener + 1].offset
        while list.controls[opener].offset < firstInner, list.text.bytes[list.controls[opener].offset] == " " {
            list.controls[opener].offset += 1
        }
        var end = textLength
        while end > list.controls[last].offset, list.text.bytes[end - 1] == " " { end -= 1 }
        addControl(.pdi, at: end)
        if list.controls[opener].kind == .lri { lastCode = (opener, textLength) }
    }

    private mutating func addControl(_ kind: BidiClass, at offset: Int) {
        lastCode = nil
        let own = list.items[lastItem].controls
        let first = own.isEmpty ? Int32(clamping: list.controls.count) : own.lowerBound
        list.controls.append(DirectionControl(offset: offset, kind: kind))
        list.items[lastItem].controls = first..<Int32(clamping: list.controls.count)
    }

    // MARK: Delimiters

    mutating func openDelimiter(_ opener: String) { heldOpeners += ControlCharacters.neutralized(opener) }

    mutating func closeDelimiter(_ closer: String, openedBy opener: String) {
        guard heldOpeners.isEmpty || opener.isEmpty else {
            heldOpeners = String(heldOpeners.dropLast(opener.count))
            return
        }
        writeBeforeTrailingSpace(ControlCharacters.neutralized(closer))
    }

    /// Adds safe text to the last word, in that word's style.
    mutating func writeBeforeTrailingSpace(_ addition: String) {
        if !isInText { beginText(.paragraph) }
        var end = textLength
        // Looking further back would take quadratic time where marks hold nothing but spaces.
        let earliest = max(list.items[lastItem].text.lowerBound, end - 80)
        while end > earliest, list.text.bytes[end - 1] <= 0x20 { end -= 1 }
        let format =
            list.text.spans.last.map { SpanFormat($0.format.style, role: .text, link: link) }
            ?? SpanFormat(style, role: .text)
        let space = list.text.bytes.withBytes { $0[end..<$0.count].string }
        list.text.truncate(to: end)
        list.text.bytes.append(addition + space)
        list.text.endSpan(format)
        if tabStop > end { tabStop += addition.utf8.count }
        for index in list.items[lastItem].controls.reversed().lazy.map(Int.init) {
            guard list.controls[index].offset > end else { break }
            list.controls[index].offset += addition.utf8.count
        }
    }
}
