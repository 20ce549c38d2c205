import RichTextModel

// What a format gets of a source.

extension Pipeline {
    /// The source as the format may have it, and as the configuration has pages made from it.
    func admitted(_ source: RichTextSource) -> RichTextSource {
        guard !format.input.isForTeam else { return configuration.prepared(source.forTeam) }
        return admitted(source, through: gate)
    }

    /// The same for a folder. It is there to be served, so whatever its format, it has drafts only on request.
    func admittedToFolder(_ source: RichTextSource) -> RichTextSource {
        var gate = gate
        gate.admitsLoneFile = false
        if format.input.isForTeam { gate.acceptsEdits = true }
        return admitted(source, through: gate)
    }

    private func admitted(_ source: RichTextSource, through gate: Gate) -> RichTextSource {
        let delivered = configuration.prepared(source.passing(gate.widened(by: source.chosenGate)))
        guard configuration.hidesTypes, !format.input.isForTeam else { return delivered }
        // An entry of a hidden type is written only where it was asked for.
        let selection = (try? selection.resolvingSlug(in: delivered)) ?? selection
        let shown = delivered.documents.filter { document in
            guard let record = document.record, configuration[record]?.isHidden ?? false else { return true }
            return selection.names(record)
        }
        return delivered.replacing(documents: shown)
    }

    /// The error to give where the selection has matches only among what the gate has withheld from `source`.
    func errorOnWithheld(from source: RichTextSource) -> DocumentSelection.NoMatch? {
        func matches(in source: RichTextSource) -> [SourceDocument] {
            (try? documents(in: source, rules: pageRules).selected) ?? []
        }
        guard !source.notesOnWithheld.isEmpty, matches(in: source).isEmpty else { return nil }
        let withheld = matches(in: source.whole)
        guard !withheld.isEmpty else { return nil }
        let drafts = withheld.filter(\.isUnpublished).map { $0.entryID ?? $0.origin.name }.uniqued()
        guard !drafts.isEmpty else {
            return DocumentSelection.NoMatch(
                description: "the Delivery API would serve nothing of what is selected")
        }
        let subject = drafts.count == 1 ? "\(drafts[0]) is" : "\(drafts.listed(atMost: 5)) are"
        return DocumentSelection.NoMatch(
            description: "there is nothing to show, because \(subject) not published", isWithheld: true)
    }
}
