/// Decides what readers get of a source: only what Contentful's Delivery API would serve. Every way out passes it.
package struct Gate: Sendable, Hashable {
    /// Whether drafts, draft locales and archived items pass too, as they do in the Preview API.
    package var includesDrafts: Bool
    /// Whether an entry may be shown with edits that aren't published.
    package var acceptsEdits: Bool
    /// Whether a draft passes where it is the only input, and a file that was given by name.
    package var admitsLoneFile: Bool = true

    /// Whoever accepts drafts accepts edits too.
    package init(includesDrafts: Bool = false, acceptsEdits: Bool = false) {
        self.includesDrafts = includesDrafts
        self.acceptsEdits = acceptsEdits || includesDrafts
    }

    /// The same gate, which also lets through what `other` does.
    package func widened(by other: Gate?) -> Gate {
        var gate = self
        gate.includesDrafts = includesDrafts || other?.includesDrafts == true
        gate.acceptsEdits = acceptsEdits || other?.acceptsEdits == true
        return gate
    }
}

extension RichTextSource {
    /// How a source came through a gate.
    final class Passage: Sendable {
        let whole: RichTextSource
        let gate: Gate
        /// False for a source as a reader hands it out, where nobody has chosen the gate.
        let isChosen: Bool
        let notes: [Finding]

        init(whole: RichTextSource, gate: Gate, isChosen: Bool, notes: [Finding]) {
            self.whole = whole
            self.gate = gate
            self.isChosen = isChosen
            self.notes = notes
        }
    }

    /// All that was read, with drafts, archived items and omitted fields: for tools that only your team sees.
    public var whole: RichTextSource { passage?.whole ?? self }

    /// What readers may get of the input. A source starts out as `delivered()`.
    ///
    /// It lacks omitted fields, locales that aren't delivered, and private tags.
    ///
    /// - Parameters:
    ///   - includingDrafts: Whether to keep drafts, draft locales and archived items. This accepts edits too.
    ///   - acceptingEdits: Whether an entry may be shown with edits that aren't published. Without this, a render
    ///     that would show one fails with `UnpublishedEdits`.
    public func delivered(includingDrafts: Bool = false, acceptingEdits: Bool = false) -> RichTextSource {
        passing(Gate(includesDrafts: includingDrafts, acceptsEdits: acceptingEdits))
    }

    /// The gate that the caller has put the source through, if any.
    package var chosenGate: Gate? { passage.flatMap { $0.isChosen ? $0.gate : nil } }

    /// The source for an output that only the team sees: all of it, unless the caller has chosen a gate.
    package var forTeam: RichTextSource {
        chosenGate.map { passing(Gate(acceptsEdits: true).widened(by: $0)) } ?? whole
    }

    /// Notes that count what the gate has withheld.
    package var notesOnWithheld: [Finding] { passage?.notes ?? [] }

    package func passing(_ gate: Gate, isChosen: Bool = true) -> RichTextSource {
        if passage?.gate == gate, passage?.isChosen == isChosen { return self }
        let whole = whole
        var source = self
        var notes = notesOnWithheld
        if passage?.gate != gate {
            var delivery = Delivery(of: whole, through: gate)
            source = delivery.source()
            notes = delivery.notes
        }
        source.passage = Passage(whole: whole, gate: gate, isChosen: isChosen, notes: notes)
        return source
    }
}
