import RichTextModel
import RichTextRender

/// What a page's head, its card and a feed say about it.
struct Teaser: Sendable {
    let wholeSummary: String?
    /// The same on one short line.
    let summary: String?
    let picture: Resource?

    /// `page` is what the page shows, where its templates may leave something out.
    init(of content: PageContent, in outer: ProviderContext, within page: ShownText?) {
        let context = outer.inLocale(content.facts.body.locale)
        let facts = content.facts
        let isTrial = outer.environment[PagePurpose.self] == .trial
        var isExcerpt = false
        let found = facts.summary(opening: content.opening) {
            isExcerpt = true
            let excerpt = isTrial ? "" : context.excerpt(of: $0)
            return page.map { $0.shownStart(of: excerpt) ?? "" } ?? excerpt
        }
        // The description for search engines is written to be quoted.
        let isQuotable = isExcerpt || found == facts.head.description || page?.mentions(found ?? "") ?? true
        wholeSummary = isQuotable ? found : nil
        summary =
            isExcerpt
            ? wholeSummary : wholeSummary.map { RichTextDocument([.paragraph([.text($0)])]).excerpt() }

        guard isTrial || page != nil else {
            picture = facts.picture(opening: content.opening)
            return
        }
        let inBody = isTrial ? nil : facts.picture(opening: content.opening)
        let isShown = inBody?.file.map { page?.mentions($0.name) ?? false } ?? false
        picture = isShown ? inBody : facts.ownPicture
    }
}
