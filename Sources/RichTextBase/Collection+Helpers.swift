extension Sequence where Element: Hashable {
    /// The elements without repeats, in their order.
    package func uniqued() -> [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }
}

extension RandomAccessCollection where Index == Int {
    /// A binary search for the first element that passes, where all that pass come after all that don't.
    ///
    /// It is `endIndex` where none passes.
    package func partitioningIndex(where passes: (Element) -> Bool) -> Int {
        var low = startIndex
        var high = endIndex
        while low < high {
            let middle = (low + high) / 2
            if passes(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
