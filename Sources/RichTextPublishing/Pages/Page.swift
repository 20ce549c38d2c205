import RichTextModel
import RichTextRender
import RichTextSystem

/// What goes into one output: one or more documents, and the entry that they are about.
package struct Page: Sendable {
    /// A document of the input, or something that was added around those, such as a title.
    package enum Part: Sendable {
        case document(SourceDocument)
        case added([RichTextNode])
    }

    package var parts: [Part]
    /// The entry, if the page is about one. A page of its own then shows the entry's other fields too.
    package var entry: Resource?
    /// The field that is the page's body.
    package var bodyField: String?
    package var locale: String?
    package var environment: RenderEnvironment = RenderEnvironment()

    package init(parts: [Part]) {
        self.parts = parts
        locale = documents.first?.locale
    }

    /// The page of one document, as the body of its entry.
    package init(_ document: SourceDocument) {
        self.init(parts: [.document(document)])
        (entry, bodyField) = (document.entry, document.field)
    }

    package var documents: [SourceDocument] {
        parts.compactMap { if case .document(let document) = $0 { document } else { nil } }
    }

    /// The size of the documents as JSON, which tells how much work the page is.
    package var byteCount: Int { documents.reduce(0) { $0 + $1.value.byteCount } }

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
    package static func titled(
        _ documents: [SourceDocument], followsOthers: Bool, _ configuration: ProjectConfiguration
    ) -> [Page] {
        let siblings = Dictionary(grouping: documents, by: \.entryNumber).mapValues {
            (fields: Set($0.map(\.field)).count, locales: Set($0.map(\.locale)).count)
        }
        var titles: [String: String?] = [:]
        return documents.enumerated().map { index, document in
            let key = "\(document.entryNumber) \(document.locale ?? "")"
            if titles[key] == nil {
                titles[key] = .some(
                    document.entry.flatMap { configuration.title(of: $0) ?? ($0.id.isEmpty ? nil : $0.id) })
            }
            guard case let title?? = titles[key] else {
                return Page(
                    parts: (index > 0 || followsOthers ? [.added([.rule])] : []) + [.document(document)])
            }
            let (fields, locales) = siblings[document.entryNumber] ?? (1, 1)
            let details = [fields > 1 ? document.field : nil, locales > 1 ? document.locale : nil].compactMap(
                \.self)
            let heading = RichTextNode.heading(
                level: 1, [.text(details.isEmpty ? title : "\(title) (\(details.joined(separator: ", ")))")])
            return Page(parts: [.added([heading]), .document(document)])
        }
    }
}

extension Page.Part {
    /// A document is decoded a batch at a time while it is rendered, and ahead on another core if it may.
    package func documentPart(locale: String?, decodesAhead: Bool) -> DocumentPart {
        switch self {
        case .added(let blocks):
            return DocumentPart(RichTextDocument(blocks), locale: locale)
        case .document(let source):
            guard let stored = source.value.storedDocument, case let count = stored.sectionCount, count > 1
            else {
                return DocumentPart(source.document, locale: source.locale, owner: source.entry)
            }
            let document = RichTextDocument { receive in
                // One section is freed while the allocator still has it at hand. Taking turns needs longer steps.
                guard decodesAhead else {
                    _ = (0..<count).allSatisfy { receive(stored.blocks(inSections: $0..<$0 + 1)) }
                    return
                }
                let step = 64
                Parallel.inTurns(
                    (count + step - 1) / step, threads: 2,
                    prepare: { stored.blocks(inSections: $0 * step..<min(($0 + 1) * step, count)) },
                    use: receive)
            }
            return DocumentPart(document, locale: source.locale, owner: source.entry)
        }
    }
}

extension SourceDocument {
    /// The input, the entry, the field and the locale, as far as they are known: for messages.
    package var place: String {
        let input = [origin.name.isEmpty ? nil : origin.name, origin.line.map { "line \($0)" }].compactMap(
            \.self)
        let id = entry.flatMap { $0.id.isEmpty ? nil : $0.id }
        let field =
            id.map {
                [$0, self.field, record?.holdsAllLocales == true ? locale : nil].compactMap(\.self).joined(
                    separator: ".")
            } ?? path
        return (input + (field.isEmpty ? [] : [field])).joined(separator: ": ")
    }
}
