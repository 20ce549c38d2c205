import RichTextLiquid
import RichTextModel
import RichTextRender

/// Which of a site's files a template writes.
enum SitePlace: Sendable {
    case item(SiteMap.Item)
    /// One page of a section's or a tag's list, counted from 0.
    case list(Edition.Listing, number: Int)
    /// The page that leads to every section.
    case overview(title: String)
    case notFound(title: String)

    var title: String {
        switch self {
        case .item(let item): item.title
        case .list(let listing, _): listing.title
        case .overview(let title), .notFound(let title): title
        }
    }
}

/// The `site` of a template, and the pages in it. Every address is as the current file has to write it.
final class SiteValues: Sendable {
    static let names: [String] = [
        "title", "url", "home", "overview", "feed", "menu", "pages", "sections", "tags", "entries", "words",
        "footer",
    ]
    /// What any page has, in a list too.
    static let pageNames: [String] = [
        "title", "summary", "url", "permalink", "date", "lang", "dir", "type", "tags", "image", "entry",
        "current",
    ]

    private let scope: any TemplateScope
    private let map: SiteMap?
    private let currentPath: String
    private let locale: String?
    private let edition: Edition?

    init(in scope: any TemplateScope) {
        self.scope = scope
        let environment = scope.context.environment
        map = scope.setup.links?.siteMap
        currentPath = environment[CurrentFile.self]
        locale = environment.locale
        edition = map?.edition(for: locale)
    }

    // MARK: The site

    /// The keys of a variable `site` in the configuration are added to it.
    var site: Value {
        let own = scope.setup.configuration.variables["site"]?.object
        return .object(LazyObject(names: ["title", "url"]) { own?[$0].map(Value.init) ?? self.member($0) })
    }

    private func member(_ name: String) -> Value? {
        switch name {
        case "title": Value(map?.title ?? scope.setup.configuration.site.title)
        case "entries": .object(LazyObject(value: entries))
        case "words":
            .object(
                LazyObject { [scope, locale] in
                    Value(scope.setup.configuration.site.words.text(for: $0, in: locale))
                })
        case "url": Value(address: map?.site.baseURL)
        case "home": address(of: edition.map { $0.home?.path ?? $0.overview })
        case "overview": address(of: edition?.overview)
        case "feed": map?.site.baseURL == nil ? nil : address(of: edition.map { $0.folder + "feed.xml" })
        case "menu": .list(edition?.menu.map(value) ?? [])
        case "footer":
            edition.flatMap {
                $0.frame.footer.isEmpty ? nil : .object(ContentObject(.view($0.frame.footerView), in: scope))
            }
        case "pages": pages(edition?.items[...] ?? [], sharedAs: "pages")
        case "sections": listings(edition?.sections ?? [])
        case "tags": listings(edition?.tags ?? [])
        default: nil
        }
    }

    private func entries(ofType type: String) -> Value {
        let links = scope.context.resourceSet?.links(toEntriesOfType: type) ?? []
        return .lazyList(
            Items(count: links.count, shared: shared("entries " + type)) { [scope] index in
                scope.context.optionalResource(for: links[index]).map {
                    .object(ResourceObject($0, link: links[index], in: scope))
                } ?? .nothing
            })
    }

    private func shared(_ name: String) -> SharedList? {
        scope.setup.links.map { SharedList("\(locale ?? "") \(name)", in: $0.picks) }
    }

    private func address(of path: String?) -> Value {
        Value(address: path.flatMap { map?.addressInHTML(of: $0, from: currentPath) })
    }

    private func link(
        _ title: String, to path: String, more: @escaping @Sendable (String) -> Value? = { _ in nil }
    ) -> Value {
        .object(
            LazyObject(words: title, identity: path, names: ["title", "url"]) { [self] name in
                switch name {
                case "title": .text(title)
                case "url": address(of: path)
                case "current": .bool(path == currentPath)
                default: more(name)
                }
            })
    }

    private func value(of item: Edition.MenuItem) -> Value {
        .object(
            LazyObject(words: item.title, identity: item.path, names: ["title", "url", "links"]) {
                [self] name in
                switch name {
                case "title": .text(item.title)
                case "url": item.path == nil ? Value(address: item.address) : address(of: item.path)
                case "current": .bool(item.path == currentPath)
                case "links": .list(item.children.map(value))
                default: nil
                }
            })
    }

    private func path(of listing: Edition.Listing, page number: Int = 0) -> String {
        listing.path(ofPage: number, suffix: map?.site.generator.suffix ?? "")
    }

