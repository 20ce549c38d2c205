/// What lists, heads and feeds say about a page, be it an entry, a file or another CMS's record.
package struct PageFacts: Sendable {
    /// What a page tells search engines, from its SEO entry or from fields of its own.
    package struct Head: Sendable {
        package var title: String?
        package var description: String?
        package var picture: ResourceLink?
        package var isIndexed: Bool = true
        package var isFollowed: Bool = true

        package init() {}

        /// The value of `<meta name="robots">`, if the page needs one.
        package var robots: String? {
            let words = [isIndexed ? nil : "noindex", isFollowed ? nil : "nofollow"].compactMap(\.self)
            return words.isEmpty ? nil : words.joined(separator: ", ")
        }
    }

    package let body: SourceDocument
    /// The entry's fields, or the file's front matter.
    package let fields: JSONObject
    private let entry: Resource?
    private let context: PageContext

    package init(_ body: SourceDocument, in context: PageContext) {
        self.body = body
        self.context = context
        entry = body.entry
        fields = entry?.fields ?? body.frontMatter?.values ?? [:]
    }

    /// The title. Where the entry has only a name for editors, what visitors see first is better.
    package var title: String? {
        guard let entry else { return body.title }
        if let title = context.publicTitle(of: entry), title != entry.slug || !body.isComposed { return title }
        guard body.isComposed || entry.hasSlug else { return entry.title }
        let heading = context.components(reachedFrom: entry).first.flatMap { context.component(of: $0).heading }
        let name = entry.slug?.pieces(separatedBy: "/").last { !$0.isEmpty }?.replacing("-", with: " ")
            .humanized
        return head.title ?? heading ?? name ?? entry.title
    }

    /// The date that the page itself gives.
    package var ownDate: Timestamp? {
        let names = ["publishDate", "publishedDate", "publishedAt", "published", "date", "publicationDate"]
        let inField = names.lazy.compactMap { fields[$0]?.string.flatMap(Timestamp.init) }.first
        guard inField == nil, body.isFile else { return inField }
        return PostPath(body.origin.name).date.flatMap(Timestamp.init)
    }

    /// That date, or else the date of the first publication.
    package var date: Timestamp? {
        ownDate
            ?? ["firstPublishedAt", "createdAt"].lazy.compactMap {
                entry?.system[$0]?.string.flatMap(Timestamp.init)
            }.first
    }

    /// The entry's own tags, and those in a field `tags`.
    package var tags: [String] {
        let own = entry?.tags ?? []
        let names = own.isEmpty ? [] : own.map { (context.resources as? ResourceSet)?.name(ofTag: $0) ?? $0 }
        let typed = entry == nil ? fields["tags"]?.text.map(PostPath(body.origin.name).terms) : nil
        let listed = (fields["tags"]?.array ?? []).compactMap {
            $0.text ?? $0.links.first.flatMap(context.shownResource)?.title
        }
        return (names + (typed ?? listed)).filter { !$0.isEmpty }.uniqued()
    }

    /// The line under the title.
    package var lead: String? {
        let names = (body.isComposed ? [] : ["subtitle"]) + ["summary", "description", "excerpt"]
        return names.lazy.filter { $0 != body.field }.compactMap { fields[$0]?.string }.first
    }

    /// The page in a few lines: as its editors put it, or else its first words. `opening` is the start of its body.
    package func summary(opening: @autoclosure () -> RichTextDocument, excerpt: (RichTextDocument) -> String)
        -> String?
    {
        let named = ["description", "summary", "excerpt"].lazy.filter { $0 != body.field }.compactMap {
            fields[$0]
        }
        .first { $0.string != nil || $0.isDocument }
        let summary =
            head.description ?? named?.string
            ?? excerpt(named?.document ?? (body.isComposed ? firstText : opening()))
        return summary.isEmpty ? nil : summary
    }

    /// The picture that stands for the page elsewhere.
    package func picture(opening: @autoclosure () -> RichTextDocument) -> Resource? {
        if let ownPicture { return ownPicture }
        guard body.isComposed else { return opening().content.firstTarget { picture(at: $0.bare) } }
        let links = firstComponents.flatMap(\.fields).flatMap { $0.value.links(atMost: 1) }
        return links.lazy.compactMap(picture).first
    }

    /// That picture where the page's own fields have one.
    package var ownPicture: Resource? {
        let links = [head.picture].compactMap(\.self) + fields.flatMap { $0.value.links(atMost: 8) }
        return links.lazy.compactMap(picture).first
    }

    private func picture(at link: ResourceLink) -> Resource? {
        guard link.kind == .asset, let asset = context.resource(for: link), asset.file?.category == "image"
        else {
            return nil
        }
        context.resources.admit(asset)
        return asset
    }

    private var firstComponents: [Resource] {
        let links = entry?.referencesToParts.flatMap(\.references.sample) ?? []
        return links.prefix(3).compactMap(context.resource).filter {
            !context.isPage($0) && !$0.isSEO && !context.isHidden($0)
        }
    }

    /// The first running text of a page of components.
    private var firstText: RichTextDocument {
        let own = entry.map { [context.content(ofPage: $0)] } ?? []
        for part in (own + firstComponents.map(context.component)).flatMap(\.parts) {
            if case .text(let text, .plain) = part.content {
                return RichTextDocument([.paragraph([.text(text)])])
            }
            if case .richText(let value) = part.content {
                return value.storedDocument?.opening ?? RichTextDocument()
            }
        }
        return RichTextDocument()
    }

    // MARK: The head

    package var head: Head {
        var head = Head()
        if let robots = body.robots { head.take(robots: JSONValue(robots)) }
        let inherited = body.origin.fileRules.inherited.filter { fields[$0.key] == nil }.map {
            ($0.key, $0.value.json)
        }
        for (id, value) in inherited + fields where !value.isDocument {
            let name = FieldName(id)
            if let references = References(value), !references.isList,
                let target = references.sample.first.flatMap(context.resource), target.kind == .entry
            {
                guard name.isForHead || target.isSEO else { continue }
                context.resources.admit(target)
                for (id, value) in target.fields where !id.isInternalName {
                    head.take(value, from: FieldName(id))
                }
            } else if name.isForHead, let group = value.plainObject, value["sys"] == nil {
                for (id, value) in group { head.take(value, from: FieldName(id)) }
            } else if name.isForHead || name.last == "robots" || value.bool != nil {
                head.take(value, from: name)
            }
        }
        return head
    }
}

