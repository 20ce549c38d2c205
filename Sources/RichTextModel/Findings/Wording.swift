// Parts of messages.

/// A number with its noun, such as "1 file" or "2 files".
package func counted(_ count: Int, _ noun: String, plural: String? = nil) -> String {
    "\(count) \(count == 1 ? noun : plural ?? noun + "s")"
}

extension Sequence where Element: Hashable {
    /// The elements without repeats, in their order.
    package func uniqued() -> [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }
}

extension [String] {
    /// The first names with commas between them, and how many more there are.
    package func listed(atMost limit: Int = 20) -> String {
        prefix(limit).joined(separator: ", ") + (count > limit ? " and \(count - limit) more" : "")
    }

    /// The name that `typed` is most likely a misspelling or the start of, if any is close.
    package func nearest(to typed: String) -> String? {
        func rank(_ name: String) -> (edits: Int, lengthApart: Int) {
            (
                typed.count > 2 && name.hasPrefix(typed) ? 1 : editDistance(typed, name),
                abs(name.count - typed.count)
            )
        }
        return filter { rank($0).edits <= Swift.min(2, typed.count / 2) }.min { rank($0) < rank($1) }
    }
}

/// The letters that must be added, removed or changed to turn one word into the other.
private func editDistance(_ one: String, _ other: String) -> Int {
    var row = Array(0...other.count)
    for letter in one {
        row = zip(other, row.indices).reduce(into: [row[0] + 1]) { next, pair in
            next.append(min(next[pair.1] + 1, row[pair.1 + 1] + 1, row[pair.1] + (letter == pair.0 ? 0 : 1)))
        }
    }
    return row[other.count]
}
