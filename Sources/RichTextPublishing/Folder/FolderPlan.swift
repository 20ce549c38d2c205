import RichTextModel
import RichTextRender
import RichTextSystem

/// Which entries become files, in which locales, and under which names.
struct FolderPlan: Sendable {
    /// The body of each page, with its path in the folder.
    private(set) var pages: [(path: String, body: SourceDocument)] = []
    /// How many entries were left out as drafts or as archived.
    private(set) var skippedCount: Int = 0
    /// The rich text fields that are not the body of their entry's page.
    private(set) var otherFields: [String] = []
    /// The resources that the pages may show, which are without those entries.
    private(set) var resources: ResourceSet
    /// The path for each entry in each of its locales.
    private var paths: [String: [(locale: String?, path: String)]] = [:]

    init(_ source: RichTextSource, _ pipeline: Pipeline, _ options: Folder.Options) throws {
        var selection = pipeline.selection
        selection.includesAllLocales = true
        resources = source.resources
        resources.withholdsUnpublished = !options.includesDrafts
        var entries = try selection.documents(in: source).grouped(by: \.entryNumber)
        if !options.includesDrafts {
            skippedCount = entries.count { $0[0].entry?.isUnpublished == true }
            entries.removeAll { $0[0].entry?.isUnpublished == true }
        }

        let configuration = pipeline.configuration
        let groups =
            selection.locale == nil ? entries.flatMap { Self.translations(of: $0, source.resources) } : entries
        let bodies = configuration.settingTitles(of: groups.compactMap { Page.body(among: $0, configuration) })
        otherFields = Self.fields(of: entries.joined(), notAmong: bodies)

        let suffixes = pipeline.format.suffixes
        let suffix = suffixes.first { $0 == options.name.map(Path.suffix) } ?? suffixes.first ?? "txt"
        var names = try PageNames(
            options.name, suffix: suffix, for: bodies, defaultLocale: resources.locales.defaultLocale)
        for body in bodies {
            let path = names.claimPath(for: body)
            pages.append((path, body))
            if let id = body.entryID { paths[id, default: []].append((body.locale, path)) }
        }
    }

    private static func fields(of documents: some Sequence<SourceDocument>, notAmong bodies: [SourceDocument])
        -> [String]
    {
        func key(_ document: SourceDocument) -> String { "\(document.entryNumber) \(document.field ?? "")" }
        let written = Set(bodies.map(key))
        return Set(documents.filter { !written.contains(key($0)) }.compactMap(\.field)).sorted()
    }

    /// The file of an entry in a locale, or else in the nearest locale that it has one in.
    func path(of entry: Resource, locale: String?) -> String? {
        guard entry.kind == .entry, let all = paths[entry.id] else { return nil }
        let chain = resources.locales.chain(from: locale)
        let nearest = chain.lazy.compactMap { code in all.first { $0.locale == code } }.first
        return (nearest ?? all.first)?.path
    }

    /// The documents of one entry, for each locale that any of its fields has a value in.
    private static func translations(of documents: [SourceDocument], _ resources: ResourceSet)
        -> [[SourceDocument]]
    {
        var locales = documents.compactMap(\.locale)
        if let record = documents[0].record, record.holdsAllLocales {
            locales += record.fields.flatMap { $0.value.object?.map(\.key) ?? [] }
        }
        var seen: Set<String> = []
        locales = locales.filter { seen.insert($0).inserted }
        return locales.count < 2
            ? [documents] : locales.map { DocumentSelection.choose(from: documents, locale: $0, resources) }
    }
}
