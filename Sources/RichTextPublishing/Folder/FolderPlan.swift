import RichTextModel
import RichTextRender
import RichTextSystem

/// Which entries become files, in which locales, and under which names.
struct FolderPlan: Sendable {
    /// The body of each page that is selected, with its path in the folder.
    private(set) var pages: [(path: String, body: SourceDocument)] = []
    /// Those pages, and the ones that an earlier run wrote for entries that aren't selected now.
    private(set) var reachablePages: [(path: String, body: SourceDocument)] = []
    /// The rich text fields that are not the body of their entry's page.
    private(set) var otherFields: [String] = []
    /// The path of each entry in each of its locales, for the pages that this run or an earlier one writes.
    private var paths: [String: [(locale: String?, path: String)]] = [:]
    /// The path of the page for each file that was converted, by the file's own path.
    private(set) var pathsByInput: [String: String] = [:]
    private(set) var findings: [Finding] = []
    private let locales: Locales

    /// `source` holds only what may be published. `earlier` is the record of the directory that is written to.
    init(_ source: RichTextSource, _ pipeline: Pipeline, _ options: Folder.Options, earlier: FolderRecord)
        throws
    {
        locales = source.resources.locales
        var selection = pipeline.selection
        selection.includesAllLocales = true
        let selected =
            source.documents.isEmpty ? [] : try selection.documents(in: source).grouped(by: \.entryNumber)

        // Every entry gets its names, selected or not, so that no selection changes a name.
        let wanted = Dictionary(uniqueKeysWithValues: selected.map { ($0[0].entryNumber, $0) })
        let entries = source.documents.grouped(by: \.entryNumber).map { documents in
            Candidate(documents, selected: wanted[documents[0].entryNumber], of: source, pipeline)
        }
        otherFields = Set(entries.flatMap(\.otherFields)).sorted()

        let suffixes = pipeline.format.suffixes
        let suffix = suffixes.first { $0 == options.name.map(Path.suffix) } ?? suffixes.first ?? "txt"
        var names = try PageNames(
            options.name, suffix: suffix, for: entries.flatMap(\.bodies), defaultLocale: locales.defaultLocale)
        names.generator = options.site?.generator
        if !source.resources.isWholeSpace, !options.prunes {
            // An entry that a partial input lacks may well still exist, so its page must not be replaced.
            let present = Set(source.entries.map(\.record.id))
            for (path, file) in earlier.files where file.entry.map({ !present.contains($0) }) == true {
                names.reserve(path)
            }
        }

        let ranked = entries.sorted { $0.rank < $1.rank }
        let claims =
            ranked.flatMap { entry in entry.bodies.map { (entry, $0) } }
            + ranked.flatMap { entry in entry.fallbackBodies.map { (entry, $0) } }
        var claimed: [Int: [(path: String, body: SourceDocument)]] = [:]
        for (entry, body) in claims {
            let path = names.claimPath(for: body)
            let isSelected = entry.selectedLocales.contains(body.locale)
            if body.isConverted, body.record == nil, !body.origin.name.isEmpty {
                pathsByInput[Path.standardized(body.origin.name)] = path
                if options.site == nil, !path.hasPrefix(names.stem(for: body) + ".") {
                    findings.append(
                        Finding(
                            .sameName, "another input has the same name, so this one is written as \(path)",
                            at: body.place))
                }
            }
            if options.site != nil,
                isSelected || (body.entryID != nil && earlier.files[path]?.entry == body.entryID)
            {
                reachablePages.append((path, body))
            }
            if isSelected { claimed[body.entryNumber, default: []].append((path, body)) }
            if let id = body.entryID, isSelected || earlier.files[path]?.entry == id {
                paths[id, default: []].append((body.locale, path))
            }
        }
        pages = selected.flatMap { claimed[$0[0].entryNumber] ?? [] }
    }

    /// The file of an entry in a locale, or else in the nearest locale that it has one in.
    func path(of entry: Resource, locale: String?) -> String? {
        guard entry.kind == .entry, let all = paths[entry.id] else { return nil }
        let nearest = locales.chain(from: locale).lazy.compactMap { code in all.first { $0.locale == code } }
            .first
        return (nearest ?? all.first)?.path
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
    /// Of two entries that want one name, the published one gets it, and then the older one.
    let rank: (Int, String, String)

    init(
        _ documents: [SourceDocument], selected: [SourceDocument]?, of source: RichTextSource,
        _ pipeline: Pipeline
    ) {
        let first = documents[0]
        let configuration = pipeline.configuration
        let candidates = pipeline.selection.field == nil ? documents : selected ?? documents
        let key = Page.bodyKey(
            among: candidates, defaultLocale: source.resources.locales.defaultLocale, configuration)
        func body(among translation: [SourceDocument]) -> SourceDocument? {
            translation.first { $0.fieldKey == key }
                ?? translation.first?.emptied(as: candidates.first { $0.fieldKey == key }?.field)
        }
        let bodies = Self.translations(of: documents, source.resources).compactMap(body)
        let chosen = pipeline.selection.locale == nil ? nil : selected.flatMap(body)
        self.bodies = bodies
        fallbackBodies =
            chosen.map { chosen in bodies.contains { $0.locale == chosen.locale } ? [] : [chosen] } ?? []
        selectedLocales = selected == nil ? [] : chosen.map { [$0.locale] } ?? bodies.map(\.locale)
        otherFields = (selected ?? []).filter { $0.field != bodies.first?.field }.compactMap(\.field)
        let status = (first.record?.isUnpublished == true ? 2 : 0) + (first.isLinked ? 1 : 0)
        rank = (status, first.record?.system["createdAt"]?.string ?? "", first.entryID ?? first.origin.name)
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
        return locales.count < 2
            ? [documents] : locales.map { DocumentSelection.choose(from: documents, locale: $0, resources) }
    }
}