extension PageFacts.Head {
    fileprivate mutating func take(_ value: JSONValue, from name: FieldName) {
        let text = value.string.flatMap { $0.trimmed.isEmpty ? nil : $0 }
        if name.last == "title" { title = title ?? text }
        if name.last == "description" { description = description ?? text }
        if name.isPicture { picture = picture ?? value.links(atMost: 1).first }
        if name.last == "robots" { take(robots: value) }
        let isOn = value.bool ?? ["true", "yes"].contains(text?.lowercased())
        let isExcluded = name.has(anyOf: ["hide", "exclude"]) && name.has(anyOf: ["engines", "sitemap"])
        let hidesPage = isExcluded || name.words == ["unlisted"]
        if isOn, name.words.joined().hasSuffix("noindex") || hidesPage { isIndexed = false }
        if isOn, name.words.joined().hasSuffix("nofollow") { isFollowed = false }
    }

    /// Takes `noindex, nofollow`, a list of such words, or `{index: false}`.
    fileprivate mutating func take(robots value: JSONValue) {
        let words = (value.array ?? [value]).compactMap(\.string).flatMap { FieldName($0.lowercased()).words }
        if words.contains("noindex") || words.contains("none") || value["index"] == false { isIndexed = false }
        if words.contains("nofollow") || words.contains("none") || value["follow"] == false {
            isFollowed = false
        }
    }
}

extension SourceDocument {
    /// Whether it is a Markdown or HTML file, and no field of an entry.
    package var isFile: Bool { isConverted && record == nil }

}

extension String {
    /// Whether the script of this locale runs from right to left.
    package var isRightToLeftLocale: Bool {
        // Each page asks, and most locales name no script: "en" or "en-US".
        if utf8.count < "xx-Arab".utf8.count {
            let language = withBytes { $0[0..<$0.find(from: 0) { $0 == "-" || $0 == "_" }].string }
            return Self.rightToLeftLanguages.contains(language.lowercased())
        }
        let parts = lowercased().pieces { $0.find(from: $1) { $0 == "-" || $0 == "_" } }
        if parts.contains("latn") { return false }
        return parts.contains("arab") || parts.contains("hebr") || Self.rightToLeftLanguages.contains(parts[0])
    }

    private static let rightToLeftLanguages: [String] = [
        "ar", "he", "iw", "fa", "ur", "ps", "yi", "dv", "ckb", "sd", "ug",
    ]
}
