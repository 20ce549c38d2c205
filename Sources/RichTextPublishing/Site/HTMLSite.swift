import RichTextLiquid
import RichTextModel
import RichTextRender

/// Finished web pages, whose links are all relative and which need no script. Templates write them.
struct HTMLSite: SiteGenerator {
    private static let notFoundPath: String = "404.html"

    let suffix: String = "html"
    let staticFolder: String = ""

    func folder(for locale: String?, isDefault: Bool) -> String { localeFolder(locale, isDefault: isDefault) }

    /// The page for a missing address is served at any depth, so its links start from the root where that is known.
    func address(of path: String, from current: String, in site: SiteMap) -> String {
        let startsAtRoot = current == Self.notFoundPath && site.site.baseURL != nil
        return (startsAtRoot ? site.site.basePath : "") + path.relativeAddress(from: current)
    }

    func write(_ page: Page, as item: SiteMap.Item, in site: SiteMap, to output: inout PageOutput) throws {
        guard let content = page.content(.site) else { return }
        let pieces = site.pieces(of: content, on: page)
        let own = page.templates(isHome: site.edition(for: page.locale).home === item)
        if let format = site.ownFormat {
            try format.write(page, to: &output)
        } else {
            let templated = TemplatedPage(page, content: content, pieces: pieces, place: .item(item))
            let html = templated.written(
                by: own.compactMap(\.html) + SiteTemplates.pages(named: ["page"]), as: HTMLScope.self,
                with: page.prepared(site.html).inPage(of: page.direction(titled: templated.title)),
                arrangement: own.arrangement)
            output.result.append(templated.result)
            try output.write(html)
        }
        guard let path = site.twinPath(of: item) else { return }
        // Whatever this finds has been reported for the page itself.
        var found = PageResult()
        let renderer = page.prepared(site.markdown)
        let markdown: String
        if let arrangement = own.arrangement {
            // What the template leaves out of the page must not be published in its twin.
            let twin = TemplatedPage(page, content: content, pieces: pieces, place: .item(item))
            let body = twin.written(by: [], as: MarkdownScope.self, with: renderer, arrangement: arrangement)
            let title = twin.heading == nil ? [] : pieces.filter(\.isTitle)
            let heading = try page.string(of: title, with: renderer, reportingTo: &found).get()
            markdown = heading + (heading.isEmpty ? "" : "\n") + body
        } else {
            markdown = try page.string(of: pieces, with: renderer, reportingTo: &found).get()
        }
        output.result.companions.append((path, ByteBuffer(markdown.utf8)))
    }

    func otherFiles(of site: SiteMap, shared: Page.Shared) -> [GeneratedFile] {
        func file(_ path: String, in edition: Edition, _ place: SitePlace, templates names: [String])
            -> GeneratedFile
        {
            let own = names.compactMap { shared.configuration.templates?.set.pages.variants[$0]?.html }
            return GeneratedFile(path) {
                try site.html(
                    at: path, in: edition, place, by: own + SiteTemplates.pages(named: names), shared: shared)
            }
        }
        let lists = site.editions.flatMap { edition in
            edition.lists(suffix: suffix, siteTitle: site.title).map { path, place in
                let isHome = path == edition.overview && edition.home == nil
                return file(path, in: edition, place, templates: isHome ? ["home"] : ["list"])
            }
        }
        let main = site.editions[0]
        let words = shared.configuration.site.words.text(for: "not_found", in: main.locale) ?? ""
        let notFound = file(Self.notFoundPath, in: main, .notFound(title: words), templates: ["404"])
        let stylesheet = GeneratedFile("style.css") { SiteStylesheet.text }
        return [stylesheet] + lists + [notFound]
            + SiteFeeds.files(of: site, besides: lists.map(\.path), shared: shared)
    }
}

extension Edition {
    /// The overview, and each page of the lists of sections and tags.
    func lists(suffix: String, siteTitle: String) -> [(path: String, place: SitePlace)] {
        let pages = (sections + tags).flatMap { listing in
            (0..<listing.pageCount).map {
                (listing.path(ofPage: $0, suffix: suffix), SitePlace.list(listing, number: $0))
            }
        }
        return [(overview, .overview(title: siteTitle))] + pages
    }
}

extension SiteMap {
    /// What templates write for a file that is no page of the input.
    func html(
        at path: String, in edition: Edition, _ place: SitePlace, by templates: [Template], shared: Page.Shared
    )
        throws -> String
    {
        let page = Page(path: path, locale: edition.locale, in: shared)
        let templated = TemplatedPage(page, content: nil, pieces: [], place: place)
        let renderer = page.prepared(html).inPage(of: page.direction(titled: templated.title))
        let text = templated.written(by: templates, as: HTMLScope.self, with: renderer)
        if let failure = templated.result.failure { throw failure }
        return text
    }
}
