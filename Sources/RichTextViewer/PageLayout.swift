import RichTextModel
import RichTextRender

/// The rows of a page at one width. It takes over from the previous layout every block that hasn't changed.
struct PageLayout {
    /// A place in the text that stays the same at every width.
    struct Position: Equatable {
        var block: Int = 0
        /// How many visible bytes of the block come before it.
        var offset: Int = 0
    }

    private struct Cached {
        let blocks: ArraySlice<TerminalPage.Block>
        let toggled: [Bool]
        let run: TerminalPage.Run

        init(_ run: TerminalPage.Run, of rest: ArraySlice<TerminalPage.Block>, toggled keys: Set<String>) {
            blocks = rest.prefix(run.starts.count)
            toggled = Self.states(of: blocks, keys)
            self.run = run
        }

        /// Whether laying out the start of `rest` would give this run again.
        func stillHolds(for rest: ArraySlice<TerminalPage.Block>, toggled keys: Set<String>) -> Bool {
            rest.starts(with: blocks) && toggled == Self.states(of: blocks, keys)
                && (!run.isOpenEnded || rest.count == blocks.count)
        }

        private static func states(of blocks: ArraySlice<TerminalPage.Block>, _ keys: Set<String>) -> [Bool] {
            blocks.flatMap(\.disclosures).map(keys.contains)
        }
    }

    let page: TerminalPage
    let width: Int
    private(set) var lines: [TerminalLine] = []
    /// The row where each block starts.
    private(set) var starts: [Int] = []
    /// The row after each run of blocks that were laid out together.
    private(set) var runEnds: Set<Int> = []
    /// How many blocks had to be laid out, and were not taken over.
    private(set) var freshBlockCount: Int = 0
    /// The runs by their first block.
    private var cache: [TerminalPage.Block: Cached] = [:]

    init(_ page: TerminalPage, width: Int, toggled: Set<String>, after previous: PageLayout? = nil) {
        self.page = page
        self.width = width
        let known = previous?.width == width && previous?.page.theme == page.theme ? previous?.cache : nil
        while case let rest = page.blocks[starts.count...], let first = rest.first {
            let kept = known?[first].flatMap { $0.stillHolds(for: rest, toggled: toggled) ? $0.run : nil }
            let run = kept ?? page.layOut(from: starts.count, width: width, toggled: toggled)
            if kept == nil { freshBlockCount += run.starts.count }
            cache[first] = Cached(run, of: rest, toggled: toggled)
            append(run)
        }
    }

    private mutating func append(_ run: TerminalPage.Run) {
        let gap = lines.isEmpty ? page.spacing.marginTop : page.spacing.block
        if !run.lines.isEmpty { lines += repeatElement(TerminalLine(), count: gap) }
        starts += run.starts.map { lines.count + min($0, run.lines.count) }
        lines += run.lines
        runEnds.insert(lines.count)
    }

    /// The headings, with the rows that they start on.
    var outline: [(heading: OutlineHeading, row: Int)] {
        let found = zip(page.blocks, starts).compactMap { block, row in block.heading.map { ($0, row) } }
        return Array(zip(OutlineHeading.outline(of: found.map(\.0)), found.map(\.1)))
    }

    func position(ofRow row: Int) -> Position {
        guard row > 0, let block = starts.lastIndex(where: { $0 <= row }) else { return Position() }
        return Position(
            block: block,
            offset: lines[starts[block]..<min(row, lines.count)].reduce(0) { $0 + Self.weight(of: $1) })
    }

    func row(of position: Position) -> Int {
        guard position != Position(), !starts.isEmpty else { return 0 }
        let block = min(position.block, starts.count - 1)
        let end = block + 1 < starts.count ? starts[block + 1] : lines.count
        var row = starts[block]
        var passed = 0
        while position.offset > 0, row + 1 < end,
            passed + max(Self.weight(of: lines[row]), 1) <= position.offset
        {
            (row, passed) = (row + 1, passed + Self.weight(of: lines[row]))
        }
        return row
    }

    /// Where a position in an earlier version of the page is now.
    ///
    /// Its block is looked for by content, then the nearest unchanged block above it. Else it keeps its number.
    func position(matching position: Position, in old: PageLayout) -> Position {
        guard position != Position(), old.page.blocks.indices.contains(position.block) else { return position }
        let places = Dictionary(grouping: page.blocks.indices) { page.blocks[$0] }
        for earlier in (0...position.block).reversed() {
            guard
                let found = places[old.page.blocks[earlier]]?.min(by: { abs($0 - earlier) < abs($1 - earlier) })
            else { continue }
            return Position(block: found + position.block - earlier, offset: position.offset)
        }
        return position
    }

    private static func weight(of line: TerminalLine) -> Int {
        line.spans.reduce(0) { $0 + ($1.role == .text ? $1.text.utf8.count { $0 != 0x20 } : 0) }
    }
}
