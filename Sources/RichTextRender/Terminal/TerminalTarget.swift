import RichTextModel

/// Text for a terminal: no line wider than `width`, no text cut, and words flowing around floats.
///
///     let renderer = RichTextRenderer(target: TerminalTarget(width: 72, colors: .ansi256))
///     print(renderer.render(document).output, terminator: "")
public struct TerminalTarget: RenderTarget {
    /// The width in columns. Less than 10 counts as 10.
    public var width: Int
    /// The colours that the terminal has.
    public var colors: ColorDepth
    /// The styles, spacing and glyphs.
    public var theme: Theme
    /// Whether to move the cursor to a border that follows an emoji, whose width terminals disagree on.
    ///
    /// Set it only where the output goes straight to a terminal.
    package var movesCursor: Bool = false
    /// Whether right-to-left text is reordered, joined and laid out from the right.
    ///
    /// Set it for a terminal that draws characters as they come. One that reorders them would turn them back.
    public var usesVisualOrder: Bool {
        get { recorder.usesVisualOrder }
        set { recorder.usesVisualOrder = newValue }
    }
    /// The finished output.
    public var output: OutputBuffer = OutputBuffer()

    var recorder: Recorder = Recorder()
    /// The top-level blocks so far, where they are kept for a `TerminalPage` and not written.
    var keptBlocks: [DisplayList]?
    /// Whether the page is for the viewer, where disclosures open and close and every link can be followed.
    package var isInteractive: Bool = false
    private var metrics: Metrics?
    private var filler: LineFiller?
    /// Kept from one layout to the next for the sake of its buffers.
    private var visual: VisualLine?
    private var notes: [String] = []
    private var noteNumbers: [String: Int] = [:]
    private var keyCounts: [String: Int] = [:]
    private var linksWritten: Int = 0

    /// Creates a target for 80 columns without colour.
    public init() { self.init(width: 80) }

    /// Creates a target.
    public init(width: Int, colors: ColorDepth = .plain, theme: Theme = .default) {
        self.width = width
        self.colors = colors
        self.theme = theme
    }

    /// Records text in the current style, with stand-ins for control characters.
    public mutating func write(_ text: String) {
        text.withBytes { recorder.write($0, base: theme.styles.text) }
    }

    /// Records a node's value in the same way.
    public mutating func write(_ text: TextNode) {
        text.pooled.withBytes { recorder.write($0, base: theme.styles.text) }
    }

    /// Lays out what has been recorded, once that is enough to be worth it.
    public mutating func endTopLevelBlock() {
        guard recorder.isBetweenBlocks else { return }
        if keptBlocks != nil {
            recorder.resolveDirections()
            if !recorder.list.items.isEmpty { keptBlocks?.append(recorder.takeList()) }
        } else if recorder.textLength > 4 << 10 || recorder.list.items.count > 256 {
            commit(isLast: false)
        }
    }

    /// Records the notes, and lays out the rest.
    public mutating func finish() {
        recorder.endText()
        endTopLevelBlock()
        recordNotes()
        if keptBlocks == nil { commit(isLast: true) } else { endTopLevelBlock() }
    }

    private mutating func commit(isLast: Bool) {
        let metrics = self.metrics.flatMap { $0.theme == theme ? $0 : nil } ?? Metrics(theme)
        self.metrics = metrics
        recorder.resolveDirections()
        var filler = self.filler.take() ?? metrics.filler(width: width)
        layOutRecorded(with: metrics, into: &filler)
        if isLast { filler.finish(bottomMargin: metrics.spacing.marginBottom) }
        ANSIEncoder(colors: colors, movesCursor: movesCursor).write(
            filler.lines, links: recorder.list.links, firstLinkID: linksWritten, to: &output.bytes)
        filler.lines.removeAll()
        // The rows of a float that is still being passed refer to the links by number.
        if !filler.hasFloat { linksWritten += recorder.list.links.count }
        recorder.reset(keepingLinks: filler.hasFloat)
        self.filler = consume filler
    }

    /// The layout ends with this call, so that the recorder's buffers are its own again and can be used anew.
    private mutating func layOutRecorded(with metrics: Metrics, into filler: inout LineFiller) {
        var layout = Layout(recorder.list, metrics: metrics)
        if let visual = visual.take() { layout.visual = visual }
        layout.flow(0..<recorder.list.items.count, into: &filler)
        if recorder.list.hasRightToLeftText { visual = layout.visual }
    }

    // MARK: Notes and keys

    func showsLinks(to address: String) -> Bool {
        isInteractive || (colors != .plain && ANSIEncoder.encoded(address) != nil)
    }

    mutating func addNote(for address: String, unlessShownFrom start: Int) {
        let isShown = ["", "mailto:", "tel:"].contains { scheme in
            address.hasPrefix(scheme)
                && recorder.text(from: start, equals: address.utf8.dropFirst(scheme.count))
        }
        guard !isShown else { return }
        if noteNumbers[address] == nil {
            notes.append(address)
            noteNumbers[address] = notes.count
        }
        recorder.writeBeforeTrailingSpace("[\(noteNumbers[address] ?? 0)]")
    }

    private mutating func recordNotes() {
        guard !notes.isEmpty else { return }
        recorder.localeDirection = .leftToRight
        recorder.open(.list(isNested: false))
        for (index, address) in notes.enumerated() {
            recorder.open(.item(marker: "[\(index + 1)]"))
            write(address)
            recorder.close()
        }
        recorder.close()
    }

    mutating func uniqueKey(_ key: String) -> String {
        keyCounts[key, default: 0] += 1
        return "\(key)/\(keyCounts[key, default: 0])"
    }
}
