/// The three-way merge of one field, by the checksums of its values. Nil stands for an empty field.
package enum FieldMerge {
    /// What is known about a file's field from earlier imports.
    package struct History: Sendable, Equatable {
        /// The last value that the file and the space are known to have shared.
        package var base: String?
        /// The values that imports have taken from the file since.
        package var sent: [String?] = []
        /// The entry's version in the export that the last of those imports used.
        package var sentAtVersion: Int = 0

        package init(base: String?) { self.base = base }
    }

    package enum Outcome: Sendable {
        /// The space's value stays.
        case keep
        /// The file's value is written.
        case take
        /// The file's value may have arrived before, and been undone in the space.
        case takeAgain
        /// Both sides have changed the field.
        case conflict
    }

    /// `mine` is the value in the file, and `theirs` that in the space, whose entry is at `version`.
    package static func decide(mine: String?, theirs: String?, version: Int, history: History) -> (
        outcome: Outcome, history: History
    ) {
        if mine == theirs {
            // An export from before the last import can't show whether that has arrived.
            let isSettled = history.sent.isEmpty || version > history.sentAtVersion
            return (.keep, isSettled ? History(base: mine) : history)
        }
        let isOwnEdit = history.sent.contains(theirs)
        guard isOwnEdit || theirs == history.base else {
            let isUntouched = mine == history.base && history.sent.isEmpty
            return (isUntouched ? .keep : .conflict, history)
        }

        var next = history
        if isOwnEdit { next = History(base: theirs) }
        if !next.sent.contains(mine) { next.sent.append(mine) }
        next.sentAtVersion = version
        // An import and an undo in the space each add a version.
        var steps = 2
        // Where an earlier value of the file is back, that one had to arrive first.
        if isOwnEdit { steps = history.sent.contains(mine) ? 3 : .max }
        let mayHaveBeenUndone = !history.sent.isEmpty && version - history.sentAtVersion >= steps
        return (mayHaveBeenUndone ? .takeAgain : .take, next)
    }
}
