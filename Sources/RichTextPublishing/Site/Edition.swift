import RichTextModel
import RichTextRender

/// The site in one locale. It lists the pages of other locales too, where it has no translation.
final class Edition: Sendable {
    /// The pages of one content type or one tag.
    struct Listing: Sendable {
        static let pageSize: Int = 30

        let title: String
        /// The path of its first page, without the extension.
        let stem: String
        let items: [SiteMap.Item]

        var pageCount: Int { (items.count + Self.pageSize - 1) / Self.pageSize }

        /// No entry's name has a tilde, so a later page can't take one.
        func path(ofPage number: Int, suffix: String) -> String {
            stem + (number == 0 ? "" : "~\(number + 1)") + "." + suffix
        }

        func items(onPage number: Int) -> ArraySlice<SiteMap.Item> {
            items.dropFirst(number * Self.pageSize).prefix(Self.pageSize)
        }
    }

    /// A link in the navigation.
    struct MenuItem: Sendable {
        let title: String
        /// The file that it leads to, if that is in the site.
        var path: String?
        /// Where it leads otherwise. A group of links has neither.
        var address: String?
        var children: [MenuItem] = []
    }

    /// Every page repeats the menu, so it has only the first sections. The rest are on the site's overview.
    private static let longestMenu: Int = 12

    let locale: String?
    let folder: String
    /// The page that takes the place of the overview.
    let home: SiteMap.Item?
    let items: [SiteMap.Item]
    let sections: [Listing]
    let tags: [Listing]
    let tagsByName: [String: Listing]
    let frame: SiteFrame
    /// The space's own menu, or else one of the site's sections.
    let menu: [MenuItem]
    /// For the path of each listed page, the index of its section and its own index in that.
    private let positions: [String: (section: Int, index: Int)]
    /// The path of the page that lists every section.
    let overview: String

    /// `versions` has the translations of each page, by its `entryNumber`.
    static func all(of items: [SiteMap.Item], versions: [Int: [SiteMap.Item]], in layout: SiteLayout)
        -> [Edition]
    {
        let locales = layout.source.resources.locales
        let main = locales.defaultLocale
        let others = Set(items.compactMap(\.body.locale)).filter { $0 != main }.sorted()
        var paths = UniquePaths()
        for item in items { paths.reserve(item.path) }
        return ([main] + others).map { locale in
            // A page that is only in an unrelated language is listed there and in the default one, and not in every other.
            let chain: [String?] = locales.chain(from: locale) + [locale, main, nil]
            let own = items.filter { item in
                let all = versions[item.body.entryNumber] ?? [item]
                let nearest = chain.lazy.compactMap { code in all.first { $0.body.locale == code } }.first
                return item === nearest ?? (locale == main ? all[0] : nil)
            }
            let folder = layout.site.generator.folder(for: locale, isDefault: locale == main)
            return Edition(locale, folder: folder, items: own, in: layout, paths: &paths)
        }
    }

