/// Finds what two sequences have in common, within a budget of work.
///
/// Elements that occur once on each side anchor the match, as in patience diff. What lies between them goes to
/// Myers's algorithm while the budget lasts, and after that counts as replaced.
struct Matcher {
    private var budget: Int = 30_000_000

    /// The ranges that differ. All that lies between them is the same on both sides.
    mutating func gaps<Element: Hashable>(_ old: [Element], _ new: [Element]) -> [(
        old: Range<Int>, new: Range<Int>
    )] {
        var numbers: [Element: Int] = [:]
        func number(_ element: Element) -> Int {
            if let number = numbers[element] { return number }
            numbers[element] = numbers.count
            return numbers.count - 1
        }
        let pairs = matches(old.map(number)[...], new.map(number)[...], depth: 0) + [(old.count, new.count)]
        return zip([(-1, -1)] + pairs, pairs).map { (old: $0.0 + 1..<$1.0, new: $0.1 + 1..<$1.1) }.filter {
            !$0.old.isEmpty || !$0.new.isEmpty
        }
    }

    private mutating func matches(_ old: ArraySlice<Int>, _ new: ArraySlice<Int>, depth: Int) -> [(Int, Int)] {
        let head = zip(old, new).prefix { $0 == $1 }.count
        let tail = zip(old.dropFirst(head).reversed(), new.dropFirst(head).reversed()).prefix { $0 == $1 }.count
        let middle = middleMatches(
            old.dropFirst(head).dropLast(tail), new.dropFirst(head).dropLast(tail), depth: depth)
        return Array(zip(old.indices.prefix(head), new.indices.prefix(head))) + middle
            + zip(old.indices.suffix(tail), new.indices.suffix(tail))
    }

    private mutating func middleMatches(_ old: ArraySlice<Int>, _ new: ArraySlice<Int>, depth: Int) -> [(
        Int, Int
    )] {
        guard !old.isEmpty, !new.isEmpty else { return [] }
        let size = old.count + new.count
        let anchors = depth < 6 && size > 100 ? Self.anchors(old, new) : []
        guard anchors.isEmpty else {
            let bounds = [(old.startIndex - 1, new.startIndex - 1)] + anchors + [(old.endIndex, new.endIndex)]
            return zip(bounds, bounds.dropFirst()).flatMap { start, end in
                matches(old[start.0 + 1..<end.0], new[start.1 + 1..<end.1], depth: depth + 1) + [end]
            }.dropLast()
        }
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
        return Array(
            zip(old.indices.filter { !removed.contains($0) }, new.indices.filter { !inserted.contains($0) }))
    }

    /// The longest series of unique elements that are in the same order on both sides.
    private static func anchors(_ old: ArraySlice<Int>, _ new: ArraySlice<Int>) -> [(Int, Int)] {
        func unique(in side: ArraySlice<Int>) -> [Int: Int] {
            Dictionary(zip(side, side.indices)) { _, _ in -1 }.filter { $0.value >= 0 }
        }
        let inOld = unique(in: old)
        let inNew = unique(in: new)
        let pairs = old.compactMap { element in
            inOld[element].flatMap { index in inNew[element].map { (index, $0) } }
        }
        // For each length, the pair that ends the best series of that length; and for each pair, the one before it.
        var ends: [Int] = []
        var previous: [Int?] = []
        for (index, pair) in pairs.enumerated() {
            var low = 0
            var high = ends.count
            while low < high {
                let middle = (low + high) / 2
                if pairs[ends[middle]].1 < pair.1 { low = middle + 1 } else { high = middle }
            }
            previous.append(low > 0 ? ends[low - 1] : nil)
            if low == ends.count { ends.append(index) } else { ends[low] = index }
        }
        return ends.last.map { sequence(first: $0) { previous[$0] }.reversed().map { pairs[$0] } } ?? []
    }
}
