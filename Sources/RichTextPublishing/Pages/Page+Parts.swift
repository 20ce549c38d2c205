import RichTextModel
import RichTextRender

extension Page {
    /// A document of the input, or something that was added around those, such as a title.
    enum Part: Sendable {
        indirect case document(SourceDocument)
        case added([RichTextNode])
    }
}

extension Page.Part {
    /// Each of several documents under its entry's title, or after a rule where it has none.
    static func titled(_ documents: [SourceDocument], followsOthers: Bool) -> [[Self]] {
        var latest: [Int: SourceDocument] = [:]
        var (withSeveralFields, withSeveralLocales) = (Set<Int>(), Set<Int>())
        for document in documents {
            guard let earlier = latest.updateValue(document, forKey: document.entryNumber) else { continue }
            if earlier.field != document.field { withSeveralFields.insert(document.entryNumber) }
            if earlier.locale != document.locale { withSeveralLocales.insert(document.entryNumber) }
        }
        return documents.enumerated().map { index, document in
            guard var title = document.title ?? document.entryID else {
                return (index > 0 || followsOthers ? [.added([.rule])] : []) + [.document(document)]
            }
            var details: [String] = []
            if let field = document.field, withSeveralFields.contains(document.entryNumber) {
                details.append(field)
            }
            if let locale = document.locale, withSeveralLocales.contains(document.entryNumber) {
                details.append(locale)
            }
            if document.entry == nil, case .heading(let first)? = document.document.content.first,
                first.content.plainText == title
            {
                return [.document(document)]
            }
            if !details.isEmpty { title += " (\(details.joined(separator: ", ")))" }
            return [.added([.heading(level: 1, [.text(title)])]), .document(document)]
        }
    }
}
