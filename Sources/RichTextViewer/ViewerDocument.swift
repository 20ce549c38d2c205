import RichTextModel
import RichTextRender

/// A document that the viewer can show.
package struct ViewerDocument {
    /// What tells the document from the others after a reload.
    package let key: String
    package let title: String
    package let detail: String
    /// Whether it is offered in the list, and not only reached through links.
    package let isListed: Bool
    /// Records the page, which happens only once it is opened.
    package let record: () -> Rendering<TerminalPage>

    /// Its words, for a search through all documents, where recording it would load its pictures.
    package var text: (() -> String)?

    /// The start of the address that leads to the document whose key follows.
    package static let scheme: String = "richtext-document"

    package init(
        key: String, title: String, detail: String, isListed: Bool,
        record: @escaping () -> Rendering<TerminalPage>
    ) {
        self.key = key
        self.title = title
        self.detail = detail
        self.isListed = isListed
        self.record = record
    }
}
