import RichTextModel
import RichTextRender

/// What writing some pages gave, beside their bytes.
struct PageResult: Sendable {
    var findings: [Finding] = []
    /// The entries whose fields were shown, each with the name of its input where that is known.
    var shown: [(entry: Resource, file: String)] = []

    /// Whether the page was rendered, so that its own entries count as shown too.
    var isRendered: Bool = false

    /// The rich text that is on the pages, where the run keeps track of that.
    var shownFields: [ShownField] = []

    /// The files that are written beside the page's own, in a folder.
    var companions: [(path: String, bytes: ByteBuffer)] = []
    /// What stopped a render that couldn't throw.
    var failure: (any Error)?

    mutating func noteShown(_ document: SourceDocument) {
        if let id = document.entryID { shownFields.append(ShownField(entry: id, name: document.field)) }
    }

    mutating func append(_ other: PageResult) {
        companions += other.companions
        failure = failure ?? other.failure
        shownFields += other.shownFields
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

    private(set) var shownFields: Set<ShownField> = []
    /// The ids of the entries that were shown inside a page.
    private var shownEntries: Set<String> = []

    init(resources: ResourceSet) { self.resources = resources }

    /// Passes on a result's findings, and adds the broken references in the fields of its entries.
    mutating func pass(_ result: PageResult, to report: (Finding) -> Void) {
        result.findings.forEach(report)
        shownFields.formUnion(result.shownFields)
        shownEntries.formUnion(result.shown.lazy.filter { $0.entry.slug == nil }.map(\.entry.id))
        guard resources.knowsBrokenLinks else { return }
        for (entry, file) in result.shown
        where seen.insert(Version(id: entry.id, locale: entry.locale)).inserted {
            for (field, link) in resources.brokenLinks(in: entry) {
                let place = Finding.Place(
                    file: file.isEmpty ? nil : file, entry: entry.id, field: field, locale: entry.locale)
                var finding = Finding(
                    .brokenLink, "\(link) is unresolved: \(resources.reasonForMissing(link))", at: place)
                finding.target = link
                report(finding)
            }
        }
    }

    /// The page's own entries that `pass` has something to say about. Most have nothing, and need not be remembered.
    static func entriesToCheck(on page: Page) -> [(entry: Resource, file: String)] {
        let shared = page.shared
        guard shared.resources.knowsBrokenLinks else { return [] }
        return page.documents.compactMap { document in
            guard let entry = document.entry, !shared.resources.brokenLinks(in: entry).isEmpty else {
                return nil
            }
            return (entry, document.origin.name)
        }
    }

    /// Names the drafts among the documents, for a format that has no place to mark them.
    static func noteOnDrafts(among documents: [SourceDocument]) -> Finding? {
        let names = documents.filter(\.isUnpublished).map { $0.entryID ?? $0.origin.name }.uniqued()
        guard !names.isEmpty else { return nil }
        let message = "the output holds \(counted(names.count, "draft")): \(names.listed(atMost: 10))"
        return Finding(.notWithheld, message, severity: .note)
    }

    /// Says so where entries are left out because their rich text is in other locales than the default.
    static func noteOnOtherLocales(
        in source: RichTextSource, selection: DocumentSelection, written: [SourceDocument]
    ) -> Finding? {
        guard selection.locale == nil, !selection.includesAllLocales, source.resources.locales.all.count > 1
        else { return nil }
        func entries(for selection: DocumentSelection) -> Set<String> {
            Set(((try? selection.documents(in: source)) ?? []).lazy.compactMap(\.entryID))
        }
        var everyLocale = selection
        everyLocale.includesAllLocales = true
        var missing = entries(for: everyLocale).subtracting(written.lazy.compactMap(\.entryID))
        // Components are in the right locale, and are written as parts of their pages.
        if !missing.isEmpty { missing.subtract(entries(for: selection)) }
        guard !missing.isEmpty else { return nil }
        let count = counted(missing.count, "entry", plural: "entries")
        return Finding(.otherLocales, "left out \(count) with rich text only in other locales", severity: .note)
    }

    /// Counts the selected entries that have no rich text, and that no page shows as a component.
    func noteOnSkippedEntries(in source: RichTextSource, selection: DocumentSelection) -> Finding? {
        guard selection.entry == nil, selection.field == nil else { return nil }
        let skipped = source.entries.filter { entry in
            let isAccountedFor =
                entry.hasDocuments || entry.isLinked || entry.isWithheld || entry.record.id.isEmpty
            return !isAccountedFor && !shownEntries.contains(entry.record.id)
                && selection.admits(entry: nil, contentType: entry.record.contentType)
        }
        guard !skipped.isEmpty else { return nil }
        let entries = counted(Set(skipped.map(\.record.id)).count, "entry", plural: "entries")
        let types = Set(skipped.compactMap(\.record.contentType)).sorted()
        var message = "skipped \(entries) without rich text"
        if !types.isEmpty {
            message += ", of the \(types.count == 1 ? "type" : "types") \(types.listed(atMost: 10))"
        }
        return Finding(.entriesSkipped, message, severity: .note)
    }
}

extension ResourceSet {
    fileprivate func brokenLinks(in entry: Resource) -> [(field: String, link: ResourceLink)] {
        var broken: [(field: String, link: ResourceLink)] = []
        for (name, value) in entry.fields where value.text == nil && !value.isDocument && !name.hasPrefix("nt_")
        {
            for link in value.links where link.resolved == nil && !has(link) && isBroken(link) {
                broken.append((name, link))
            }
        }
        return broken
    }
}
