import RichTextImport
import RichTextModel

/// Decides whether a file's value for a field is written, by what the file and the space have shared before.
struct FieldDecider {
    let file: SourceFile
    /// The checksum of the file's value.
    let mine: String?
    /// The checksum of the space's value, which may be that of a locale that stands in.
    let theirs: String?
    /// Whether the space has a value in the file's own locale. Writing one where it has none overwrites nothing.
    let hasOwnValue: Bool
    /// The entry's version. It is nil where the export lacks the entry.
    let version: Int?
    let forces: Bool

    typealias Decision = (outcome: FieldMerge.Outcome, history: FieldMerge.History)

    /// For a lossless file, which says what each field held when it was written.
    func merge(_ history: FieldMerge.History, isTranslation: Bool) -> Decision {
        let decision = decide(by: history)
        let isNewTranslation = isTranslation && !hasOwnValue && decision.outcome == .conflict
        let isRefused = decision.outcome == .conflict || decision.outcome == .takeAgain
        return isNewTranslation || (isRefused && forces) ? taking : decision
    }

    /// For any other file. Only the record of earlier imports can tell its own changes from the space's.
    func moveIn(_ recorded: FieldMerge.History?) -> Decision {
        guard let version else {
            var history = recorded ?? FieldMerge.History(base: nil)
            if !history.sent.contains(mine) { history.sent.append(mine) }
            return (.take, history)
        }
        if forces, mine != theirs { return taking }
        guard var history = recorded else {
            let isUnseen = mine != theirs && hasOwnValue && file.version != version
            return isUnseen ? (.conflict, FieldMerge.History(base: nil)) : taking
        }
        // The entry exists now, so the import that was to create it has arrived.
        let wasCreatedWithOneValue =
            history.sentAtVersion == 0 && history.sent.count == 1 && history.base == nil
        if wasCreatedWithOneValue, hasOwnValue { history = FieldMerge.History(base: history.sent[0]) }
        return decide(by: history)
    }

    private func decide(by history: FieldMerge.History) -> Decision {
        FieldMerge.decide(mine: mine, theirs: theirs, version: version ?? 0, history: history)
    }

    /// As if the file had been written from what the space has now.
    private var taking: Decision { decide(by: FieldMerge.History(base: theirs)) }
}
