import RichTextModel

/// Turns runs, whose marks can overlap in any way, into well-nested openers and closers around text.
///
/// White space never stands at the inner edge of a mark, since Markdown wouldn't read that.
struct InlineTokens {
    struct Token {
        enum Kind { case text, space, code, raw, open, close }

        let kind: Kind
        /// The one mark of an opener or closer, or all those of a text.
        let style: InlineStyle
        var range: Range<Int> = 0..<0
        var link: Int?
        /// The index of the opener's closer, or of the closer's opener.
        var partner: Int = 0
        var usesHTML: Bool = false
    }

    var tokens: [Token] = []
    /// The runs, split so that white space at their edges stands apart.
    private var pieces: [Token] = []
    /// For each piece and each mark, the last visible piece that the mark reaches without a gap.
    private var reaches: [SIMD8<Int32>] = []
    /// The indices of the openers that are not closed yet.
    private var open: [Int] = []
    private var openStyles: InlineStyle = []
    /// The white space that is held back until it is known which marks close before it.
    private var heldSpace: Range<Int> = 0..<0

    mutating func build(from inline: InlineRuns, _ text: ByteView) {
        tokens.removeAll(keepingCapacity: true)
        pieces.removeAll(keepingCapacity: true)
        var start = 0
        for run in inline.runs {
            split(run, start..<run.end, text)
            start = run.end
        }
        findReaches()

        heldSpace = 0..<0
        for index in pieces.indices {
            let piece = pieces[index]
            close { !piece.style.contains($0.style) || ($0.style == .link && $0.link != piece.link) }
            if piece.kind == .space {
                heldSpace =
                    (heldSpace.isEmpty ? piece.range.lowerBound : heldSpace.lowerBound)..<piece.range.upperBound
                continue
            }
            let reach = reaches[index]
            // A link can't be split, so the marks that end inside it must start again inside it.
            if piece.style.contains(.link), !openStyles.contains(.link) {
                close { reach[$0.style.rawValue.trailingZeroBitCount] < reach[0] }
            }
            releaseSpace(text, isLast: false)
            openMarks(of: piece, reach: reach)
            tokens.append(piece)
        }
        close { _ in true }
        releaseSpace(text, isLast: true)
    }

    private mutating func split(_ run: InlineRuns.Run, _ range: Range<Int>, _ text: ByteView) {
        func add(_ kind: Token.Kind, _ range: Range<Int>) {
            if !range.isEmpty {
                pieces.append(
                    Token(kind: kind, style: run.style.subtracting(.code), range: range, link: run.link))
            }
        }
        guard !run.isRaw else { return add(.raw, range) }
        var start = range.lowerBound
        var end = range.upperBound
        if run.style.contains(.code) {
            // A code span keeps its spaces, but can't hold a line break.
            while start < range.upperBound {
                end = text[0..<range.upperBound].find(from: start) { $0 == "\n" || $0 == "\r" }
                add((start..<end).allSatisfy { text[$0].isWhitespace } ? .space : .code, start..<end)
                start = min(end + 1, range.upperBound)
                add(.space, end..<start)
            }
            return
        }
        while start < end, case let scalar = text.scalar(at: start), CharacterClass(scalar.value) == .whitespace
        { start += scalar.length }
        while start < end, case let last = text.scalarStart(before: end),
            CharacterClass(text.scalar(at: last).value) == .whitespace
        { end = last }
        add(.space, range.lowerBound..<start)
        add(.text, start..<end)
        add(.space, end..<range.upperBound)
    }

    private mutating func findReaches() {
        reaches.removeAll(keepingCapacity: true)
        let nowhere = SIMD8<Int32>(repeating: -1)
        var reach = nowhere
        var nextLink: Int?
        for index in pieces.indices.reversed() {
            let piece = pieces[index]
            if piece.link != nextLink { reach[0] = -1 }
            nextLink = piece.link
            if piece.style.isEmpty { reach = nowhere }
            for bit in 0..<7 where !piece.style.isEmpty {
                if piece.style.rawValue & 1 << bit == 0 {
                    reach[bit] = -1
                } else if reach[bit] < 0, piece.kind != .space {
                    reach[bit] = Int32(clamping: index)
                }
            }
            reaches.append(reach)
        }
        reaches.reverse()
    }

    /// Opens the marks that the piece lacks, the longest outermost.
    private mutating func openMarks(of piece: Token, reach: SIMD8<Int32>) {
        while case let missing = piece.style.subtracting(openStyles).rawValue, missing != 0 {
            var best = missing.trailingZeroBitCount
            for bit in best + 1..<7 where missing & 1 << bit != 0 && reach[bit] > reach[best] { best = bit }
            let style = InlineStyle(rawValue: 1 << best)
            open.append(tokens.count)
            openStyles.formUnion(style)
            tokens.append(Token(kind: .open, style: style, link: piece.link))
        }
    }

    /// Closes the outermost opener that `ends` picks, and all inside it.
    private mutating func close(where ends: (Token) -> Bool) {
        guard let depth = open.firstIndex(where: { ends(tokens[$0]) }) else { return }
        while open.count > depth, let opener = open.popLast() {
            tokens[opener].partner = tokens.count
            tokens.append(
                Token(kind: .close, style: tokens[opener].style, link: tokens[opener].link, partner: opener))
            openStyles.subtract(tokens[opener].style)
        }
    }

    /// Adds the held white space, less the plain spaces and breaks at either end of the paragraph.
    private mutating func releaseSpace(_ text: ByteView, isLast: Bool) {
        var start = heldSpace.lowerBound
        var end = heldSpace.upperBound
        while tokens.isEmpty, start < end, text[start] <= 0x20 { start += 1 }
        while isLast, start < end, text[end - 1] <= 0x20 { end -= 1 }
        if start < end { tokens.append(Token(kind: .space, style: [], range: start..<end)) }
        heldSpace = 0..<0
    }
}
