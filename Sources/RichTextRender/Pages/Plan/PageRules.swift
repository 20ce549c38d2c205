import RichTextModel

/// What a project says about its pages, and what a run wants to know of them. One value serves a whole run.
package struct PageRules: Sendable {
    package var roles: RoleSettings = .none
    /// Reads Markdown fields. Without one, they are plain text.
    package var markdownReader: (any SourceFormat)?
    package var limits: Limits = Limits()
    /// Whether the caller reports the broken references in fields, so that a render needn't.
    package var callerChecksFields: Bool = false
    /// Whether a render lists the rich text fields that it shows.
    package var tracksShownFields: Bool = false

    package init() {}

    package func read(markdown text: String) -> (document: RichTextDocument, findings: [Finding]) {
        let read = markdownReader?.read(field: text, limits: limits)
        return (read?.document ?? RichTextDocument([.paragraph([.text(text)])]), read?.findings ?? [])
    }
}
