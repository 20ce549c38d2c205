import RichTextModel
import RichTextRender

/// Finds the published rich text that is on no page of a site.
struct UnshownText {
    /// A rich text field, with the entry or the section of a record that has it.
    private struct Text {
        let owner: Resource
        let field: String?
    }

    private let layout: SiteLayout
    private let shown: Set<ShownField>

    init(_ layout: SiteLayout, shown: Set<ShownField>) {
        self.layout = layout
        self.shown = shown
    }

    /// One for each content type. A run that writes only a part of the site has none.
    var notes: [Finding] {
        guard layout.selection.takesAll else { return [] }
        let missing = layout.delivered.documents.grouped(by: \.entryNumber).flatMap(missingTexts)
        guard !missing.isEmpty else { return [] }

        let textsByType = Dictionary(grouping: missing, by: \.owner.contentType)
        return missing.map(\.owner.contentType).uniqued().compactMap { type in
            textsByType[type].map(note)
        }
    }

    /// The texts are all of one content type.
    private func note(on texts: [Text]) -> Finding {
        let first = texts[0].owner
        let fields = texts.compactMap(\.field).uniqued()
        let ids = texts.map(\.owner.id).uniqued()
        let count = counted(ids.count, "entry", plural: "entries")
        let entries = "\(count) of the type \(first.contentType ?? "(unknown)") (\(ids.listed(atMost: 3)))"
        let message = "no page shows the rich text in \(fields.listed(atMost: 5)) of \(entries)"
        return Finding(.notShown, message, severity: .note)
    }

    /// The documents are those of one entry.
    private func missingTexts(among documents: [SourceDocument]) -> [Text] {
        guard let record = documents[0].record, !record.id.isEmpty else { return [] }
        // What is hidden on purpose is no loss.
        guard layout.context.roles.role(of: record) != .hidden else { return [] }
        let missing = documents.filter(layout.context.isShown).filter {
            !isShown(Text(owner: record, field: $0.field)) && $0.hasContent
        }
        guard !missing.isEmpty else { return [] }

        // Another CMS's record lists the rich text of its sections as its own, but a page shows it as theirs.
        let nested = documents[0].isConverted ? nestedTexts(in: record) : [:]
        return missing.compactMap { document in
            let isOwnField = document.field.flatMap { record[$0] } != nil
            guard !isOwnField, let copies = nested[document.value.checksum] else {
                return Text(owner: record, field: document.field)
            }
            return copies.contains(where: isShown) ? nil : copies[0]
        }
    }

    private func isShown(_ text: Text) -> Bool {
        shown.contains(ShownField(entry: text.owner.id, name: text.field))
            || shown.contains(ShownField(entry: text.owner.id, name: nil))
    }

    /// The rich text of the sections and records that came inside a record, by its checksum.
    private func nestedTexts(in record: Resource) -> [String: [Text]] {
        var texts: [String: [Text]] = [:]
        var waiting = record.allLinks.compactMap(\.resolved)
        while let owner = waiting.popLast() {
            waiting += owner.allLinks.compactMap(\.resolved)
            for (field, _, value) in owner.valuesByLocale where value.isDocument {
                texts[value.checksum, default: []].append(Text(owner: owner, field: field))
            }
        }
        return texts
    }
}

extension SourceDocument {
    fileprivate var hasContent: Bool {
        let document = document
        return !document.content.plainText.trimmed.isEmpty || !document.links.isEmpty
    }
}
