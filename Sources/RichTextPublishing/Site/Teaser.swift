import RichTextModel
import RichTextRender

/// What a page's head, its card and a feed say about it.
struct Teaser: Sendable {
    /// The summary on one short line.
    let summary: String?
    /// What the page's head says: the description for search engines, or else the whole summary.
    let description: String?
    let picture: Resource?

    /// `shown` is what the page shows, where its templates may leave something out.
    init(of page: PlannedPage, in outer: ProviderContext, within shown: ShownText?) {
        let context = outer.inLocale(page.body.locale)
        let isTrial = outer.environment[PagePurpose.self] == .trial
        let forEngines = page.head.description
        var isExcerpt = false
        let found = page.summary {
            isExcerpt = true
            let excerpt = isTrial ? "" : context.excerpt(of: $0)
            return shown.map { $0.shownStart(of: excerpt) ?? "" } ?? excerpt
        }
        // The description for search engines is written to be quoted.
        let isQuotable = isExcerpt || found == forEngines || shown?.mentions(found ?? "") ?? true
        let whole = isQuotable ? found : forEngines
        summary = whole.map(PlannedPage.shortened)
        description = forEngines ?? whole

        guard isTrial || shown != nil else {
            picture = page.picture
            return
        }
        let inBody = isTrial ? nil : page.picture
        let isShown = inBody?.file.map { shown?.mentions($0.name) ?? false } ?? false
        picture = isShown ? inBody : page.ownPicture
    }
}
