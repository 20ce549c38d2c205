import RichTextModel
import RichTextRender

/// All the pages of a site, and the lists that lead to them.
final class SiteMap: Sendable {
    /// One page in one locale.
    final class Item: Sendable {
        let path: String
        let body: SourceDocument
        let title: String
        /// In the form of RFC 3339.
        let date: String?
        let tags: [String]
        var type: String { body.record?.contentType ?? "pages" }

        fileprivate init(
            at path: String, _ body: SourceDocument, _ resources: ResourceSet,
            _ configuration: ProjectConfiguration
        ) {
            let titled = configuration.settingTitle(of: body)
            let entry = titled.entry
            let named = ["publishDate", "publishedDate", "publishedAt", "published", "date"].map { entry?[$0] }
            let system = ["firstPublishedAt", "createdAt"].map { entry?.system[$0] }
            let tags =
                (entry?.tags.map(resources.name) ?? [])
                + (entry?["tags"]?.array ?? []).compactMap {
                    $0.string ?? $0.links.first.flatMap { resources.resolve($0, locale: body.locale)?.title }
                }
            self.path = path
            self.body = body
            self.tags = tags.uniqued()
            title = titled.title ?? body.document.headings.first?.text ?? path.suffix(after: "/") ?? path
            date =
                (named + system).compactMap { $0?.string?.asTimestamp }.first
                ?? body.frontMatter?["date"]?.text.flatMap(Timestamp.init)?.text
        }
    }

    /// The pages of one content type or one tag.
    struct Listing: Sendable {
        let title: String
        /// The path without its extension, which is the folder's own for a content type.
        let stem: String
        let items: [Item]
    }

    /// The site in one locale. It lists the pages of other locales too, where it has no translation.
    struct Edition: Sendable {
        let locale: String?
        let folder: String
        let items: [Item]
        let sections: [Listing]
        let tags: [Listing]
        let tagStems: [String: String]
    }

    static let pageSize: Int = 30

    let site: Site
    let plan: FolderPlan
    let title: String
    let items: [String: Item]
    /// The default locale's comes first.
    let editions: [Edition]
    /// The versions of each entry's page.
    let translations: [String: [Item]]
    /// For each entry, the ids of the pages that name it in a field.
    let referrers: [String: [String]]
    let html: RichTextRenderer<HTMLTarget>
    let markdown: RichTextRenderer<MarkdownTarget>

    init(_ site: Site, plan: FolderPlan, resources: ResourceSet, pipeline: Pipeline) {
        let settings = pipeline.configuration.site
        var html = (pipeline.format as? HTMLFormat)?.renderer ?? RichTextRenderer()
        markdown =
            (pipeline.format as? MarkdownFormat)?.renderer
            ?? RichTextRenderer(configuration: html.configuration)
        if !(pipeline.format is HTMLFormat) { html.configuration = markdown.configuration }
        html.configuration.headingAnchors = true
        html.configuration.highlighter = html.configuration.highlighter ?? BuiltInHighlighter()
        self.site = site
        self.plan = plan
        self.html = html

        let unsorted = Parallel.flatMap(plan.reachablePages, inSlicesOf: 256, jobs: pipeline.jobs) {
            $0.map { Item(at: $0.path, $0.body, resources, pipeline.configuration) }
        }
        let all = Self.sorted(unsorted, by: settings.order)
        let items = Dictionary(all.lazy.map { ($0.path, $0) }) { $1 }
        translations = Dictionary(grouping: all) { $0.body.entryID ?? $0.path }
        referrers = all.reduce(into: [:]) { referrers, item in
            for link in item.body.entry?.fields.flatMap(\.value.links) ?? [] where link.kind == .entry {
                referrers[link.id, default: []].append(item.body.entryID ?? "")
            }
        }
        let main = resources.locales.defaultLocale
        let others = Set(all.compactMap(\.body.locale)).filter { $0 != main }.sorted()
        var paths = UniquePaths()
        for path in items.keys { paths.reserve(path) }
        editions = ([main] + others).map { locale in
            let own = all.filter { item in
                item.body.record.flatMap { plan.path(of: $0, locale: locale) } ?? item.path == item.path
            }
            return Edition(
                locale, folder: site.generator.folder(for: locale, isDefault: locale == main), items: own,
                order: settings.pages ?? [], resources, paths: &paths, suffix: site.generator.suffix)
        }
        self.items = items
        title =
            settings.title ?? site.baseURL?.origin.hostAndPath
            ?? (editions[0].sections.count == 1 ? editions[0].sections[0].title : "Home")
    }

