import RichTextModel

/// Text in a diff that is all kept, all removed or all added.
struct Run {
    enum Kind { case kept, removed, added }

    var kind: Kind = .kept
    var text: String
    var styles: [String] = []
    /// The styles that are named after the text, because they are part of the change.
    var notes: [String] = []

    var note: String { notes.isEmpty ? "" : " ‹\(notes.joined(separator: ", "))›" }
    var described: String { text + note }

    /// Joins neighbouring words that have the same styles, and names none of those.
    static func unchanged(_ words: some Sequence<Block.Span>) -> [Run] {
        var runs: [Run] = []
        for word in words {
            if runs.last?.styles == word.styles {
                runs[runs.count - 1].text += word.text
            } else {
                runs.append(Run(text: word.text, styles: word.styles))
            }
        }
        return runs
    }

    /// Joins the words likewise, and names their styles, but for those that both sides of the change have.
    static func noted(_ words: some Sequence<Block.Span>, as kind: Kind = .kept, shared: Set<String> = [])
        -> [Run]
    {
        unchanged(words).map { run in
            Run(
                kind: kind, text: run.text, styles: run.styles,
                notes: run.styles.filter { !shared.contains($0) })
        }
    }
}

/// One block as a diff shows it.
struct DiffLine {
    enum Kind: String {
        case section = "§"
        case changed = "~"
        case removed = "-"
        case added = "+"
        case moved = "↕"
    }

    let kind: Kind
    let runs: [Run]

    /// The unchanged words that are shown on each side of a change, with the spaces between them.
    private static let context: Int = 16

    // MARK: Matching blocks

    /// The blocks that differ, each under the heading of its section.
    static func lines(from old: [Block], to new: [Block], matcher: inout Matcher) -> [DiffLine] {
        let gaps = matcher.gaps(old, new)
        let moves = moves(from: old, to: new, in: gaps)
        var lines: [DiffLine] = []
        var position = 0
        for gap in gaps {
            if let heading = new[position..<gap.new.lowerBound].last(where: \.isHeading) {
                lines.append(brief(heading, as: .section))
            }
            position = gap.new.upperBound

            var removed = gap.old.filter { !moves.from.contains($0) }.map { old[$0] }[...]
            for index in gap.new {
                let block = new[index]
                guard !moves.to.contains(index) else {
                    lines.append(brief(block, as: .moved))
                    continue
                }
                let replacesOneByOne = gap.new.count == 1 && removed.count == 1
                guard let partner = replacesOneByOne ? removed.startIndex : partner(of: block, among: removed)
                else {
                    lines.append(whole(block, as: .added))
                    continue
                }
                lines += removed[..<partner].map { whole($0, as: .removed) }
                lines.append(changed(from: removed[partner], to: block, &matcher))
                removed = removed[(partner + 1)...]
            }
            lines += removed.map { whole($0, as: .removed) }
        }
        return lines
    }

    /// The indices of the blocks that go in one place and come in another.
    private static func moves(from old: [Block], to new: [Block], in gaps: [Matcher.Gap]) -> (
        from: Set<Int>, to: Set<Int>
    ) {
        let removed = gaps.flatMap(\.old).filter { !old[$0].spans.isEmpty }
        var origins = Dictionary(grouping: removed) { old[$0] }
        var from: Set<Int> = []
        var to: Set<Int> = []
        for index in gaps.flatMap(\.new) {
            guard let origin = origins[new[index]]?.popLast() else { continue }
            from.insert(origin)
            to.insert(index)
        }
        return (from, to)
    }

    /// The nearest block that shares half its words, which is then taken for the same one, edited.
    private static func partner(of block: Block, among others: ArraySlice<Block>) -> Int? {
        guard !others.isEmpty else { return nil }
        let own = block.vocabulary
        return others.indices.prefix(4).first {
            let other = others[$0].vocabulary
            return own.intersection(other).count * 4 >= own.count + other.count
        }
    }

    // MARK: Whole blocks

    private static func brief(_ block: Block, as kind: Kind) -> DiffLine {
        let words = block.words
        var runs = [Run(text: (kind == .moved ? "(moved) " : "") + block.label)]
        runs += Run.unchanged(words.prefix(context * 2))
        if words.count > context * 2 { runs.append(Run(text: "…")) }
        return DiffLine(kind: kind, runs: runs)
    }

    private static func whole(_ block: Block, as kind: Run.Kind) -> DiffLine {
        let isEmpty = block.spans.isEmpty && block.label.isEmpty
        let spans = [Block.Span(text: isEmpty ? "(empty)" : block.label)] + block.spans
        let runs = Run.noted(spans.filter { !$0.text.isEmpty }, as: kind)
        return DiffLine(kind: kind == .added ? .added : .removed, runs: runs)
    }

    // MARK: Edited blocks

    private static func changed(from old: Block, to new: Block, _ matcher: inout Matcher) -> DiffLine {
        let before = old.words
        let after = new.words
        var runs = runs(fromLabel: old.label, to: new.label)
        var position = 0
        for (number, gap) in joiningAcrossSpaces(matcher.gaps(before, after), in: after).enumerated() {
            runs += shortened(
                after[position..<gap.new.lowerBound], head: number == 0 ? 0 : context, tail: context)
            let shared = sharedStyles(of: before[gap.old], and: after[gap.new])
            runs += Run.noted(before[gap.old], as: .removed, shared: shared)
            runs += Run.noted(after[gap.new], as: .added, shared: shared)
            position = gap.new.upperBound
        }
        runs += shortened(after[position...], head: context, tail: 0)
        return DiffLine(kind: .changed, runs: runs)
    }

    private static func runs(fromLabel old: String, to new: String) -> [Run] {
        guard old != new else { return [Run(text: new)] }
        return [
            Run(kind: .removed, text: old.isEmpty ? "¶ " : old),
            Run(kind: .added, text: new.isEmpty ? "¶ " : new),
        ]
    }

    /// A space that happens to match doesn't make two changes of one.
    private static func joiningAcrossSpaces(_ gaps: [Matcher.Gap], in newWords: [Block.Span]) -> [Matcher.Gap] {
        var joined: [Matcher.Gap] = []
        for gap in gaps {
            guard let last = joined.last,
                newWords[last.new.upperBound..<gap.new.lowerBound].allSatisfy({ $0.text.hasPrefix(" ") })
            else {
                joined.append(gap)
                continue
            }
            joined[joined.count - 1] = Matcher.Gap(
                old: last.old.lowerBound..<gap.old.upperBound, new: last.new.lowerBound..<gap.new.upperBound)
        }
        return joined
    }

    /// Unchanged words. Of many, only the first `head` and the last `tail` are shown.
    private static func shortened(_ words: ArraySlice<Block.Span>, head: Int, tail: Int) -> [Run] {
        guard words.count > head + tail + context / 2 else { return Run.unchanged(words) }
        return Run.unchanged(words.prefix(head)) + [Run(text: "…")] + Run.unchanged(words.suffix(tail))
    }

    /// The styles that every word on both sides has, which are therefore no part of the change.
    private static func sharedStyles(of old: ArraySlice<Block.Span>, and new: ArraySlice<Block.Span>) -> Set<
        String
    > {
        guard let first = old.first, !new.isEmpty else { return [] }
        return (old + new).reduce(Set(first.styles)) { $0.intersection($1.styles) }
    }
}
