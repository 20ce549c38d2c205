// What the names of fields and content types usually mean. A configuration's `parts` overrules all of it.

extension FieldName {
    // MARK: Never shown

    /// Ninetailed keeps the variants of a component, and who gets to see them, in fields and types that start so.
    package var isPersonalization: Bool { words.first == "nt" }

    /// For search engines and social networks.
    package var isForHead: Bool { has(anyOf: Words.head) }

    /// For the website's code, whatever the value is.
    var isMachinery: Bool { isPersonalization || isForHead || has(anyOf: Words.machinery) }

    package var isForReaders: Bool { !isMachinery }

    /// A text that names, sorts or styles something.
    var isSetting: Bool { ends(in: Words.setting) }

    // MARK: Texts

    /// How well the field serves as a heading, from 0 for the best. Nil where it doesn't.
    var rankAsHeading: Int? {
        guard !has(anyOf: Words.notHeading), !isKicker, !isLabel else { return nil }
        return Words.heading.firstIndex(of: last).map { $0 * 2 + (words.count > 1 ? 1 : 0) }
    }

    /// The small line above a heading.
    var isKicker: Bool { ends(in: Words.kicker) || isOne(of: Words.kicker) }

    /// A picture's text alternative.
    var isAlternative: Bool { has(anyOf: Words.alternative) }

    /// The words of a button.
    var isLabel: Bool { has(anyOf: Words.button) && (ends(in: Words.label) || ends(in: Words.call)) }

    /// Meant to be read, even where the value is one lower-case word or a number.
    var isProse: Bool { ends(in: Words.prose) }

    /// A page's own account of what it holds.
    package var isSummary: Bool { isOne(of: Words.summary) }

    // MARK: References

    /// Leads elsewhere, in place of holding something.
    var isDestination: Bool { ends(in: Words.destination) }

    var isPicture: Bool { has(anyOf: Words.picture) }

    var isIcon: Bool { has(anyOf: Words.icon) }

    /// Says who wrote a page or where it is filed.
    package var isAboutPage: Bool { ends(in: Words.aboutPage) }

    /// Leads to what surrounds an entry, or is on every page.
    var isSurrounding: Bool { ends(in: Words.surrounding) }

    var soundsLikeSections: Bool { has(anyOf: Words.sections) }

    // MARK: Content types

    var isPerson: Bool { has(anyOf: Words.person) }

    /// The name without the words that only tell a button's label from its address: `primaryCtaText` is "primary".
    var owner: [String] {
        words.filter {
            !Words.button.contains($0) && !Words.label.contains($0) && !Words.destination.contains($0)
        }
    }
}

private enum Words {
    static let head: Set<String> = ["seo", "meta", "metadata", "og", "canonical", "noindex", "nofollow"]
    static let machinery: Set<String> = [
        "analytics", "tracking", "gtm", "utm", "aria", "css", "config", "configuration", "settings", "options",
        "parameters", "params", "experiment", "experiments", "audience", "audiences", "mobile", "redirect",
        "redirects", "schema",
    ]
    static let setting: Set<String> = [
        "slug", "id", "key", "anchor", "uuid", "identifier", "handle", "locale", "language", "lang", "keywords",
        "order", "orientation", "direction", "columns", "template", "appearance", "animation", "html", "script",
        "json", "path", "status",
    ]

    /// Best first.
    static let heading: [String] = ["headline", "heading", "title", "header", "question", "name"]
    static let notHeading: Set<String> = [
        "sub", "job", "file", "first", "last", "user", "class", "icon", "image", "alt", "author", "company",
    ]
    static let kicker: Set<String> = [
        "kicker", "eyebrow", "overline", "pretitle", "supertitle", "preheading", "preheadline", "badge",
    ]
    static let alternative: Set<String> = ["alt", "alternative"]
    static let button: Set<String> = ["cta", "button", "btn", "link", "action"]
    static let call: Set<String> = ["cta", "button", "action"]
    static let label: Set<String> = ["text", "label", "title", "copy", "caption", "name"]
    static let prose: Set<String> = [
        "text", "label", "title", "subtitle", "heading", "subheading", "subhead", "subline", "headline", "name",
        "description", "summary", "body", "content", "copy", "caption", "quote", "source", "answer", "value",
        "price", "amount", "rating", "year", "phone", "duration", "stat", "unit", "tagline",
    ]
    static let summary: Set<String> = ["description", "summary", "excerpt", "teaser"]

    static let destination: Set<String> = ["link", "url", "href", "uri", "target", "page", "destination", "to"]
    static let picture: Set<String> = [
        "image", "img", "picture", "photo", "thumb", "thumbnail", "poster", "icon", "logo", "avatar",
    ]
    static let icon: Set<String> = ["icon", "avatar"]
    static let aboutPage: Set<String> = [
        "author", "authors", "by", "category", "categories", "tag", "tags", "topic", "topics",
    ]
    static let surrounding: Set<String> = [
        "parent", "breadcrumb", "breadcrumbs", "navigation", "nav", "menu", "footer", "theme", "site", "layout",
    ]
    static let sections: Set<String> = [
        "section", "sections", "content", "contents", "block", "blocks", "component", "components", "module",
        "modules", "slice", "slices", "body", "hero", "banner", "widgets",
    ]

    static let person: Set<String> = [
        "person", "people", "author", "profile", "member", "staff", "speaker", "employee", "contributor",
        "team",
        "testimonial", "review", "quote",
    ]
}
