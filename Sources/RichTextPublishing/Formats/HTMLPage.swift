import RichTextModel
import RichTextRender

/// A whole web page around an entry: its title, its picture and all its rich text, in the order of its fields.
struct HTMLPage {
    static let closing: String = "</main>\n</body>\n</html>\n"

    let page: Page
    /// The first blocks of the body, which are enough for a title and a description however long it is.
    let start: RichTextDocument

    init(_ page: Page, blocks: Int = 1_000) {
        self.page = page
        start = RichTextDocument(page.parts.first?.firstBlocks(atLeast: blocks) ?? [])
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
            <title>\(HTMLTarget.escape(page.title ?? start.outline.first?.text ?? "Untitled"))</title>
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
            return (start.outline.contains { $0.level == 1 } ? [] : titleParts) + page.parts
        }
        return titleParts + parts(of: entry, in: context)
    }

    func parts(of entry: Resource, in context: ProviderContext) -> [Page.Part] {
        var (before, after) = ([Page.Part](), [Page.Part]())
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
        let first = start.outline.first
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

    var description: String? {
        let fields: [String] = ["metaDescription", "description", "summary", "excerpt"].filter {
            $0 != page.bodyField
        }
        let summaries = fields.compactMap { page.entry?[$0] }.compactMap {
            $0.string ?? $0.document?.excerpt(resources: page.resources, locale: page.locale)
        }
        let text = summaries.first ?? start.excerpt(resources: page.resources, locale: page.locale)
        return text.isEmpty ? nil : text
    }

    static func isRightToLeft(_ locale: String) -> Bool {
        let parts = locale.lowercased().split { $0 == "-" || $0 == "_" }
        if parts.contains("latn") { return false }
        return parts.contains("arab")
            || ["ar", "he", "iw", "fa", "ur", "ps", "yi", "dv", "ckb", "sd", "ug"].contains(parts.first ?? "")
    }
}