    private init(
        _ locale: String?, folder: String, items: [SiteMap.Item], in layout: SiteLayout,
        paths: inout UniquePaths
    ) {
        let suffix = layout.site.generator.suffix
        func claim(_ stem: String) -> String {
            paths.claim(stem: folder + stem, ending: "." + suffix, id: "list")
        }
        func listing(_ title: String, at stem: String, _ items: [SiteMap.Item]) -> Listing {
            Listing(title: title, stem: String(claim(stem).dropLast(suffix.count + 1)), items: items)
        }
        self.locale = locale
        self.folder = folder
        self.items = items
        let indexPath = folder + "index." + suffix
        let home = items.first { $0.path == indexPath || ($0.isHome && $0.body.locale == locale) }
        self.home = home
        overview = home == nil ? indexPath : claim("contents")

        // The configuration's order counts first, and then the number of pages.
        let order = layout.pipeline.configuration.site.pages ?? []
        let listed = items.filter { !$0.isHome && $0 !== home }
        let types = Dictionary(grouping: listed, by: \.type).sorted { left, right in
            (order.firstIndex(of: left.key) ?? 0, -left.value.count, left.key) < (
                order.firstIndex(of: right.key) ?? 0, -right.value.count, right.key
            )
        }
        let sections = types.map { type, items in
            let name = layout.source.resources.contentTypes[type]?.displayName ?? type.humanized
            return listing(name, at: FileName.component(type) + "/index", items)
        }
        self.sections = sections
        positions = sections.enumerated().reduce(into: [:]) { positions, section in
            for (index, item) in section.element.items.enumerated() {
                positions[item.path] = (section.offset, index)
            }
        }
        frame = SiteFrame(of: layout.delivered, home: home?.page.entry, in: layout.context.inLocale(locale))
        if frame.menu.isEmpty {
            menu = Self.menu(
                of: sections, namesPages: items.contains { $0.page.form == .composed }, suffix: suffix)
        } else {
            let paths = Dictionary(items.map { ($0.body.entryID, $0.path) }) { first, _ in first }
            let policy = AddressPolicy(
                schemes: layout.pipeline.format.htmlRenderer?.configuration.allowedSchemes
                    ?? RenderingConfiguration().allowedSchemes)
            let homePath = home?.path ?? overview
            menu = frame.menu.map { Self.item($0, paths: paths, home: homePath, policy: policy) }
        }

        let tagged = Dictionary(
            grouping: items.flatMap { item in item.tags.map { (tag: $0, item: item) } }, by: \.tag)
        tags = tagged.sorted { ($0.key.sortKey, $0.key) < ($1.key.sortKey, $1.key) }.map { tag, uses in
            let name = FileName.component(tag.lowercased())
            return listing(tag, at: "tags/\(name.isEmpty ? "tag" : name)/index", uses.map(\.item))
        }
        tagsByName = Dictionary(tags.map { ($0.title, $0) }) { $1 }
    }

    func section(of item: SiteMap.Item) -> Listing? { positions[item.path].map { sections[$0.section] } }

    /// The page that is `distance` further on in the same section.
    func neighbor(of item: SiteMap.Item, at distance: Int) -> SiteMap.Item? {
        guard let (section, index) = positions[item.path] else { return nil }
        let items = sections[section].items
        return items.indices.contains(index + distance) ? items[index + distance] : nil
    }

    private static func item(
        _ own: SiteFrame.MenuItem, paths: [String?: String], home: String, policy: AddressPolicy
    ) -> MenuItem {
        var item = MenuItem(
            title: own.label,
            children: own.children.map { Self.item($0, paths: paths, home: home, policy: policy) })
        item.path = own.address == "/" ? home : own.target.flatMap { paths[$0.id] }
        if item.path == nil { item.address = (own.address ?? own.target?.file?.url).flatMap(policy.check) }
        return item
    }

    /// On a site of landing pages, visitors look for "Pricing" and not for a list called "Landing page".
    private static func menu(of sections: [Listing], namesPages: Bool, suffix: String) -> [MenuItem] {
        func isNamed(_ section: Listing) -> Bool {
            namesPages && section.items.count <= 7 && !section.items.contains(where: \.isDated)
        }
        let composedFirst =
            sections.filter { $0.items[0].page.form == .composed }
            + sections.filter { $0.items[0].page.form != .composed }
        let links = composedFirst.prefix(longestMenu).flatMap { section -> [MenuItem] in
            guard isNamed(section) else {
                return [MenuItem(title: section.title, path: section.path(ofPage: 0, suffix: suffix))]
            }
            return section.items.filter(\.isIndexed).map { MenuItem(title: $0.title, path: $0.path) }.sorted {
                $0.title.sortKey < $1.title.sortKey
            }
        }
        return Array(links.prefix(longestMenu))
    }

}
