import RichTextModel
import RichTextRender

/// Puts each of several documents under its entry's title, or after a rule where it has none.
struct DocumentTitles: Sendable {
    private var withSeveralFields: Set<Int> = []
    private var withSeveralLocales: Set<Int> = []

    init(for documents: [SourceDocument]) {
        var latest: [Int: Int] = [:]
        for (index, document) in documents.enumerated() {
            guard let earlier = latest.updateValue(index, forKey: document.entryNumber) else { continue }
            if documents[earlier].field != document.field { withSeveralFields.insert(document.entryNumber) }
            if documents[earlier].locale != document.locale { withSeveralLocales.insert(document.entryNumber) }
        }
    }

    func items(for document: SourceDocument, isFirst: Bool, in context: PageContext) -> [Page.Item] {
        let isComponent = document.subject == .entry && PlannedPage(document, in: context).form == .component
        guard !isComponent, var title = document.title ?? document.entryID else {
            return (isFirst ? [] : [.added([.rule])]) + [.document(document)]
        }
        if document.record == nil, case .heading(let first)? = document.document.content.first,
            first.content.plainText == title
        {
            return [.document(document)]
        }
        var details: [String] = []
        if let field = document.field, withSeveralFields.contains(document.entryNumber) {
            details.append(field)
        }
        if let locale = document.locale, withSeveralLocales.contains(document.entryNumber) {
            details.append(locale)
        }
        if !details.isEmpty { title += " (\(details.joined(separator: ", ")))" }
        return [.added([.heading(level: 1, [.text(title)])]), .document(document)]
    }
}
