import RichTextModel

/// Folds the findings that say the same thing into one line each.
struct FoldedFindings {
    private struct Key: Hashable {
        let rule: Finding.Rule
        let words: String
        /// Lines mean something only within one file, so findings that have only a line are folded by file.
        let file: String?

        init(_ finding: Finding) {
            rule = finding.rule
            words = finding.kind ?? finding.message
            file = finding.place.entry == nil && finding.place.line != nil ? finding.place.file : nil
        }
    }

    private struct Group {
        /// How many of the other places a line names.
        private static let namedPlaces: Int = 5

        let first: Finding
        private(set) var count: Int = 1
        var printedCount: Int = 0
        /// The other entries or lines that have it.
        private var others: [String] = []

        init(_ first: Finding) { self.first = first }

        /// Every entry with a broken link is named, since someone has to open each of them.
        private var namesAllEntries: Bool { first.rule == .brokenLink || first.rule == .linkNotIncluded }

        mutating func add(at place: Finding.Place) {
            count += 1
            guard let name = place.shortName, name != others.last, name != first.place.shortName else { return }
            // One more than is named shows that the list was cut.
            let hasRoom = others.count <= Self.namedPlaces
            if hasRoom || (namesAllEntries && place.entry != nil) { others.append(name) }
        }

        var line: String {
            let line = (first.severity == .warning ? "warning: " : "") + first.description + first.rule.hint
            guard count > 1 else { return line }
            var names = others.uniqued()
            if names.count > Self.namedPlaces, !namesAllEntries {
                names = names.prefix(Self.namedPlaces) + ["…"]
            }
            let places = names.isEmpty ? "" : ", also in " + names.joined(separator: ", ")
            return "\(line) [\(count) times\(places)]"
        }
    }

    private var groups: [Group] = []
    private var indices: [Key: Int] = [:]
    private var printedGroups: Int = 0

    /// Returns whether the finding is the first of its kind.
    mutating func add(_ finding: Finding) -> Bool {
        let key = Key(finding)
        guard let index = indices[key] else {
            indices[key] = groups.count
            groups.append(Group(finding))
            return true
        }
        groups[index].add(at: finding.place)
        return false
    }

    /// The lines that haven't been printed. `withRepeats` adds those whose count has grown since they were.
    mutating func takeLines(withRepeats: Bool) -> [String] {
        let due = groups.indices.dropFirst(withRepeats ? 0 : printedGroups).filter {
            groups[$0].count > groups[$0].printedCount
        }
        printedGroups = groups.count
        for index in due { groups[index].printedCount = groups[index].count }
        return due.map { groups[$0].line }
    }
}

extension Finding.Place {
    fileprivate var shortName: String? { entry ?? line.map { "line \($0)" } ?? file }
}
