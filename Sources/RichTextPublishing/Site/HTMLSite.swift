import RichTextLiquid
import RichTextModel
import RichTextRender
import RichTextSystem

/// Finished web pages, whose links are all relative and which need no script. Templates write them.
struct HTMLSite: SiteGenerator {
    private static let notFoundPath: String = "404.html"

    let suffix: String = "html"
    let staticFolder: String = ""
    let settingsNames: [String] = []

    func folder(for locale: String?, isDefault: Bool) -> String { localeFolder(locale, isDefault: isDefault) }

    /// The page for a missing address is served at any depth, so its links start from the root where that is known.
    func address(of path: String, from current: String, in site: SiteMap) -> String {
        guard !site.isForProgram(current) else {
            let served = path.pathParts.last == "index.html" ? String(path.dropLast("index.html".count)) : path
            return site.site.basePath + served.percentEncoded { $0.isUnreserved || $0 == "/" }
        }
        let startsAtRoot = current == Self.notFoundPath && site.site.baseURL != nil
        return (startsAtRoot ? site.site.basePath : "") + path.relativeAddress(from: current)
    }

    func write(_ page: SitePage, to output: inout PageOutput) throws {
        let html = try page.html(reportingTo: &output.result)
        try output.write(html)

        guard let path = page.site.twinPath(of: page.item) else { return }
        let omissions = page.site.omissions(on: page.item)
        let renderer = page.page.prepared(page.site.markdown).limited(to: html, by: omissions)
        let markdown = try markdown(of: page.used(for: .copy), with: renderer)
        output.result.companions.append((path, ByteBuffer(markdown.utf8)))
    }

    private func markdown(of copy: SitePage, with renderer: RichTextRenderer<MarkdownTarget>) throws -> String {
        func written(_ pieces: [PagePiece]) throws -> String {
            // Whatever this finds has been reported for the page itself.
            var ignored = PageResult()
            return try copy.page.string(of: pieces, with: renderer, reportingTo: &ignored).get()
        }
        guard let arrangement = copy.templates.arrangement else { return try written(copy.pieces) }
        let twin = copy.templated()
        let body = twin.written(by: [], as: MarkdownScope.self, with: renderer, arrangement: arrangement)
        let heading = twin.heading == nil ? "" : try written(copy.pieces.filter(\.isTitle))
        return heading + (heading.isEmpty ? "" : "\n") + body
    }

    func otherFiles(of site: SiteMap, shared: Page.Shared) -> [GeneratedFile] {
        func file(
            _ path: String, as role: FolderFile.Role, in edition: Edition, _ place: SitePlace,
            templates names: [String]
        )
            -> GeneratedFile
        {
            let own = names.compactMap { shared.configuration.templates?.set.pages.variants[$0]?.html }
            return GeneratedFile(path, as: role) {
                try site.html(
                    at: path, in: edition, place, by: own + Look.sitePages(named: names), shared: shared)
            }
        }
        let lists = site.editions.flatMap { edition in
            edition.lists(suffix: suffix, siteTitle: site.title).map { path, place in
                let isHome = path == edition.overview && edition.home == nil
                return file(path, as: .list, in: edition, place, templates: isHome ? ["home"] : ["list"])
            }
        }
        let main = site.editions[0]
        let words = shared.configuration.site.words.text(for: "not_found", in: main.locale) ?? ""
        let notFound = file(Self.notFoundPath, as: .look, in: main, .notFound(title: words), templates: ["404"])
        let stylesheet = GeneratedFile("style.css", as: .look) { Look.siteStylesheet }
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
    /// The space's own footer as HTML, for a generator's theme to show. Its links are those of the file at `path`.
    func footer(of edition: Edition, at path: String, shared: Page.Shared) -> String? {
        guard !edition.frame.footer.isEmpty else { return nil }
        let page = Page(path: path, locale: edition.locale, in: shared)
        let piece = PagePiece(part: DocumentPart(edition.frame.footerView, locale: edition.locale, owner: nil))
        var result = PageResult()
        return page.string(of: [piece], with: page.prepared(html), reportingTo: &result).output
    }

    /// What a template in `static/` writes. Values are escaped where the file is markup.
    func text(at path: String, by template: Template, shared: Page.Shared) throws -> String {
        let place = SitePlace.overview(title: title)
        guard !Self.isMarkup(path) else {
            return try html(at: path, in: editions[0], place, by: [template], shared: shared)
        }
        let page = Page(path: path, locale: editions[0].locale, in: shared)
        let templated = TemplatedPage(page, content: nil, pieces: [], place: place)
        templated.plainSyntax = PlainSyntax(suffix: Path.suffix(of: path))
        let renderer = page.prepared(RichTextRenderer<PlainTextTarget>(configuration: html.configuration))
        let text = templated.written(by: [template], as: RenderScope<PlainTextTarget>.self, with: renderer)
        if let failure = templated.result.failure { throw failure }
        return text
    }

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