    func edition(for locale: String?) -> Edition { editions.first { $0.locale == locale } ?? editions[0] }

    /// By default the newest come first.
    private static func sorted(_ items: [Item], by order: String?) -> [Item] {
        let field = order.map { String($0.drop { $0 == "-" }) }
        let isReversed = order?.hasPrefix("-") ?? true
        let keyed = items.map { item in
            let value = field.flatMap { item.body.entry?[$0] }
            return (
                item: item, number: value?.double ?? 0,
                text: field == nil ? item.date ?? "" : value?.text?.lowercased() ?? ""
            )
        }
        return keyed.sorted {
            ($0.number, $0.text) == ($1.number, $1.text)
                ? ($0.item.title, $0.item.path) < ($1.item.title, $1.item.path)
                : (($0.number, $0.text) < ($1.number, $1.text)) != isReversed
        }.map(\.item)
    }
}

extension SiteMap.Edition {
    fileprivate init(
        _ locale: String?, folder: String, items: [SiteMap.Item], order: [String], _ resources: ResourceSet,
        paths: inout UniquePaths, suffix: String
    ) {
        func listing(_ title: String, at stem: String, _ items: [SiteMap.Item]) -> SiteMap.Listing {
            SiteMap.Listing(
                title: title,
                stem: String(
                    paths.claim(stem: folder + stem, ending: "." + suffix, id: "").dropLast(suffix.count + 1)),
                items: items)
        }
        let types = Dictionary(grouping: items, by: \.type).sorted {
            (order.firstIndex(of: $0.key) ?? 0, $1.value.count, $0.key) < (
                order.firstIndex(of: $1.key) ?? 0, $0.value.count, $1.key
            )
        }
        let sections = types.map {
            listing(
                resources.contentTypes[$0]?.name.humanized ?? $0.humanized,
                at: FileName.component($0) + "/index", $1)
        }
        let tagged = Dictionary(
            grouping: items.flatMap { item in item.tags.map { (tag: $0, item: item) } }, by: \.tag
        ).sorted { $0.key < $1.key }
        let tags = tagged.map {
            listing(
                $0, at: "tags/" + FileName.component($0.lowercased()).nonEmpty(or: "tag") + "/index",
                $1.map(\.item))
        }
        self.init(
            locale: locale, folder: folder, items: items, sections: sections, tags: tags,
            tagStems: Dictionary(tags.map { ($0.title, $0.stem) }) { $1 })
    }
}

extension SiteMap.Listing {
    var pageCount: Int { (items.count + SiteMap.pageSize - 1) / SiteMap.pageSize }

    /// No entry's name has a tilde, so a later page can't take one.
    func path(ofPage number: Int, suffix: String) -> String {
        stem + (number == 0 ? "" : "~\(number + 1)") + "." + suffix
    }

    func items(onPage number: Int) -> ArraySlice<SiteMap.Item> {
        items.dropFirst(number * SiteMap.pageSize).prefix(SiteMap.pageSize)
    }
}

extension String {
    fileprivate func nonEmpty(or other: String) -> String { isEmpty ? other : self }

    /// A date with the seconds and the zone that Contentful may leave out, and that feeds and Hugo need.
    var asTimestamp: String? {
        guard isISODate, utf8.count >= 10,
            utf8.dropFirst(10).allSatisfy({ $0.isDigit || "TZ:.+-".utf8.contains($0) })
        else { return nil }
        let rest = dropFirst(11)
        let time = rest.prefix { $0.isNumber || $0 == ":" || $0 == "." }
        let zone = rest.dropFirst(time.count)
        return "\(prefix(10))T\(time)\("00:00:00".dropFirst(time.count))\(zone.isEmpty ? "Z" : zone)"
    }
}
