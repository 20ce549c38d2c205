import RichTextModel
import RichTextRender
import RichTextSystem

/// Which entries become files, in which locales, and under which names.
package struct SitePlan: Sendable {
    package struct Options: Sendable {
        /// The template for names, which may have folders.
        package var name: String?
        /// The extension of the files, without its dot.
        package var suffix: String
        package var includesDrafts: Bool = false

        package init(suffix: String) { self.suffix = suffix }
    }

    package struct File: Sendable {
        /// The path within the folder.
        package let path: String
        package let page: Page
    }

    package private(set) var files: [File] = []
    /// How many entries were left out as drafts or as archived.
    package private(set) var skippedCount: Int = 0
    /// The rich text fields that are not the body of their entry's page.
    package private(set) var otherFields: [String] = []
    /// The resources that the pages may show, which are without those entries.
    package private(set) var resources: ResourceSet
    /// The path for each entry in each of its locales.
    private var paths: [String: [(locale: String?, path: String)]] = [:]

    /// `documents` has all the locales that are wanted, unless `locale` names the one that they were chosen for.
    package init(
        _ documents: [SourceDocument], locale: String?, resources: ResourceSet,
        configuration: ProjectConfiguration, options: Options
    ) throws(SettingError) {
        self.resources = resources
        self.resources.withholdsUnpublished = !options.includesDrafts
        var entries = documents.grouped(by: \.entryNumber)
        if !options.includesDrafts {
            skippedCount = entries.count { $0[0].entry?.isUnpublished == true }
            entries.removeAll { $0[0].entry?.isUnpublished == true }
        }
        let pages = locale == nil ? entries.flatMap { Self.translations(of: $0, resources) } : entries
        let bodies = configuration.settingTitles(of: pages.compactMap { Page.body(among: $0, configuration) })
        otherFields = Self.fields(of: entries.joined(), notAmong: bodies)

        var names = try PageNames(options, for: bodies, defaultLocale: resources.locales.defaultLocale)
        for body in bodies {
            let path = names.claimPath(for: body)
            var page = Page(body)
            page.environment[CurrentFile.self] = path
            files.append(File(path: path, page: page))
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

/// The path of the file that is being written, which its links are relative to.
enum CurrentFile: RenderEnvironmentKey {
    static let defaultValue: String = ""
}
