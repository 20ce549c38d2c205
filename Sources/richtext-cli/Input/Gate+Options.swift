import RichTextModel

extension Arguments {
    var gate: Gate { Gate(includesDrafts: has(.drafts), acceptsEdits: has(.edits)) }
}

extension Option {
    static let edits: Option = Option(
        .input, "edits", "Let readers have the edits of published entries that aren't published yet")
    static let drafts: Option = Option(
        .input, "drafts", "Let readers have those edits, and drafts, draft locales and archived items too")
}
