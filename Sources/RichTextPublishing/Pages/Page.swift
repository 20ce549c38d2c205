import RichTextModel
import RichTextRender

/// What goes into one output: one or more documents, and the entry that they are about.
package struct Page: Sendable {
    /// A document of the input, or something that was added around those, such as a title.
    package enum Part: Sendable {
        indirect case document(SourceDocument)
        case added([RichTextNode])
    }

    package let parts: [Part]
    /// The entry, if the page is about one. A page of its own then shows the entry's other fields too.
    package var entry: Resource?
    /// The field that is the page's body.
    package var bodyField: String?
    package var title: String?
    package var locale: String?
    package var environment: RenderEnvironment = RenderEnvironment()

    /// The size of the documents as JSON, which tells how much work the page is.
    package private(set) var byteCount: Int = 0

    package init(parts: [Part]) {
        self.parts = parts
        for case .document(let document) in parts.reversed() {
            locale = document.locale
            byteCount += document.value.byteCount
        }
    }

    /// The page of one document, as the body of its entry.
    package init(_ document: SourceDocument) {
        self.init(parts: [.document(document)])
        (entry, bodyField, title) = (document.entry, document.field, document.title)
    }

    package var documents: [SourceDocument] {
        parts.compactMap { if case .document(let document) = $0 { document } else { nil } }
    }

    /// Of the documents of one entry, the one that the configuration names as the body, or else the longest.
    package static func body(among documents: [SourceDocument], _ configuration: ProjectConfiguration)
        -> SourceDocument?
    {
        guard documents.count > 1 else { return documents.first }
        let named = documents[0].entry.flatMap { configuration[$0]?.body }
        return documents.first { $0.field != nil && $0.field == named }
            ?? documents.map { ($0, $0.document.content.plainText.utf8.count) }.max { $0.1 < $1.1 }?.0
    }

    /// A page for each of several documents, under its entry's title, or after a rule where it has none.
    package static func titled(_ documents: [SourceDocument], followsOthers: Bool) -> [Page] {
        var latest: [Int: SourceDocument] = [:]
        var (withSeveralFields, withSeveralLocales) = (Set<Int>(), Set<Int>())
        for document in documents {
            guard let earlier = latest.updateValue(document, forKey: document.entryNumber) else { continue }
            if earlier.field != document.field { withSeveralFields.insert(document.entryNumber) }
            if earlier.locale != document.locale { withSeveralLocales.insert(document.entryNumber) }
        }
        return documents.enumerated().map { index, document in
            guard var title = document.title ?? document.entryID else {
                return Page(
                    parts: (index > 0 || followsOthers ? [.added([.rule])] : []) + [.document(document)])
            }
            var details: [String] = []
            if let field = document.field, withSeveralFields.contains(document.entryNumber) {
                details.append(field)
            }
            if let locale = document.locale, withSeveralLocales.contains(document.entryNumber) {
                details.append(locale)
            }
            if !details.isEmpty { title += " (\(details.joined(separator: ", ")))" }
            return Page(parts: [.added([.heading(level: 1, [.text(title)])]), .document(document)])
        }
    }
}

extension SourceDocument {
    /// The input, the entry, the field and the locale, as far as they are known: for messages.
    package var place: String {
        let names = [entryID, field, record?.holdsAllLocales == true ? locale : nil].compactMap(\.self)
        let parts = [
            origin.name, origin.line.map { "line \($0)" } ?? "",
            entryID == nil ? path : names.joined(separator: "."),
        ]
        return parts.filter { !$0.isEmpty }.joined(separator: ": ")
    }
}
