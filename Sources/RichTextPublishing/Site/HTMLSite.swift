import RichTextModel
import RichTextRender

/// Finished web pages, whose links are all relative and which need no script.
struct HTMLSite: SiteGenerator {
    let suffix: String = "html"
    let staticFolder: String = ""

    func folder(for locale: String?, isDefault: Bool) -> String { localeFolder(locale, isDefault: isDefault) }

    func write(_ page: Page, in site: SiteMap, to output: inout PageOutput) throws {
        guard let item = site.items[page.path ?? ""] else { return }
        let article = HTMLPage(page)
        let renderer = page.prepared(site.html)
        let context = page.providerContext(renderer.configuration)
        let links = SiteLinks(site, from: item.path, locale: page.locale)
        var frame = SiteFrame(links, title: item.title, description: article.description)
        frame.translations = site.translations[item.body.entryID ?? item.path, default: []].map {
            ($0.body.locale, $0.path)
        }
        frame.picture = article.picture(in: context)
        frame.isArticle = true
        try output.write(frame.opening + "<article>\n" + article.heading(of: item, links, in: context))
        try page.render(
            article.siteParts(site, in: context), with: renderer, withContents: article.isLong, to: &output)
        try output.write("</article>\n" + frame.closing)
    }

    func otherFiles(of site: SiteMap, shared: Page.Shared) -> [GeneratedFile] {
        var files = [
            GeneratedFile("style.css") { HTMLPage.stylesheet + HTMLTarget.stylesheet + SiteFrame.stylesheet }
        ]
        for edition in site.editions {
            let home = edition.folder + "index.html"
            files.append(
                GeneratedFile(home) {
                    let links = SiteLinks(site, from: home, locale: edition.locale)
                    var frame = SiteFrame(links, title: site.title, description: nil)
                    frame.translations = site.editions.map { ($0.locale, $0.folder + "index.html") }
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

extension HTMLPage {
    fileprivate var isLong: Bool { headings.count >= 4 && hasText(longerThan: 1_500) }

    private func hasText(longerThan limit: Int) -> Bool {
        var length = -1
        return start.content.contains {
            if case let count = $0.plainText.utf8.count, count > 0 { length += count + 1 }
            return length > limit
        }
    }

    /// The title, and under it the date, the authors and the tags.
    fileprivate func heading(of item: SiteMap.Item, _ links: SiteLinks, in context: ProviderContext) -> String {
        let names = ["author", "authors", "category", "categories"].compactMap { page.entry?[$0] }.flatMap {
            value in
            value.string.map { [$0.escaped] }
                ?? value.links.compactMap(context.optionalResource).compactMap { target in
                    target.title.map { title in
                        links.site.plan.path(of: target, locale: page.locale).map { links.link(title, to: $0) }
                            ?? title.escaped
                    }
                }
        }
        let tags = item.tags.compactMap { tag in
            links.edition.tagStems[tag].map { links.link("#" + tag, to: $0 + ".html") }
        }
        let facts = ([links.time(item.date)].compactMap(\.self) + names + tags).map { "<span>\($0)</span>" }
        return (titleParts.isEmpty ? "" : "<h1>\(item.title.escaped)</h1>\n")
            + (facts.isEmpty ? "" : "<p class=\"facts\">\(facts.joined(separator: " "))</p>\n")
    }

    /// The summary, the picture, the entry's texts, and the pages that it names or that name it.
    fileprivate func siteParts(_ site: SiteMap, in context: ProviderContext) -> [Page.Part] {
        guard var entry = page.entry else { return page.parts }
        if let body = page.bodyField, entry[body] != nil { entry.fields[body] = .null }
        entry = entry.readingMarkdown(model: page.resources.contentType(of: entry), isTeaser: false)
        let lead = ["subtitle", "summary", "description", "excerpt"].compactMap { entry[$0]?.string }.prefix(1)
            .map { RichTextNode.paragraph([.text($0, marks: [.italic])]) }
        func list(_ ids: [String]) -> [RichTextNode] {
            let items = ids.compactMap { id in
                context.optionalResource(for: ResourceLink(.entry, id: id)).map {
                    [RichTextNode.paragraph(context.linkedTitle(of: $0))]
                }
            }
            return items.isEmpty ? [] : [.list(items: items)]
        }
        var related: [RichTextNode] = []

        for (name, value) in entry.fields
        where !["author", "authors", "category", "categories", "tags", "seo"].contains(name) {
            let targets = value.links.filter { $0.kind == .entry }
            let pages = list(targets.map(\.id).filter { site.translations[$0] != nil })
            if !pages.isEmpty { related += [.heading(level: 2, [.text(name.humanized)])] + pages }
            // A page without a body of its own is made of the components that it names.
            if start.content.isEmpty {
                related += targets.filter { site.translations[$0.id] == nil }.map(RichTextNode.embed)
            }
        }
        if related.isEmpty, let referrers = site.referrers[entry.id], !hasText(longerThan: 299) {
            related = list(Array(referrers.uniqued().prefix(200)))
        }
        return [.added(lead)] + parts(of: entry, in: context) + [.added(related)]
    }
}
