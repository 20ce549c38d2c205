/// What words in the names of fields and content types usually mean. A guess turns to these after the structure.
///
/// A name is matched by its whole words, so `lifestyle` is no style.
package enum Vocabulary {
    // MARK: Not for visitors

    /// At the start of a name. "internal" counts anywhere.
    package static let editors: Set<String> = [
        "internal", "admin", "cms", "editor", "editors", "editorial", "hidden",
    ]
    package static let secret: Set<String> = ["token", "secret", "password"]
    /// For search engines and social networks.
    package static let head: Set<String> = [
        "seo", "meta", "metadata", "og", "canonical", "noindex", "nofollow", "robots",
    ]
    /// For the website's code, however long the value is.
    package static let machinery: Set<String> = [
        "analytics", "aria", "css", "html", "script", "json", "schema", "keywords", "class", "classes", "query",
    ]
    /// At the end of the name of a value that identifies, sorts or styles something.
    package static let setting: Set<String> = [
        "id", "key", "anchor", "locale", "language", "order", "columns", "template", "theme", "variant",
        "style",
        "size", "align", "alignment", "layout", "position", "icon", "type", "width", "height", "ratio",
        "background", "color", "colour", "palette", "mode", "target", "format", "padding", "margin", "spacing",
        "orientation", "direction", "status",
    ]

    // MARK: Texts

    /// Best first.
    package static let heading: [String] = ["headline", "heading", "title", "header", "question", "name"]
    /// They make a heading or a name that of something else, as in `jobTitle`.
    package static let notHeading: Set<String> = [
        "sub", "job", "file", "first", "last", "user", "author", "company",
    ]
    package static let kicker: Set<String> = ["kicker", "eyebrow", "overline", "pretitle", "badge"]
    /// Best first.
    package static let summary: [String] = ["summary", "description", "excerpt", "teaser", "intro", "subtitle"]
    package static let body: Set<String> = ["body", "content", "text", "markdown", "copy"]
    /// With those above, the names of texts that are read even where they are one lower-case word.
    package static let prose: Set<String> = ["label", "answer", "value", "subheading", "tagline"]
    package static let caption: Set<String> = ["caption", "credit", "attribution", "copyright"]
    package static let alternative: Set<String> = ["alt", "alternative"]
    package static let date: Set<String> = ["date", "published"]

    // MARK: Links and references

    package static let button: Set<String> = ["cta", "button", "link", "action"]
    package static let label: Set<String> = ["text", "label", "title", "name"]
    package static let destination: Set<String> = [
        "link", "url", "href", "uri", "target", "page", "to", "destination",
    ]
    package static let picture: Set<String> = [
        "image", "picture", "photo", "thumbnail", "poster", "logo", "icon", "avatar",
    ]
    package static let icon: Set<String> = ["icon", "avatar"]
    /// Who wrote a page, or where it is filed.
    package static let byline: Set<String> = [
        "author", "authors", "by", "category", "categories", "topic", "topics",
    ]
    package static let sections: Set<String> = [
        "section", "sections", "content", "block", "blocks", "component", "components", "module", "modules",
        "slices", "body", "hero",
    ]

    // MARK: Content types

    package static let menu: Set<String> = ["menu", "nav", "navigation", "navbar", "header"]
    /// With those for the menu, the names of what is around every page.
    package static let frame: Set<String> = ["footer", "site", "global", "settings", "config", "layout"]
    package static let home: Set<String> = ["home", "homepage", "index", "frontpage"]
    package static let person: Set<String> = ["person", "author", "profile", "member", "testimonial"]
}

extension FieldName {
    /// Whether it is the name or the note by which editors know an entry, such as `internalName`.
    package var isForEditors: Bool {
        // A link within the site is "internal" too.
        guard !ends(in: Vocabulary.destination), last != "links" else { return false }
        let startsSo = words.first.map(Vocabulary.editors.contains) ?? false
        let isEntrysName = words.suffix(2) == ["entry", "name"] || words.suffix(2) == ["entry", "title"]
        return words.contains("internal") || (startsSo && words.count > 1) || isEntrysName
    }

    /// Ninetailed keeps the variants of a component, and who gets to see them, in fields and types that start so.
    package var isForPersonalization: Bool { words.first == "nt" }

    package var isSecret: Bool { ends(in: Vocabulary.secret) || words.suffix(2) == ["api", "key"] }
}
