import RichTextModel
import RichTextRender

// What may be quoted of a page whose templates could leave something out.

extension SiteMap {
    /// Where the page may lack something that the built-in renderers would show.
    func omissions(on item: Item) -> Omissions {
        guard let templates = layout.pipeline.configuration.templates?.set else { return omissions }
        let variants = templates.pageTemplates(for: item.body.record, isHome: isHome(item))
        return variants.flatMap(\.all).allSatisfy(templates.isCopyOfBuiltIn) ? omissions : .anywhere
    }

    /// Whether the page may lack the words or the picture of its teaser. An article's are from its own fields.
    private func mayLackTeaser(_ item: Item) -> Bool {
        omissions(on: item) >= (item.page.form == .article ? .anywhere : .inEmbeddedEntries)
    }

    func isHome(_ item: Item) -> Bool { edition(for: item.body.locale).home === item }

    /// What the page shows, found by rendering it once more. It is nil where that is sure to include its teaser.
    func shownText(of item: Item, on page: Page) -> ShownText? {
        guard mayLackTeaser(item) else { return nil }
        // A mistake in a template is reported when the page itself is written.
        var ignored = PageResult()
        let html = try? SitePage(page, as: item, in: self).used(for: .trial).html(reportingTo: &ignored)
        return ShownText(html: html ?? "")
    }

    /// A page is in several lists, so its teaser is made once. `content` saves reading the page again.
    func teaser(
        of item: Item, from content: PageContent? = nil, links: FolderLinks?, in context: ProviderContext
    )
        -> Teaser
    {
        let isTrial = context.environment[PagePurpose.self] == .trial
        if !isTrial, let known = item.cachedTeaser.withLock({ $0 }) { return known }
        let planned = content?.page ?? item.page
        guard !isTrial else { return Teaser(of: planned, in: context, within: nil) }
        let shown = mayLackTeaser(item) ? shownText(of: item, on: page(of: item, links: links)) : nil
        let teaser = Teaser(of: planned, in: context, within: shown)
        item.cachedTeaser.withLock { $0 = teaser }
        return teaser
    }

    /// Gives the card of an embedded page the summary that it has in lists, where its own words may be hidden.
    func summaries(links: FolderLinks?) -> PageSummaries.Value {
        { [self] entry, context in
            guard let path = plan.path(of: entry, locale: context.environment.locale), let item = items[path],
                mayLackTeaser(item)
            else { return nil }
            return teaser(of: item, links: links, in: context).summary ?? ""
        }
    }

    private func page(of item: Item, links: FolderLinks?) -> Page {
        let shared = Page.Shared(layout.context, configuration: layout.pipeline.configuration, links: links)
        return Page(item.body, at: item.path, in: shared)
    }
}
