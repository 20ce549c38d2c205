import RichTextLiquid
import RichTextModel
import RichTextRender

/// One page of a site with its place and its parts, as a generator gets it to write.
struct SitePage {
    private(set) var page: Page
    let item: SiteMap.Item
    let site: SiteMap
    let content: PageContent
    let pieces: [PagePiece]

    /// The page has the item's body, after any transform.
    init(_ page: Page, as item: SiteMap.Item, in site: SiteMap) {
        self.page = page
        self.item = item
        self.site = site
        content = PageContent(of: PlannedPage(page.body ?? item.body, in: page.shared.context), scope: .site)
        pieces = page.pieces(of: content) + Self.referrers(of: page, content, in: site)
    }

    /// A page that has next to nothing to say, such as an author's, lists the pages that name it.
    private static func referrers(of page: Page, _ content: PageContent, in site: SiteMap) -> [PagePiece] {
        let namesOthers = content.parts.contains { $0.scope == .site && $0.field != nil }
        guard !page.isComposed, !namesOthers, let ids = page.entry.flatMap({ site.referrers[$0.id] }),
            !content.opening.hasText(longerThan: 299)
        else { return [] }
        let teasers = PageContent.teasers(of: ids.uniqued().prefix(200).map { ResourceLink(.entry, id: $0) })
        return [PagePiece(part: DocumentPart(teasers, locale: page.locale, owner: page.entry))]
    }

    func used(for purpose: PagePurpose) -> SitePage {
        var copy = self
        copy.page.purpose = purpose
        return copy
    }

    /// The user's templates for it, the most particular first.
    var templates: [TemplateSet.Variants] { page.templates(isHome: site.isHome(item)) }

    func templated() -> TemplatedPage {
        TemplatedPage(page, content: content, pieces: pieces, place: .item(item))
    }

    /// All of it in a finished site, and its body for a generator, which has a theme for the rest.
    func html(reportingTo result: inout PageResult) throws -> String {
        if let format = site.ownFormat {
            return try PageOutput.collecting(reportingTo: &result) { try format.write(page, to: &$0) }.string
        }
        let templates = templates
        let templated = templated()
        let isFinished = site.site.kind == .html
        let text = templated.written(
            by: isFinished ? templates.compactMap(\.html) + Look.sitePages(named: ["page"]) : [],
            as: HTMLScope.self,
            with: page.prepared(site.html).inPage(of: page.direction(titled: templated.title)),
            arrangement: isFinished ? templates.arrangement : templates.compactMap(\.markdown).first)
        result.append(templated.result)
        // A generator's theme shows the summary that an editor has written.
        return isFinished ? text : (content.page.lead?.escaped ?? "") + text
    }

    /// The front matter for a generator: a file's own, or an entry's fields with those of what it links to.
    ///
    /// A key for which `isReserved` holds would change how the generator treats the page, so it gets a prefix.
    func frontMatter(
        renderer: RichTextRenderer<MarkdownTarget>, reportingTo result: inout PageResult,
        isReserved: (_ key: String, JSONValue) -> Bool
    ) -> JSONObject {
        var fromEntry = EntryFrontMatter(page: page, renderer: page.prepared(renderer))
        fromEntry.expandsLinks = true
        let own =
            page.entry.map { fromEntry.values(of: $0, reportingTo: &result) } ?? item.body.frontMatter?.values
        var values = JSONObject()
        for (key, value) in own ?? [:] {
            let completed = value.string.flatMap(Timestamp.init(_:)).map { JSONValue($0.text) } ?? value
            values.members.append((isReserved(key.lowercased(), value) ? "contentful_" + key : key, completed))
        }
        values["title"] = JSONValue(item.title)
        values["date"] = item.date.map { JSONValue($0.text) }
        values["tags"] = item.tags.isEmpty ? nil : JSONValue(item.tags.map { JSONValue($0) })
        // Drafts are in the folder only where they were asked for.
        values["draft"] = nil
        return values
    }
}
