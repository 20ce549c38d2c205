// Parts of messages.

/// A number with its noun, such as "1 file" or "2 files".
package func counted(_ count: Int, _ noun: String, plural: String? = nil) -> String {
    "\(count) \(count == 1 ? noun : plural ?? noun + "s")"
}

extension [String] {
    /// The first names with commas between them, and how many more there are.
    package func listed(atMost limit: Int = 20) -> String {
        prefix(limit).joined(separator: ", ") + (count > limit ? " and \(count - limit) more" : "")
    }

    /// The name that `typed` is most likely a misspelling or the start of, if any is close.
    package func nearest(to typed: String, within edits: Int = 2) -> String? {
        func rank(_ name: String) -> (edits: Int, lengthApart: Int) {
            (
                typed.count > 2 && name.hasPrefix(typed) ? 1 : editDistance(typed, name),
                abs(name.count - typed.count)
            )
        }
        return filter { rank($0).edits <= Swift.min(edits, typed.count / 2) }.min { rank($0) < rank($1) }
    }
}

/// The letters that must be added, removed, changed or swapped with the next to turn one word into the other.
private func editDistance(_ one: String, _ other: String) -> Int {
    let one = Array(one)
    let other = Array(other)
    var earlierRow: [Int] = []
    var row = Array(0...other.count)
    for i in one.indices {
        var next = [i + 1]
        for j in other.indices {
            var edits = min(next[j] + 1, row[j + 1] + 1, row[j] + (one[i] == other[j] ? 0 : 1))
            let isSwapped = i > 0 && j > 0 && one[i] == other[j - 1] && one[i - 1] == other[j]
            if isSwapped { edits = min(edits, earlierRow[j - 1] + 1) }
            next.append(edits)
        }
        earlierRow = exchange(&row, with: next)
    }
    return row[other.count]
}
