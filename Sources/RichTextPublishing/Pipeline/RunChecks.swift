import RichTextModel
import RichTextRender

/// What writing some pages gave, beside their bytes.
struct PageResult: Sendable {
    var findings: [Finding] = []
    /// The entries whose fields were shown, each with the name of its input where that is known.
    var shown: [(entry: Resource, file: String)] = []

    /// Whether the page was rendered, so that its own entries count as shown too.
    var isRendered: Bool = false

    mutating func append(_ other: PageResult) {
        isRendered = isRendered || other.isRendered
        findings += other.findings
        shown += other.shown
    }
}

/// The checks that need to see a whole run. Each entry is checked once, however many pages show it.
struct RunChecks {
    private struct Version: Hashable {
        let id: String
        let locale: String?
    }

    private let resources: ResourceSet
    private var seen: Set<Version> = []
    /// The entries that were shown with edits that aren't published.
    private(set) var editedEntries: [String] = []

    init(resources: ResourceSet) { self.resources = resources }

    /// Passes on a result's findings, and adds the broken references in the fields of its entries.
    mutating func pass(_ result: PageResult, to report: (Finding) -> Void) {
        result.findings.forEach(report)
        guard resources.knowsBrokenLinks else { return }
        for (entry, file) in result.shown
        where seen.insert(Version(id: entry.id, locale: entry.locale)).inserted {
            if entry.hasUnpublishedEdits { editedEntries.append(entry.id) }
            for (field, link) in resources.brokenLinks(in: entry) {
                let place = Finding.Place(
                    file: file.isEmpty ? nil : file, entry: entry.id, field: field, locale: entry.locale)
                report(
                    Finding(
                        .brokenLink, "\(link) is unresolved: \(resources.reasonForMissing(link))", at: place))
            }
        }
    }

    /// The page's own entries that `pass` has something to say about. Most have nothing, and need not be remembered.
    static func entriesToCheck(on page: Page) -> [(entry: Resource, file: String)] {
        let resources = page.resources
        guard resources.knowsBrokenLinks else { return [] }
        return page.documents.compactMap { document in
            guard let entry = document.entry,
                entry.hasUnpublishedEdits || !resources.brokenLinks(in: entry).isEmpty
            else { return nil }
            return (entry, document.origin.name)
        }
    }

    /// Counts the selected entries that get no page, because they have no rich text.
    static func noteOnSkippedEntries(in source: RichTextSource, selection: DocumentSelection) -> Finding? {
        guard selection.entry == nil, selection.field == nil else { return nil }
        let skipped = source.entries.filter {
            !$0.hasDocuments && !$0.isLinked && selection.admits(entry: nil, contentType: $0.record.contentType)
        }
        guard !skipped.isEmpty else { return nil }
        let entries = counted(Set(skipped.map(\.record.id)).count, "entry", plural: "entries")
        let types = Set(skipped.compactMap(\.record.contentType)).sorted()
        return Finding(
            .entriesSkipped,
            "skipped \(entries) without rich text" + (types.isEmpty ? "" : " (\(types.listed(atMost: 10)))"),
            severity: .note)
    }
}

extension ResourceSet {
    fileprivate func brokenLinks(in entry: Resource) -> [(field: String, link: ResourceLink)] {
        var broken: [(field: String, link: ResourceLink)] = []
        for (name, value) in entry.fields where value.text == nil && !value.isDocument {
            for link in value.links where link.resolved == nil && !has(link) && isBroken(link) {
                broken.append((name, link))
            }
        }
        return broken
    }
}
