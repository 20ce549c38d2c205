import RichTextModel

/// Folds the findings that say the same thing into one line each.
struct FoldedFindings {
    private struct Group {
        let first: Finding
        var count: Int = 1
        var printedCount: Int = 0
        /// The other entries or lines that have it.
        var others: [String] = []
    }

    private var groups: [Group] = []
    private var indices: [[String]: Int] = [:]
    private var printedGroups: Int = 0

    /// Returns whether the finding is the first of its kind.
    mutating func add(_ finding: Finding) -> Bool {
        // Lines mean something only within one file.
        let scope = finding.place.entry == nil && finding.place.line != nil ? finding.place.file : nil
        let key = [finding.rule.id, finding.kind ?? finding.message, scope ?? ""]
        guard let index = indices[key] else {
            indices[key] = groups.count
            groups.append(Group(first: finding))
            return true
        }
        groups[index].count += 1
        // Every entry with a broken link is named, since someone has to open each of them.
        let namesAll = finding.rule == .brokenLink || finding.rule == .linkNotIncluded
        if let name = Self.name(of: finding.place), name != groups[index].others.last,
            name != Self.name(of: groups[index].first.place),
            namesAll && finding.place.entry != nil || groups[index].others.count < 6
        {
            groups[index].others.append(name)
        }
        return false
    }

    private static func name(of place: Finding.Place) -> String? {
        place.entry ?? place.line.map { "line \($0)" } ?? place.file
    }

    /// The lines that haven't been printed. `withRepeats` adds those whose count has grown since they were.
    mutating func takeLines(withRepeats: Bool) -> [String] {
        let due = groups.indices.dropFirst(withRepeats ? 0 : printedGroups).filter {
            groups[$0].count > groups[$0].printedCount
        }
        printedGroups = groups.count
        return due.map { index in
            groups[index].printedCount = groups[index].count
            let finding = groups[index].first
            let count = groups[index].count
            let others = groups[index].others.uniqued()
            let isCut = others.count == 6 && finding.rule != .brokenLink && finding.rule != .linkNotIncluded
            let names = isCut ? others.prefix(5) + ["…"] : others[...]
            let repeats =
                count == 1
                ? ""
                : " [\(count) times" + (names.isEmpty ? "" : ", also in " + names.joined(separator: ", ")) + "]"
            return (finding.severity == .warning ? "warning: " : "") + finding.description + finding.rule.hint
                + repeats
        }
    }
}
