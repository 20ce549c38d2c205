/// Finds what two sequences have in common, within a budget of work.
///
/// Elements that occur once on each side anchor the match, as in patience diff. What lies between them goes to
/// Myers's algorithm while the budget lasts, and after that counts as replaced.
struct Matcher {
    /// Elements that were replaced. One of the ranges may be empty.
    struct Gap {
        let old: Range<Int>
        let new: Range<Int>
    }

    /// The indices of one element on both sides.
    private typealias Match = (old: Int, new: Int)
    /// Equal elements get the same number, so that each is hashed only once.
    private typealias Side = ArraySlice<Int>

    private var budget: Int = 30_000_000

    /// The ranges that differ. All that lies between them is the same on both sides.
    mutating func gaps<Element: Hashable>(_ old: [Element], _ new: [Element]) -> [Gap] {
        var numbers: [Element: Int] = [:]
        func number(_ element: Element) -> Int {
            if let number = numbers[element] { return number }
            numbers[element] = numbers.count
            return numbers.count - 1
        }
        let oldSide = old.map(number)[...]
        let newSide = new.map(number)[...]
        let matches = matches(oldSide, newSide, depth: 0)
        return Self.gaps(around: matches, oldSide, newSide).filter { !$0.old.isEmpty || !$0.new.isEmpty }
    }

    /// The gap before each match, and the one after the last.
    private static func gaps(around matches: [Match], _ old: Side, _ new: Side) -> [Gap] {
        var gaps: [Gap] = []
        var start: Match = (old.startIndex, new.startIndex)
        for end in matches + [(old.endIndex, new.endIndex)] {
            gaps.append(Gap(old: start.old..<end.old, new: start.new..<end.new))
            start = (end.old + 1, end.new + 1)
        }
        return gaps
    }

    private mutating func matches(_ old: Side, _ new: Side, depth: Int) -> [Match] {
        let head = zip(old, new).prefix { $0 == $1 }.count
        let oldRest = old.dropFirst(head)
        let newRest = new.dropFirst(head)
        let tail = zip(oldRest.reversed(), newRest.reversed()).prefix { $0 == $1 }.count

        var matches = Self.pairs(old.indices.prefix(head), new.indices.prefix(head))
        matches += middleMatches(oldRest.dropLast(tail), newRest.dropLast(tail), depth: depth)
        matches += Self.pairs(old.indices.suffix(tail), new.indices.suffix(tail))
        return matches
    }

    private mutating func middleMatches(_ old: Side, _ new: Side, depth: Int) -> [Match] {
        guard !old.isEmpty, !new.isEmpty else { return [] }
        let isWorthSplitting = depth < 6 && old.count + new.count > 100
        let anchors = isWorthSplitting ? Self.anchors(old, new) : []
        guard !anchors.isEmpty else { return exactMatches(old, new) }

        var found: [Match] = []
        for (index, gap) in Self.gaps(around: anchors, old, new).enumerated() {
            found += matches(old[gap.old], new[gap.new], depth: depth + 1)
            if index < anchors.count { found.append(anchors[index]) }
        }
        return found
    }

    /// Myers's algorithm, which may take quadratic time. Nothing matches where that would pass the budget.
    private mutating func exactMatches(_ old: Side, _ new: Side) -> [Match] {
        let size = old.count + new.count
        guard size <= 2_000, size * size <= budget else { return [] }
        budget -= size * size
        var removed: Set<Int> = []
        var inserted: Set<Int> = []
        for step in Array(new).difference(from: Array(old)) {
            switch step {
            case .remove(let offset, _, _): removed.insert(old.startIndex + offset)
            case .insert(let offset, _, _): inserted.insert(new.startIndex + offset)
            }
        }
        return Self.pairs(
            old.indices.filter { !removed.contains($0) }, new.indices.filter { !inserted.contains($0) })
    }

    private static func pairs(_ old: some Sequence<Int>, _ new: some Sequence<Int>) -> [Match] {
        zip(old, new).map { (old: $0, new: $1) }
    }

    // MARK: Anchors

    /// The longest series of unique elements that are in the same order on both sides.
    private static func anchors(_ old: Side, _ new: Side) -> [Match] {
        let inOld = indicesOfUniqueElements(in: old)
        let inNew = indicesOfUniqueElements(in: new)
        let candidates = old.compactMap { element -> Match? in
            guard let oldIndex = inOld[element], let newIndex = inNew[element] else { return nil }
            return (oldIndex, newIndex)
        }

        // For each length, the candidate that ends the best series of that length.
        var ends: [Int] = []
        // For each candidate, the one before it in its series.
        var previous: [Int?] = []
        for (index, candidate) in candidates.enumerated() {
            let length = ends.partitioningIndex { candidates[$0].new >= candidate.new }
            previous.append(length > 0 ? ends[length - 1] : nil)
            if length == ends.count { ends.append(index) } else { ends[length] = index }
        }
        guard let last = ends.last else { return [] }
        return sequence(first: last) { previous[$0] }.reversed().map { candidates[$0] }
    }

    private static func indicesOfUniqueElements(in side: Side) -> [Int: Int] {
        var indices: [Int: Int] = [:]
        var repeated: Set<Int> = []
        for (index, element) in zip(side.indices, side) where indices.updateValue(index, forKey: element) != nil
        {
            repeated.insert(element)
        }
        return indices.filter { !repeated.contains($0.key) }
    }
}
