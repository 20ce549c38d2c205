import RichTextModel
import RichTextRender

/// What a page's head, its card and a feed say about it.
struct Teaser: Sendable {
    let wholeSummary: String?
    /// The same on one short line.
    let summary: String?
    let picture: Resource?

    init(of content: PageContent, in outer: ProviderContext) {
        let context = outer.inLocale(content.facts.body.locale)
        var isExcerpt = false
        wholeSummary = content.facts.summary(opening: content.opening) {
            isExcerpt = true
            return context.excerpt(of: $0)
        }
        summary =
            isExcerpt
            ? wholeSummary : wholeSummary.map { RichTextDocument([.paragraph([.text($0)])]).excerpt() }
        picture = content.facts.picture(opening: content.opening)
    }
}
