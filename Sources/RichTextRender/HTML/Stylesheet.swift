extension HTMLTarget {
    /// The classes that the built-in renderers write, but for those that name a language or a content type.
    package static let classNames: [String] = [
        "card", "title", "caption", "placeholder", "task", "contents", "callout", "note", "tip", "info",
        "important",
        "warning", "caution", "danger", "columns", "fixed", "natural", "flexible", "float", "left", "right",
        "keyword",
        "string", "literal", "type", "symbol", "comment", "inserted", "deleted", "section", "split", "text",
        "media",
        "head", "kicker", "icon", "buttons", "button", "items", "gallery", "teasers", "price", "figure",
        "statistic",
        "quotation", "offer", "question", "byline", "prose",
    ].map { "rt-" + $0 }

    /// CSS for the `rt-` classes: cards, stacks, the sections of a page, and floats that stack on a phone.
    ///
    /// It takes its colours from the text around it, so that it suits any page.
    public static let stylesheet: String = String(decoding: PackageResources.classes_css, as: UTF8.self)
}
