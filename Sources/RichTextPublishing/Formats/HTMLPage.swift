import RichTextModel
import RichTextRender

/// A whole web page around an entry: its title, its picture and all its rich text, in the order of its fields.
struct HTMLPage {
    static let closing: String = "</main>\n</body>\n</html>\n"

    let page: Page
    /// The first blocks of the body, which are enough for a title and a description however long it is.
    let start: RichTextDocument

    private(set) var headings: [(level: Int, text: String)] = []

    init(_ page: Page) {
        let limit = 1_000
        var page = page
        let blocks = page.parts.first?.firstBlocks(atLeast: limit) ?? []
        // Where that is the whole body, rendering need not decode it again.
        if blocks.count < limit, case .document(var body)? = page.parts.first,
            let stored = body.value.storedDocument
        {
            body.document = RichTextDocument(blocks, data: stored.data)
            page.parts[0] = .document(body)
        }
        self.page = page
        start = RichTextDocument(blocks)
        headings = start.headings
    }

    /// Reads only as much as a card or a feed needs: the description and the picture.
    init(teaserOf body: SourceDocument, in shared: Page.Shared, shownAt path: String? = nil) {
        var page = Page(body, in: shared)
        page.path = path
        self.page = page
        start = RichTextDocument(page.parts[0].firstBlocks(atLeast: 8))
    }

    var opening: String {
        let direction = page.locale.map { Self.isRightToLeft($0) ? "rtl" : "ltr" } ?? "auto"
        let meta = description.map { "<meta name=\"description\" content=\"\(HTMLTarget.escape($0))\">\n" }
        return """
            <!DOCTYPE html>
            <html lang="\(HTMLTarget.escape(page.locale ?? "und"))" dir="\(direction)">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\(HTMLTarget.escape(page.title ?? headings.first?.text ?? "Untitled"))</title>
            \(meta ?? "")<style>
            \(Self.stylesheet)\(HTMLTarget.stylesheet)</style>
            </head>
            <body>
            <main>

            """
    }

    /// The title, the fields before the body, the picture, the body, and the later fields under their names.
    func parts(in context: ProviderContext) -> [Page.Part] {
        // A web page's title often adds the site's name to its own heading.
        guard let entry = page.entry else {
            return (headings.contains { $0.level == 1 } ? [] : titleParts) + page.parts
        }
        return titleParts + parts(of: entry, in: context)
    }

    func parts(of entry: Resource, in context: ProviderContext) -> [Page.Part] {
        var before: [Page.Part] = []
        var after: [Page.Part] = []
        let position = entry.fields.firstIndex { $0.key == page.bodyField } ?? 0
        for (index, field) in entry.fields.enumerated() where index != position || field.key != page.bodyField {
            guard let document = field.value.document else { continue }
            if index <= position {
                before.append(.added(document.content))
            } else if !document.content.plainText.isEmpty || !document.links.isEmpty {
                after.append(.added([.heading(level: 2, [.text(field.key.humanized)])] + document.content))
            }
        }
        if let picture = picture(of: entry, in: context) { before.append(.added([.embed(picture)])) }
        return before + page.parts + after
    }

    /// The title as a heading, unless the body starts with it.
    var titleParts: [Page.Part] {
        let first = headings.first
        guard let title = page.title, first?.level != 1 || first?.text.trimmed != title.trimmed else {
            return []
        }
        return [.added([.heading(level: 1, [.text(title)])])]
    }

    /// The address of the picture that stands for the page elsewhere.
    func picture(in context: ProviderContext) -> String? {
        let links = (page.entry?.fields ?? [:]).flatMap { $0.value.links(atMost: 8) } + start.links
        return links.lazy.filter { $0.kind == .asset }.compactMap(context.optionalResource).first {
            $0.file?.category == "image"
        }.flatMap(context.address)
    }

    /// The entry's first image that the body doesn't show itself.
    private func picture(of entry: Resource, in context: ProviderContext) -> ResourceLink? {
        let embedded = Set(start.links.map(\.id))
        return entry.fields.flatMap { $0.value.links(atMost: 8) }.first {
            !embedded.contains($0.id) && context.optionalResource(for: $0)?.file?.category == "image"
        }
    }

    var description: String? { nonEmpty(summary ?? excerpt) }

    /// The description, cut to the length of an excerpt.
    var shortDescription: String? {
        nonEmpty(summary.map { RichTextDocument([.paragraph([.text($0)])]).excerpt() } ?? excerpt)
    }

    private var summary: String? {
        for name in ["metaDescription", "description", "summary", "excerpt"] where name != page.bodyField {
            if let text = page.entry?[name]?.string { return text }
            if let document = page.entry?[name]?.document {
                return document.excerpt(resources: page.resources, locale: page.locale)
            }
        }
        return nil
    }

    private var excerpt: String { start.excerpt(resources: page.resources, locale: page.locale) }

    private func nonEmpty(_ text: String) -> String? { text.isEmpty ? nil : text }

    static func isRightToLeft(_ locale: String) -> Bool {
        let parts = locale.lowercased().split { $0 == "-" || $0 == "_" }
        if parts.contains("latn") { return false }
        return parts.contains("arab")
            || ["ar", "he", "iw", "fa", "ur", "ps", "yi", "dv", "ckb", "sd", "ug"].contains(parts.first ?? "")
    }
}
