import RichTextModel
import RichTextRender

/// What a card or a feed says about a page. Only the start of its body is read for that.
struct Teaser: Sendable {
    let summary: String?
    let picture: Resource?

    init(of body: SourceDocument, in outer: ProviderContext) {
        let context = outer.inLocale(body.locale)
        let facts = PageFacts(body, in: context.pages)
        let opening = body.value.storedDocument?.opening ?? body.document
        let whole = facts.summary(opening: opening) { context.excerpt(of: $0) }
        summary = whole.map { RichTextDocument([.paragraph([.text($0)])]).excerpt() }
        picture = facts.picture(opening: opening)
    }
}
