/// The groups of elements that HTML's parser and a browser's default styles treat alike.
enum Tags {
    static let void: Set<String> = names(
        "area base basefont bgsound br col embed frame hr image img input keygen link meta param source track wbr"
    )
    static let rawText: Set<String> = names("iframe noembed noframes script style textarea title xmp")
    static let formatting: Set<String> = names("a b big code em font i nobr s small strike strong tt u")
    static let lists: Set<String> = names("ul ol menu dir")
    static let tableParts: Set<String> = names("table caption colgroup thead tbody tfoot tr td th")
    /// An end tag doesn't reach past these.
    static let boundaries: Set<String> = names("table caption td th object applet marquee")

    /// The elements that start on a line of their own and mean nothing more here.
    static let plainBlocks: Set<String> = names(
        "address article aside body center dd div dl fieldset figure footer form header hgroup html legend main nav optgroup option search section summary caption thead tbody tfoot tr td th"
    )
    /// The parser's "special" elements, which an inline element's end tag doesn't close.
    static let special: Set<String> = plainBlocks.union(lists).union(tableParts).union(boundaries).union(
        names("blockquote button details dt figcaption h1 h2 h3 h4 h5 h6 hr li listing p pre select"))
    static let inlineSpecial: Set<String> = names("button object applet")
    /// What is never shown as text.
    static let unshown: Set<String> = names(
        "head script style noscript template title meta link base datalist map rp param source track noembed noframes xml annotation annotation-xml"
    )

    /// For each start tag, the open elements that it ends.
    static let endedByStart: [String: Set<String>] = {
        var ended = Dictionary(
            uniqueKeysWithValues: names("p div ul ol dl blockquote pre h1 h2 h3 h4 h5 h6 section").map {
                ($0, Set(["p"]))
            })
        ended["li"] = names("p li")
        ended["dt"] = names("p dt dd")
        ended["dd"] = names("p dt dd")
        ended["option"] = ["option"]
        ended["td"] = names("p li td th")
        ended["th"] = names("p li td th")
        ended["tr"] = names("p li td th tr")
        ended["tbody"] = names("p td th tr thead tbody colgroup caption")
        return ended
    }()

    private static func names(_ list: String) -> Set<String> {
        Set(list.split(separator: " ").map(String.init))
    }
}
