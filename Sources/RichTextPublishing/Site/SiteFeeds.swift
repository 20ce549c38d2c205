import RichTextModel

/// The sitemap, and an Atom feed for each locale. Both need absolute addresses.
enum SiteFeeds {
    /// The most addresses that one sitemap may have.
    private static let sitemapSize: Int = 50_000
    private static let declaration: String = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"

    static func files(of site: SiteMap, besides lists: [String], shared: Page.Shared) -> [GeneratedFile] {
        guard site.site.baseURL != nil else { return [] }
        let feeds = site.editions.map { edition in
            GeneratedFile(edition.folder + "feed.xml") { feed(of: edition, in: site, shared) }
        }
        let paths =
            (lists + site.items.values.filter { $0.isIndexed && $0.outsideAddress == nil }.map(\.path).sorted())
            .uniqued()
        guard paths.count > sitemapSize else {
            return feeds + [GeneratedFile("sitemap.xml") { sitemap("urlset", "url", paths[...], site) }]
        }
        let parts = stride(from: 0, to: paths.count, by: sitemapSize).map { start in
            GeneratedFile("sitemap-\(start / sitemapSize + 1).xml") {
                sitemap("urlset", "url", paths[start...].prefix(sitemapSize), site)
            }
        }
        return feeds + parts + [
            GeneratedFile("sitemap.xml") { sitemap("sitemapindex", "sitemap", parts.map(\.path)[...], site) }
        ]
    }

    private static func sitemap(_ root: String, _ element: String, _ paths: ArraySlice<String>, _ site: SiteMap)
        -> String
    {
        let lines = paths.compactMap(site.url).map { "<\(element)><loc>\($0.escaped)</loc></\(element)>\n" }
        return declaration
            + "<\(root) xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n\(lines.joined())</\(root)>\n"
    }

    private static func feed(of edition: Edition, in site: SiteMap, _ shared: Page.Shared) -> String {
        func url(_ path: String) -> String { site.url(of: path)?.escaped ?? "" }
        // Atom requires a date even for an empty feed, and one that changed with each run would touch the file each time.
        let undated = "1970-01-01T00:00:00Z"
        let newest = edition.items.filter { $0.isIndexed && $0.date != nil }.sorted {
            $0.date?.secondsSince1970 ?? 0 > $1.date?.secondsSince1970 ?? 0
        }.prefix(20)
        let entries = newest.map { item in
            let summary = Teaser(of: item, in: shared).summary ?? ""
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
