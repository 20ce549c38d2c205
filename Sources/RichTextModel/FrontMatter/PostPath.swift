/// What the path of a Markdown or HTML file says about its page, as Jekyll and other generators read it.
package struct PostPath {
    private let parts: [String]

    package init(_ path: String) { parts = path.pathParts }

    /// Whether the file is in a folder `_drafts`.
    var isDraft: Bool { parts.dropLast().contains("_drafts") }

    /// Whether the file is in a folder of Jekyll's or Hexo's posts.
    package var isAmongPosts: Bool { isDraft || parts.dropLast().contains("_posts") }

    /// The file's name without its extension, or its folder's name for an index.
    var stem: String {
        let name = parts.last ?? ""
        let stem = name.suffix(after: ".").map { String(name.dropLast($0.count + 1)) } ?? name
        let isIndex = parts.count > 1 && ["index", "_index", "README"].contains(stem)
        return isIndex ? parts[parts.count - 2] : stem
    }

    /// The date in a name such as `2026-03-01-tides.md`.
    package var date: String? { Self.split(stem: stem)?.date }

    /// The date at the start of a name, and the words after it.
    package static func split(stem: String) -> (date: String, words: String)? {
        let parts = stem.split(separator: "-", maxSplits: 3)
        guard parts.count == 4, parts[0].count == 4, parts[2].count <= 2,
            let date = Timestamp(written: parts.prefix(3).joined(separator: "-"))
        else { return nil }
        return (date.date, String(parts[3]))
    }

    /// The tags or categories that the file's front matter gives as one text.
    ///
    /// Commas separate them. In Jekyll's posts spaces do, while elsewhere a tag may have several words.
    package func terms(in text: String) -> [String] {
        let isJekyllPost = isAmongPosts || date != nil
        let separator: Unicode.Scalar = isJekyllPost && !text.contains(",") ? " " : ","
        return text.pieces(separatedBy: separator).map(\.trimmed).filter { !$0.isEmpty }
    }
}
