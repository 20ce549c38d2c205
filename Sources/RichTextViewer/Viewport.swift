import RichTextRender

/// The state of one open document: its scroll position, the search matches and the focused link.
struct Viewport {
    /// A link or the title of a disclosure, which may wrap over several rows.
    struct Target {
        let address: String
        var parts: [Highlight]
    }

    /// The index of the document.
    var document: Int
    private(set) var layout: PageLayout
    private(set) var top: Int = 0
    /// The rows that are visible.
    private(set) var height: Int
    private(set) var matches: [[Highlight]] = []
    private(set) var currentMatch: Int?
    private(set) var focus: Target?
    private var query: String = ""
    private var toggled: Set<String> = []
    /// The reading position. It stays through resizes, so that several of them don't add up to a drift.
    private var anchor: PageLayout.Position?

    init(document: Int, page: TerminalPage, width: Int, height: Int) {
        self.document = document
        self.height = height
        layout = PageLayout(page, width: width, toggled: [])
    }

    private var visible: Range<Int> { top..<top + height }

    // MARK: Moving

    mutating func scroll(to row: Int) {
        top = max(min(row, layout.lines.count - height), 0)
        anchor = nil
        if let row = focus?.parts[0].row, !visible.contains(row) { focus = nil }
    }

    /// Lays the page out again, at a new size or with new content, and keeps the reading position.
    mutating func update(page: TerminalPage? = nil, width: Int? = nil, height: Int? = nil) {
        let old = layout
        let position = anchor ?? layout.position(ofRow: top)
        let focused = focus.flatMap { focus in
            targets.filter { $0.address == focus.address }.firstIndex { $0.parts == focus.parts }.map {
                (focus.address, $0)
            }
        }
        self.height = height ?? self.height
        layout = PageLayout(page ?? old.page, width: width ?? old.width, toggled: toggled, after: old)
        let moved = page == nil ? position : layout.position(matching: position, in: old)
        focus = focused.flatMap { address, index in
            targets.filter { $0.address == address }.dropFirst(index).first
        }
        scroll(to: layout.row(of: moved))
        anchor = moved
        matches = Search.matches(of: query, in: layout)
        currentMatch = currentMatch.flatMap { $0 < matches.count ? $0 : nil }
    }

    mutating func toggle(_ key: String) {
        toggled.formSymmetricDifference([key])
        update()
    }

    // MARK: Searching

    mutating func search(for query: String) {
        self.query = query
        let earlier = toggled
        for block in layout.page.blocks where !query.isEmpty {
            for (key, isOpen) in block.disclosures(hiding: { Search.excerpt(at: query, in: $0) != nil }) {
                if isOpen { toggled.remove(key) } else { toggled.insert(key) }
            }
        }
        if toggled != earlier { update() }
        matches = Search.matches(of: query, in: layout)
        currentMatch = nil
    }

    /// Goes to the next or the previous match, and starts over at either end.
    mutating func moveToMatch(forward: Bool) {
        guard
            let index = next(
                among: matches.map { $0[0].row }, after: currentMatch, forward: forward, fromBottom: false)
        else { return }
        currentMatch = index
        scroll(to: matches[index][0].row)
    }

    // MARK: Links

    private var targets: [Target] {
        var targets: [Target] = []
        /// For each paragraph, the link that its text so far ends in.
        var open: [Int: Int] = [:]
        for (row, line) in layout.lines.enumerated() {
            for number in line.readingOrder {
                let span = line.spans[number]
                guard let address = span.link else {
                    open[span.box] = nil
                    continue
                }
                if open[span.box].map({ targets[$0].address }) != address {
                    open[span.box] = targets.count
                    targets.append(Target(address: address, parts: []))
                }
                targets[open[span.box] ?? 0].parts.append(
                    Highlight(row: row, span: number, scalars: 0..<span.text.unicodeScalars.count))
            }
            if layout.runEnds.contains(row + 1) { open = [:] }
        }
        return targets
    }

    mutating func moveFocus(forward: Bool) {
        let targets = targets
        let current = targets.firstIndex { $0.parts == focus?.parts }
        guard
            let index = next(
                among: targets.map { $0.parts[0].row }, after: current, forward: forward, fromBottom: true)
        else { return }
        if !visible.contains(targets[index].parts[0].row) {
            scroll(to: targets[index].parts[0].row - height / 3)
        }
        focus = targets[index]
    }

    mutating func clearHighlights() {
        focus = nil
        search(for: "")
    }

    /// The neighbour of `current` while that is on the screen, and else the nearest from the scroll position.
    private func next(among rows: [Int], after current: Int?, forward: Bool, fromBottom: Bool) -> Int? {
        guard !rows.isEmpty else { return nil }
        if let current, visible.contains(rows[current]) {
            return (current + (forward ? 1 : rows.count - 1)) % rows.count
        }
        return forward
            ? rows.firstIndex { $0 >= top } ?? 0
            : rows.lastIndex { $0 < (fromBottom ? top + height : top) } ?? rows.count - 1
    }

    // MARK: Drawing

    var visibleLines: [TerminalLine] {
        var marks: [Int: [(Highlight, TerminalStyle)]] = [:]
        for (index, match) in matches.enumerated() {
            let style = TerminalStyle(
                index == currentMatch ? [.reverse, .bold] : .reverse,
                foreground: index == currentMatch ? .yellow : nil)
            for part in match where visible.contains(part.row) {
                marks[part.row, default: []].append((part, style))
            }
        }
        for part in focus?.parts ?? [] { marks[part.row, default: []].append((part, TerminalStyle(.reverse))) }
        return visible.clamped(to: layout.lines.indices).map { row in
            marks[row].map { layout.lines[row].applying($0) } ?? layout.lines[row]
        }
    }
}