    private func value(of listing: Edition.Listing) -> Value {
        let path = path(of: listing)
        return link(listing.title, to: path) {
            $0 == "pages" ? self.pages(listing.items[...], sharedAs: "list " + path) : nil
        }
    }

    private func listings(_ listings: [Edition.Listing]) -> Value {
        .lazyList(Items(count: listings.count) { self.value(of: listings[$0]) })
    }

    // MARK: Pages

    private func pages(_ items: ArraySlice<SiteMap.Item>, sharedAs name: String? = nil) -> Value {
        .lazyList(
            Items(count: items.count, shared: name.flatMap(shared)) {
                self.value(of: items[items.startIndex + $0])
            })
    }

    private func value(of item: SiteMap.Item) -> Value {
        .object(
            LazyObject(words: item.title, identity: item.path, names: Self.pageNames) {
                self.member($0, of: item)
            })
    }

    private func member(_ name: String, of item: SiteMap.Item) -> Value? {
        switch name {
        case "title": .text(item.title)
        case "url": address(of: item.path)
        case "permalink": Value(address: map?.url(of: item.path))
        case "current": .bool(item.path == currentPath)
        case "date": Value(item.date?.text)
        case "lang": Value(item.body.locale)
        case "dir": .text(item.body.locale.map { TextDirection(locale: $0).attribute } ?? "auto")
        case "type": .text(item.type)
        case "tags": listings(item.tags.compactMap { edition?.tagsByName[$0] })
        case "summary": Value(teaser(of: item)?.summary)
        case "image": scope.value(of: teaser(of: item)?.picture)
        case "entry":
            item.body.entry == nil
                ? item.body.frontMatter.map { Value(JSONValue($0.values)) } : scope.value(of: item.body.entry)
        default: nil
        }
    }

    private func teaser(of item: SiteMap.Item) -> Teaser? {
        map?.teaser(of: item, links: scope.setup.links, in: scope.context)
    }

    /// What the current page has from its place in the site. The page itself knows the rest.
    func member(_ name: String, of place: SitePlace) -> Value? {
        guard let map, let edition else { return nil }
        switch (place, name) {
        case (.item(let item), "translations"):
            return translations(map.translations(of: item).map { ($0.body.locale, $0.path) })
        case (.item(let item), "section"): return edition.section(of: item).map(value)
        case (.item(let item), "previous"): return edition.neighbor(of: item, at: -1).map(value)
        case (.item(let item), "next"): return edition.neighbor(of: item, at: 1).map(value)
        case (.item(let item), "markdown"): return address(of: map.twinPath(of: item))
        // The page's own summary isn't shortened, and both are from its body after any transform.
        case (.item, "summary"), (.item, "image"): return nil
        // Its direction has to be the one that its body is rendered for.
        case (.item, "dir"): return nil
        case (.item(let item), _): return member(name, of: item)
        case (.notFound, "permalink"): return nil
        case (_, "url"): return address(of: currentPath)
        case (_, "permalink"): return Value(address: map.url(of: currentPath))
        case (.overview, "sections"): return listings(edition.sections)
        case (.overview, "translations"): return translations(map.editions.map { ($0.locale, $0.overview) })
        case (.list(let listing, let number), _): return member(name, of: listing, page: number)
        default: return nil
        }
    }

    private func member(_ name: String, of listing: Edition.Listing, page current: Int) -> Value? {
        func page(_ number: Int) -> Value? {
            (0..<listing.pageCount).contains(number)
                ? link(String(number + 1), to: path(of: listing, page: number)) : nil
        }
        switch name {
        case "pages": return pages(listing.items(onPage: current))
        case "previous": return page(current - 1)
        case "next": return page(current + 1)
        // The first, the last and the nearest.
        case "numbers":
            return .list(
                ([0] + (current - 2...current + 2) + [listing.pageCount - 1]).uniqued().compactMap(page))
        default: return nil
        }
    }

    /// A page in one language has none.
    private func translations(_ versions: [(locale: String?, path: String)]) -> Value {
        let named = versions.compactMap { locale, path in locale.map { (locale: $0, path: path) } }
        guard named.count > 1 else { return .list([]) }
        return .list(
            named.sorted { $0.locale < $1.locale }.map { locale, path in
                link(locale, to: path) { [map] in
                    [
                        "lang": .text(locale),
                        "language": .text(map?.layout.source.resources.locales.names[locale] ?? locale),
                        "permalink": Value(address: map?.url(of: path)),
                    ][$0]
                }
            })
    }
}
