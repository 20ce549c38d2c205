import RichTextModel
import RichTextRender

/// Which entries become files, in which locales, and under which names.
struct FolderPlan: Sendable {
    struct PlacedPage: Sendable {
        let path: String
        /// Where a site serves it, from the site's root.
        let address: String?
        let body: SourceDocument
    }

    /// The pages that are selected.
    private(set) var pages: [PlacedPage] = []
    /// Those pages, and the ones that an earlier run wrote for entries that aren't selected now.
    private(set) var reachablePages: [PlacedPage] = []
    /// The rich text fields that are not the body of their entry's page.
    private(set) var otherFields: [String] = []
    /// The path of each reachable entry in each of its locales.
    private var paths: [String: [(locale: String?, path: String)]] = [:]
    /// The path of the page for each file that was converted, by the file's name.
    private(set) var pathsByInput: [String: String] = [:]
    private(set) var findings: [Finding] = []
    /// The names of the files at the top of the directory that no run has written.
    let foreignNames: Set<String>
    private let locales: Locales

    init(_ layout: any FolderLayout, earlier: EarlierFiles, prunes: Bool) throws {
        foreignNames = earlier.foreignNames
        let source = layout.source
        locales = source.resources.locales
        var selection = layout.selection
        selection.includesAllLocales = true
        var selected: [[SourceDocument]] = []
        do {
            if !source.documents.isEmpty {
                selected = try selection.documents(in: source).grouped(by: \.entryNumber)
            }
        } catch {
            // A run for one entry that has been unpublished is there to remove its page.
            guard earlier.hasRetractedPage(within: selection) else { throw error }
        }

        // Every entry gets its names, selected or not, so that no selection changes a name.
        let selectedByNumber = Dictionary(uniqueKeysWithValues: selected.map { ($0[0].entryNumber, $0) })
        let entries = source.documents.grouped(by: \.entryNumber).map { documents in
            Candidate(
                documents, selected: selectedByNumber[documents[0].entryNumber], by: selection,
                source.resources, layout.context)
        }
        otherFields = Set(entries.flatMap(\.otherFields)).sorted()

        var taken = UniquePaths()
        if !prunes || source.extent == .partial {
            // An entry that the input lacks may well still exist, so its page must not be replaced.
            for path in earlier.absentPages where earlier.record.files[path]?.entry != nil {
                taken.reserve(path)
            }
        }
        let ranked = entries.sorted { $0.rank < $1.rank }
        let ownClaims = ranked.flatMap { entry in entry.bodies.map { (entry, $0) } }
        let fallbackClaims = ranked.flatMap { entry in entry.fallbackBodies.map { (entry, $0) } }
        var pagesByNumber: [Int: [PlacedPage]] = [:]
        for (entry, body) in ownClaims + fallbackClaims {
            let place = layout.place(body, among: &taken)
            let page = PlacedPage(path: place.path, address: place.address, body: body)
            if let finding = place.finding { findings.append(finding) }
            if body.isFile, !body.origin.name.isEmpty {
                pathsByInput[body.origin.name] = page.path
            }

            let isSelected = entry.selectedLocales.contains(body.locale)
            let wasWritten = body.entryID != nil && earlier.record.files[page.path]?.entry == body.entryID
            if isSelected { pagesByNumber[body.entryNumber, default: []].append(page) }
            guard isSelected || wasWritten else { continue }
            reachablePages.append(page)
            if let id = body.entryID { paths[id, default: []].append((body.locale, page.path)) }
        }
        pages = selected.flatMap { pagesByNumber[$0[0].entryNumber] ?? [] }
    }

    /// The pages, a few at a time. To render several and then write them keeps the code of each step in the cache.
    var batches: [ArraySlice<PlacedPage>] {
        var batches: [ArraySlice<PlacedPage>] = []
        var start = 0
        var byteCount = 0
        for (index, page) in pages.enumerated() {
            byteCount += page.body.value.byteCount
            let isFull = byteCount >= 256 << 10 || index - start == 15
            guard isFull || index == pages.count - 1 else { continue }
            batches.append(pages[start...index])
            start = index + 1
            byteCount = 0
        }
        return batches
    }

    /// The file of an entry in a locale, or else in the nearest locale that it has one in.
    func path(of entry: Resource, locale: String?) -> String? {
        guard entry.kind == .entry, let all = paths[entry.id] else { return nil }
        guard all.count > 1 else { return all.first?.path }
        let nearest = locales.chain(from: locale).lazy.compactMap { code in all.first { $0.locale == code } }
            .first
        return (nearest ?? all.first)?.path
    }
}

/// Of two entries that want one name, the lesser gets it: one with rich text, then the published one, then the older.
private struct Rank: Comparable {
    private let isBlank: Bool
    private let isDraft: Bool
    private let isLinked: Bool
    private let createdAt: String
    private let name: String

    init(_ document: SourceDocument) {
        isBlank = document.subject == .blank
        isDraft = document.isDraft
        isLinked = document.isLinked
        createdAt = document.record?.system["createdAt"]?.string ?? ""
        name = document.entryID ?? document.origin.name
    }

    static func < (left: Rank, right: Rank) -> Bool {
        if left.isBlank != right.isBlank { return right.isBlank }
        if left.isDraft != right.isDraft { return right.isDraft }
        if left.isLinked != right.isLinked { return right.isLinked }
        return (left.createdAt, left.name) < (right.createdAt, right.name)
    }
}

/// An entry, or a document without one, with the pages that it has.
private final class Candidate {
    /// The body in each locale that the entry has a value in.
    let bodies: [SourceDocument]
    /// The body in the selected locale, where the entry has nothing of its own in it.
    let fallbackBodies: [SourceDocument]
    let selectedLocales: [String?]
    let otherFields: [String]
    let rank: Rank

    /// `selected` has those of the entry's documents that `selection` takes.
    init(
        _ documents: [SourceDocument], selected: [SourceDocument]?, by selection: DocumentSelection,
        _ resources: ResourceSet,
        _ context: PageContext
    ) {
        let candidates = selection.field == nil ? documents : selected ?? documents
        let key = context.bodyKey(among: candidates)
        let bodyField = candidates.first { $0.fieldKey == key }?.field
        func body(among translation: [SourceDocument]) -> SourceDocument? {
            translation.first { $0.fieldKey == key } ?? translation.first?.emptied(as: bodyField)
        }
        let bodies = Self.translations(of: documents, resources).compactMap(body)
        self.bodies = bodies

        if selection.locale != nil, let chosen = selected.flatMap(body) {
            fallbackBodies = bodies.contains { $0.locale == chosen.locale } ? [] : [chosen]
            selectedLocales = [chosen.locale]
        } else {
            fallbackBodies = []
            selectedLocales = selected == nil ? [] : bodies.map(\.locale)
        }
        let showsAllFields = bodies.contains { $0.subject == .entry }
        otherFields = showsAllFields ? [] : (selected ?? []).compactMap(\.field).filter { $0 != bodyField }

        rank = Rank(documents[0])
    }

    /// The documents of one entry, for each locale that any of its fields has a value in.
    private static func translations(of documents: [SourceDocument], _ resources: ResourceSet)
        -> [[SourceDocument]]
    {
        var locales = documents.compactMap(\.locale)
        if let record = documents[0].record, record.holdsAllLocales {
            locales += record.fields.flatMap { $0.value.object?.map(\.key) ?? [] }
        }
        locales = locales.uniqued()
        guard locales.count > 1 else { return [documents] }
        return locales.map { DocumentSelection.choose(from: documents, locale: $0, resources) }
    }
}
