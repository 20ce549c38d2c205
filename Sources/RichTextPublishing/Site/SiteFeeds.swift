import RichTextLiquid
import RichTextModel
import RichTextRender

/// What machines read: `llms.txt` and an Atom feed for each locale, and the sitemap. The last two need absolute addresses.
enum SiteFeeds {
    private typealias Summary = @Sendable (SiteMap.Item) -> String?

    /// The most addresses that one sitemap may have.
    private static let sitemapSize: Int = 50_000
    private static let declaration: String = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"

    static func files(of site: SiteMap, besides lists: [String], shared: Page.Shared) -> [GeneratedFile] {
        let page = Page(path: "", locale: nil, in: shared)
        let context = page.providerContext(page.prepared(site.html).configuration)
        let summary: Summary = { site.teaser(of: $0, links: shared.links, in: context).summary }
        let guides = site.editions.map { edition in
            GeneratedFile(edition.folder + "llms.txt", as: .list) { guide(to: edition, in: site, summary) }
        }
        guard site.site.baseURL != nil else { return guides }
        let feeds =
            guides
            + site.editions.map { edition in
                GeneratedFile(edition.folder + "feed.xml", as: .list) { feed(of: edition, in: site, summary) }
            }
        let paths =
            (lists + site.items.values.filter { $0.isIndexed && $0.outsideAddress == nil }.map(\.path).sorted())
            .uniqued()
        guard paths.count > sitemapSize else {
            return feeds + [
                GeneratedFile("sitemap.xml", as: .list) { sitemap("urlset", "url", paths[...], site) }
            ]
        }
        let parts = stride(from: 0, to: paths.count, by: sitemapSize).map { start in
            GeneratedFile("sitemap-\(start / sitemapSize + 1).xml", as: .list) {
                sitemap("urlset", "url", paths[start...].prefix(sitemapSize), site)
            }
        }
        return feeds + parts + [
            GeneratedFile("sitemap.xml", as: .list) {
                sitemap("sitemapindex", "sitemap", parts.map(\.path)[...], site)
            }
        ]
    }

    private static func sitemap(_ root: String, _ element: String, _ paths: ArraySlice<String>, _ site: SiteMap)
        -> String
    {
        let lines = paths.compactMap(site.url).map { "<\(element)><loc>\($0.escaped)</loc></\(element)>\n" }
        return declaration
            + "<\(root) xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n\(lines.joined())</\(root)>\n"
    }

    /// The form of llmstxt.org: a title, a summary, and lists of links to the pages in Markdown.
    private static func guide(to edition: Edition, in site: SiteMap, _ summaryOf: Summary) -> String {
        func line(for item: SiteMap.Item) -> String? {
            guard let path = site.twinPath(of: item) else { return nil }
            let address = site.url(of: path) ?? path.relativeAddress(from: edition.folder + "llms.txt")
            let summary = summaryOf(item).map { ": " + $0.markdownEscaped } ?? ""
            return "- [\(item.title.markdownEscaped)](\(MarkdownEscaping.destination(address)))\(summary)\n"
        }
        let summary = edition.home.flatMap(summaryOf).map { "\n> \($0.markdownEscaped)\n" } ?? ""
        let home = edition.home.map { [(title: site.title, items: [$0])] } ?? []
        let lists = (home + edition.sections.map { ($0.title, $0.items) }).compactMap { title, items in
            let lines = items.compactMap(line)
            return lines.isEmpty ? nil : "\n## \(title.markdownEscaped)\n\n" + lines.joined()
        }
        return "# \(site.title.markdownEscaped)\n" + summary + lists.joined()
    }

    private static func feed(of edition: Edition, in site: SiteMap, _ summaryOf: Summary) -> String {
        func url(_ path: String) -> String { site.url(of: path)?.escaped ?? "" }
        // Atom requires a date even for an empty feed, and one that changed with each run would touch the file each time.
        let undated = "1970-01-01T00:00:00Z"
        let newest = edition.items.filter { $0.isIndexed && $0.date != nil }.sorted {
            ($0.date?.secondsSince1970 ?? 0) > ($1.date?.secondsSince1970 ?? 0)
        }.prefix(20)
        let entries = newest.map { item in
            let summary = summaryOf(item) ?? ""
            return """
                <entry><id>\(url(item.path))</id><title>\(item.title.escaped)</title><link href="\(url(item.path))"/>
                <updated>\(item.date?.text ?? undated)</updated><summary>\(summary.escaped)</summary></entry>

                """
        }
        let home = url(edition.home?.path ?? edition.overview)
        return declaration + """
            <feed xmlns="http://www.w3.org/2005/Atom">
            <id>\(home)</id><title>\(site.title.escaped)</title><author><name>\(site.title.escaped)</name></author>
            <link href="\(home)"/><link rel="self" href="\(url(edition.folder + "feed.xml"))"/>
            <updated>\(newest.first?.date?.text ?? undated)</updated>
            \(entries.joined())</feed>

            """
    }
}

extension String {
    /// The text on one line, for HTML and XML.
    var escaped: String {
        guard !isPlainASCII else { return HTMLTarget.escape(self) }
        // XML allows neither U+FFFE nor U+FFFF.
        let allowed = String(String.UnicodeScalarView(unicodeScalars.lazy.filter { $0.value | 1 != 0xFFFF }))
        return HTMLTarget.escape(ControlCharacters.neutralized(allowed))
    }

    fileprivate var markdownEscaped: String {
        MarkdownProse.escaped(ControlCharacters.neutralized(self), after: 0x20)
    }
}
