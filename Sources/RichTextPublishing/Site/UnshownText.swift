import RichTextModel
import RichTextRender

/// Finds the published rich text that is on no page of a site, and says which setting would show it.
struct UnshownText {
    private let layout: SiteLayout
    private let shown: Set<ShownField>

    init(_ layout: SiteLayout, shown: Set<ShownField>) {
        self.layout = layout
        self.shown = shown
    }

    /// One for each content type. A run that writes only a part of the site has none.
    var notes: [Finding] {
        let selection = layout.selection
        guard selection.entry ?? selection.contentType ?? selection.field ?? selection.locale == nil else {
            return []
        }
        let missing = layout.delivered.documents.filter(isMissing)
        guard !missing.isEmpty else { return [] }

        let holders = holders()
        let shownEntries = Set(shown.map(\.entry))
        return missing.grouped { $0.record?.contentType ?? "" }.map { documents in
            let type = documents[0].record?.contentType ?? "(unknown)"
            let fields = documents.compactMap(\.field).uniqued().listed(atMost: 5)
            let ids = documents.compactMap(\.entryID).uniqued()
            let advice: String
            if documents[0].record.flatMap({ layout.rules[$0]?.isHidden }) ?? false {
                advice = "remove contentTypes.\(type).hide"
            } else if ids.contains(where: shownEntries.contains) {
                advice = "add it to contentTypes.\(type).parts"
            } else if let holder = ids.lazy.compactMap({ holders[$0] }).first {
                advice = "add \(holder.field) to contentTypes.\(holder.type).parts, or \(type) to site.pages"
            } else {
                advice = "refer to it from a page, or list \(type) in site.pages with the other types of pages"
            }
            let entries =
                "\(counted(ids.count, "entry", plural: "entries")) of the type \(type) (\(ids.listed(atMost: 3)))"
            return Finding(
                .notShown, "no page shows the rich text in \(fields) of \(entries); to show it, \(advice)",
                severity: .note)
        }
    }

    private func isMissing(_ document: SourceDocument) -> Bool {
        guard let id = document.entryID, !shown.contains(ShownField(entry: id, name: document.field)),
            !shown.contains(ShownField(entry: id, name: nil))
        else { return false }
        let content = document.document
        return !content.content.plainText.trimmed.isEmpty || !content.links.isEmpty
    }

    /// For each entry, a field that refers to it.
    private func holders() -> [String: (type: String, field: String)] {
        var holders: [String: (type: String, field: String)] = [:]
        for entry in layout.delivered.entries where !entry.isWithheld {
            for (field, _, value) in entry.record.valuesByLocale where !field.hasPrefix("nt_") {
                for link in value.links where holders[link.id] == nil {
                    holders[link.id] = (entry.record.contentType ?? "", field)
                }
            }
        }
        return holders
    }
}
