import RichTextLiquid
import RichTextModel
import RichTextRender

// The `page` of a template.
extension TemplatedPage {
    static let names: [String] =
        SiteValues.pageNames + [
            "heading", "anchor", "lead", "contents", "long", "landing", "seo_title", "robots", "preview",
            "markdown",
            "translations", "authors", "section", "previous", "next", "pages", "sections", "numbers",
        ]

    var title: String? {
        place?.title ?? content?.page.title ?? page.title ?? opening.headings.first?.text
    }

    private var opening: RichTextDocument {
        content?.opening ?? page.documents.first?.part().document ?? RichTextDocument()
    }

    func value(in scope: any TemplateScope) -> Value {
        let site = SiteValues(in: scope)
        return .object(
            LazyObject(words: title ?? "", identity: page.path, names: SiteValues.pageNames) { [self] name in
                place.flatMap { site.member(name, of: $0) } ?? member(name, in: scope)
            })
    }

    private func member(_ name: String, in scope: any TemplateScope) -> Value? {
        let facts = content?.page
        switch name {
        case "title": return Value(title)
        case "heading": return Value(heading)
        case "anchor": return Value(heading.map(Anchors.slug))
        case "lead": return Value(lead)
        case "summary": return Value(teaser(in: scope)?.description)
        case "url": return Value(address: page.entry.flatMap(scope.address))
        case "date": return Value(facts?.date?.text)
        case "lang": return Value(page.locale)
        case "dir": return .text(page.dirAttribute(titled: title))
        case "type": return Value(page.entry?.contentType)
        case "entry":
            return page.entry == nil ? facts.map { Value(JSONValue($0.fields)) } : scope.value(of: page.entry)
        case "tags": return .list(facts?.tags.map(Value.text) ?? [])
        case "authors": return .list(authors(in: scope))
        case "image": return scope.value(of: teaser(in: scope)?.picture)
        case "preview":
            return Value(
                address: teaser(in: scope)?.picture.flatMap { absoluteAddress(of: $0, in: scope) })
        case "seo_title": return Value(facts?.head.title)
        case "robots": return Value(facts?.head.robots)
        case "landing": return .bool(page.isComposed)
        case "long":
            let headings = opening.content.count { if case .heading = $0 { true } else { false } }
            return .bool(headings >= 4 && opening.hasText(longerThan: 1_500))
        case "contents":
            return .list(
                contents.map {
                    Value(members: [
                        "level": .integer($0.level), "text": .text($0.text), "anchor": .text($0.anchor),
                    ])
                })
        case "translations": return .list([])
        default: return nil
        }
    }

    private func teaser(in scope: any TemplateScope) -> Teaser? {
        guard let content else { return nil }
        let isTrial = page.purpose == .trial
        guard case .item(let item) = place, let site = scope.setup.links?.siteMap else {
            return Teaser(of: content.page, in: scope.context, within: isTrial ? nil : shownText())
        }
        guard isTrial || site.writesUnchanged(item) else {
            return Teaser(of: content.page, in: scope.context, within: site.shownText(of: item, on: page))
        }
        return site.teaser(of: item, from: content, links: scope.setup.links, in: scope.context)
    }

    /// The authors and the categories, each with its `title` and, if it has a page, its `url`.
    private func authors(in scope: any TemplateScope) -> [Value] {
        (content?.page.byline ?? []).map { name, entry in
            let url = entry.flatMap(scope.address)
            return .object(
                LazyObject(words: name, names: ["title", "url"]) {
                    ["title": .text(name), "url": Value(address: url)][$0]
                })
        }
    }

    /// A picture's address is relative to the page, where the picture is a copy.
    private func absoluteAddress(of picture: Resource, in scope: any TemplateScope) -> String? {
        guard let address = scope.address(of: picture)?.withScheme else { return nil }
        guard !address.isWebAddress else { return address }
        let path = address.percentDecoded.pieces(separatedBy: "/").drop { $0 == ".." }.joined(separator: "/")
        return scope.setup.links?.siteMap?.url(of: path)
    }
}
