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

    /// The words joined again. Their styles are noted, but for those in `common`, or none if that is nil.
    static func whole(_ words: some Sequence<Block.Span>, as kind: Kind = .kept, noting common: Set<String>?)
        -> [Run]
    {
        words.reduce(into: []) { runs, word in
            if runs.last?.styles == word.styles {
                runs[runs.count - 1].text += word.text
                return
            }
            runs.append(
                Run(
                    kind: kind, text: word.text, styles: word.styles,
                    notes: word.styles.filter { common?.contains($0) == false }))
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

    /// The blocks that differ, each under the heading of its section.
    static func lines(from old: [Block], to new: [Block], matcher: inout Matcher) -> [DiffLine] {
        let gaps = matcher.gaps(old, new)
        // A block that goes in one place and comes in another has moved.
        var gone = Dictionary(grouping: gaps.flatMap(\.old).filter { !old[$0].spans.isEmpty }) { old[$0] }
        var movedFrom: Set<Int> = []
        var movedTo: Set<Int> = []
        for index in gaps.flatMap(\.new) {
            guard let origin = gone[new[index]]?.popLast() else { continue }
            movedFrom.insert(origin)
            movedTo.insert(index)
        }
        var lines: [DiffLine] = []
        var shown = 0
        for gap in gaps {
            if let heading = new[shown..<gap.new.lowerBound].last(where: \.isHeading) {
                lines.append(brief(heading, as: .section))
            }
            shown = gap.new.upperBound
            var removed = gap.old.filter { !movedFrom.contains($0) }.map { old[$0] }[...]
            for index in gap.new {
                if movedTo.contains(index) {
                    lines.append(brief(new[index], as: .moved))
                } else if let partner = gap.new.count == 1 && removed.count == 1
                    ? removed.startIndex : partner(of: new[index], among: removed)
                {
                    lines +=
                        removed[..<partner].map { whole($0, as: .removed) } + [
                            changed(from: removed[partner], to: new[index], &matcher)
                        ]
                    removed = removed[(partner + 1)...]
                } else {
                    lines.append(whole(new[index], as: .added))
                }
            }
            lines += removed.map { whole($0, as: .removed) }
        }
        return lines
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

    private static func brief(_ block: Block, as kind: Kind) -> DiffLine {
        let words = block.words
        let runs =
            Run.whole(words.prefix(context * 2), noting: nil)
            + (words.count > context * 2 ? [Run(text: "…")] : [])
        return DiffLine(kind: kind, runs: [Run(text: (kind == .moved ? "(moved) " : "") + block.label)] + runs)
    }

    private static func whole(_ block: Block, as kind: Run.Kind) -> DiffLine {
        let spans =
            block.spans.isEmpty && block.label.isEmpty
            ? [Block.Span(text: "(empty)")] : [Block.Span(text: block.label)] + block.spans
        return DiffLine(
            kind: kind == .added ? .added : .removed,
            runs: Run.whole(spans.filter { !$0.text.isEmpty }, as: kind, noting: []))
    }

    private static func changed(from old: Block, to new: Block, _ matcher: inout Matcher) -> DiffLine {
        let before = old.words
        let after = new.words
        var gaps: [(old: Range<Int>, new: Range<Int>)] = []
        for gap in matcher.gaps(before, after) {
            // A space that happens to match doesn't make two changes of one.
            if let last = gaps.last,
                after[last.new.upperBound..<gap.new.lowerBound].allSatisfy({ $0.text.hasPrefix(" ") })
            {
                gaps[gaps.count - 1] = (
                    last.old.lowerBound..<gap.old.upperBound, last.new.lowerBound..<gap.new.upperBound
                )
            } else {
                gaps.append(gap)
            }
        }
        var runs =
            old.label == new.label
            ? [Run(text: new.label)]
            : [
                Run(kind: .removed, text: old.label.isEmpty ? "¶ " : old.label),
                Run(kind: .added, text: new.label.isEmpty ? "¶ " : new.label),
            ]
        func keep(_ words: ArraySlice<Block.Span>, head: Int, tail: Int) {
            runs +=
                words.count <= head + tail + context / 2
                ? Run.whole(words, noting: nil)
                : Run.whole(words.prefix(head), noting: nil) + [Run(text: "…")]
                    + Run.whole(words.suffix(tail), noting: nil)
        }
        var position = 0
        for (number, gap) in gaps.enumerated() {
            keep(after[position..<gap.new.lowerBound], head: number == 0 ? 0 : context, tail: context)
            let words = before[gap.old] + after[gap.new]
            let common =
                gap.old.isEmpty || gap.new.isEmpty
                ? [] : words.reduce(Set(before[gap.old.lowerBound].styles)) { $0.intersection($1.styles) }
            runs +=
                Run.whole(before[gap.old], as: .removed, noting: common)
                + Run.whole(after[gap.new], as: .added, noting: common)
            position = gap.new.upperBound
        }
        keep(after[position...], head: context, tail: 0)
        return DiffLine(kind: .changed, runs: runs)
    }
}
