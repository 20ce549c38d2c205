import RichTextModel
import RichTextRender

/// Links and lists in HTML, as seen from one file of a site.
struct SiteLinks {
    let site: SiteMap
    let path: String
    let edition: Edition
    /// What comes before each address.
    var root: String = ""

    init(_ site: SiteMap, from path: String, locale: String?) {
        self.site = site
        self.path = path
        edition = site.edition(for: locale)
    }

    func address(of target: String) -> String {
        (root + target.builtPage.relativeAddress(from: path))
            .escaped
    }

    func link(_ words: String, to target: String) -> String {
        "<a href=\"\(address(of: target))\">\(words.escaped)</a>"
    }

    func time(_ date: Timestamp?) -> String? {
        guard let date else { return nil }
        let months = [
            "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
            "November", "December",
        ]
        let isEnglish = (edition.locale ?? "en").hasPrefix("en")
        let words = isEnglish ? "\(date.day) \(months[date.month - 1]) \(date.year)" : date.date
        return "<time datetime=\"\(date.text)\">\(words)</time>"
    }

    /// The first pages of each section, and all the tags.
    func overview(_ shared: Page.Shared) -> String {
        let suffix = site.site.generator.suffix
        let sections = edition.sections.map { section in
            let first = section.path(ofPage: 0, suffix: suffix)
            let more =
                section.items.count > 6
                ? "<p class=\"more\">\(link("\(section.title) (\(section.items.count)) →", to: first))</p>\n"
                : ""
            return "<h2 class=\"section\">\(link(section.title, to: first))</h2>\n"
                + cards(section.items.prefix(6), shared) + more
        }
        let tags = edition.tags.map {
            "<span>\(link("#" + $0.title, to: $0.path(ofPage: 0, suffix: suffix)))</span>"
        }
        return sections.joined()
            + (tags.isEmpty ? "" : "<p class=\"facts tags\">\(tags.joined(separator: " "))</p>\n")
    }

    /// One page of a list, with links to the first, the last and the nearest others.
    func page(_ number: Int, of listing: Edition.Listing, _ shared: Page.Shared) -> String {
        let numbers = ([0] + (number - 2...number + 2) + [listing.pageCount - 1]).filter {
            (0..<listing.pageCount).contains($0)
        }.uniqued()
        let steps = numbers.map {
            $0 == number
                ? "<strong aria-current=\"page\">\($0 + 1)</strong>"
                : link("\($0 + 1)", to: listing.path(ofPage: $0, suffix: site.site.generator.suffix))
        }
        return cards(listing.items(onPage: number), shared)
            + (numbers.count > 1 ? "<p class=\"pager\">\(steps.joined(separator: " "))</p>\n" : "")
    }

    private func cards(_ items: ArraySlice<SiteMap.Item>, _ shared: Page.Shared) -> String {
        let configuration = Page(items: [], in: shared).prepared(site.html).configuration
        let policy = AddressPolicy(schemes: ["http", "https"])
        let cards = items.map { item in
            var page = Page(item.body, in: shared)
            page.path = path
            let teaser = Teaser(of: item, in: shared)
            let picture = teaser.picture.flatMap(page.providerContext(configuration).address).flatMap(
                policy.check)
            let parts = [
                picture.map { "<img src=\"\($0.escaped)\" alt=\"\" loading=\"lazy\">" },
                "<h3>\(link(item.title, to: item.path))</h3>",
                time(item.date),
                teaser.summary.map { "<p>\($0.escaped)</p>" },
            ]
            let language =
                item.body.locale.flatMap { $0 == edition.locale ? nil : " lang=\"\($0.escaped)\"" } ?? ""
            return "<li\(language)>\(parts.compactMap(\.self).joined())</li>\n"
        }
        return "<ul class=\"cards\">\n\(cards.joined())</ul>\n"
    }
}

extension String {

    /// The text on one line, for HTML and XML.
    var escaped: String {
        guard !isPlainASCII else { return HTMLTarget.escape(self) }
        // XML allows neither U+FFFE nor U+FFFF.
        let allowed =
            unicodeScalars.contains { $0.value | 1 == 0xFFFF }
            ? String(String.UnicodeScalarView(unicodeScalars.lazy.filter { $0.value | 1 != 0xFFFF })) : self
        return HTMLTarget.escape(ControlCharacters.neutralized(allowed))
    }
}

/// What a card or a feed says about a page. Only the start of its body is read for that.
struct Teaser {
    let summary: String?
    let picture: Resource?

    init(of item: SiteMap.Item, in shared: Page.Shared) {
        let facts = PageFacts(item.body, in: shared.context(locale: item.body.locale))
        let opening = item.body.value.storedDocument?.opening ?? item.body.document
        summary = facts.summary(opening: opening).map { RichTextDocument([.paragraph([.text($0)])]).excerpt() }
        picture = facts.picture(opening: opening)
    }
}
