import RichTextModel
import RichTextRender

/// Finished web pages, whose links are all relative and which need no script.
struct HTMLSite: SiteGenerator {
    let suffix: String = "html"
    let staticFolder: String = ""

    func folder(for locale: String?, isDefault: Bool) -> String { localeFolder(locale, isDefault: isDefault) }

    func write(_ page: Page, as item: SiteMap.Item, in site: SiteMap, to output: inout PageOutput) throws {
        guard let content = page.content(.site) else { return }
        let renderer = page.prepared(site.html)
        let context = page.providerContext(renderer.configuration)
        let links = SiteLinks(site, from: item.path, locale: page.locale)
        var frame = SiteFrame(
            links, title: item.title, description: content.facts.summary(opening: content.opening))
        frame.head = content.facts.head
        frame.translations = site.translations(of: item).map { ($0.body.locale, $0.path) }
        frame.picture = content.facts.picture(opening: content.opening).flatMap(context.address)
        frame.isArticle = !page.isComposed
        var pieces = site.pieces(of: content, on: page)
        if !page.isComposed, let facts = content.factsLine(of: item, links, in: context) {
            let view = RawView(html: facts) {}.body
            pieces.insert(
                PagePiece(part: DocumentPart(view, locale: page.locale, owner: page.entry)),
                at: content.hasOwnTitle ? 0 : 1)
        }
        try output.write(frame.opening + (page.isComposed ? "<article class=\"landing\">\n" : "<article>\n"))
        try page.render(pieces, with: renderer, withContents: content.isLong, to: &output)
        try output.write("</article>\n" + frame.closing)
    }

    func otherFiles(of site: SiteMap, shared: Page.Shared) -> [GeneratedFile] {
        var files = [
            GeneratedFile("style.css") { HTMLFormat.stylesheet + HTMLTarget.stylesheet + SiteFrame.stylesheet }
        ]
        for edition in site.editions {
            let home = edition.overview
            files.append(
                GeneratedFile(home) {
                    let links = SiteLinks(site, from: home, locale: edition.locale)
                    var frame = SiteFrame(links, title: site.title, description: nil)
                    frame.translations = site.editions.map { ($0.locale, $0.overview) }
                    return frame.opening + "<h1>\(site.title.escaped)</h1>\n" + links.overview(shared)
                        + frame.closing
                })
            for listing in edition.sections + edition.tags {
                for number in 0..<listing.pageCount {
                    let path = listing.path(ofPage: number, suffix: suffix)
                    files.append(
                        GeneratedFile(path) {
                            let links = SiteLinks(site, from: path, locale: edition.locale)
                            let frame = SiteFrame(links, title: listing.title, description: nil)
                            return frame.opening + "<h1>\(listing.title.escaped)</h1>\n"
                                + links.page(number, of: listing, shared) + frame.closing
                        })
                }
            }
        }
        let missing = GeneratedFile("404.html") {
            // It is served at any depth, so its links start from the root where that is known.
            var links = SiteLinks(site, from: "404.html", locale: site.editions[0].locale)
            links.root = site.site.baseURL == nil ? "" : site.site.basePath
            let frame = SiteFrame(links, title: "Page not found", description: nil)
            return frame.opening
                + "<h1>Page not found</h1>\n<p>Try the \(links.link("home page", to: "index.html")).</p>\n"
                + frame.closing
        }
        return files + [missing]
            + SiteFeeds.files(of: site, besides: files.dropFirst().map(\.path), shared: shared)
    }
}

extension PageContent {
    fileprivate var isLong: Bool { opening.headings.count >= 4 && opening.hasText(longerThan: 1_500) }

    /// The date, the authors and the tags.
    fileprivate func factsLine(of item: SiteMap.Item, _ links: SiteLinks, in context: ProviderContext)
        -> String?
    {
        let names = ["author", "authors", "category", "categories"].compactMap { facts.fields[$0] }.flatMap {
            value in
            value.string.map { [$0.escaped] }
                ?? value.links.compactMap(context.optionalResource).compactMap { target in
                    target.title.map { title in
                        links.site.plan.path(of: target, locale: item.body.locale).map {
                            links.link(title, to: $0)
                        }
                            ?? title.escaped
                    }
                }
        }
        let tags = item.tags.compactMap { tag in
            links.edition.tagsByName[tag].map { links.link("#" + tag, to: $0.stem + ".html") }
        }
        let all = ([links.time(item.date)].compactMap(\.self) + names + tags).map { "<span>\($0)</span>" }
        return all.isEmpty ? nil : "<p class=\"facts\">\(all.joined(separator: " "))</p>"
    }
}
