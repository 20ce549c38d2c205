import RichTextModel
import RichTextRender

/// Makes the values above a Markdown file, which hold all of an entry that its body doesn't.
struct EntryFrontMatter {
    private let page: Page
    private let renderer: RichTextRenderer<MarkdownTarget>
    private let context: ProviderContext
    /// Whether a linked entry is an object with its own short fields, in place of its slug.
    var expandsLinks: Bool = false

    /// `renderer` has been prepared for the page.
    init(page: Page, renderer: RichTextRenderer<MarkdownTarget>) {
        self.page = page
        self.renderer = renderer.withoutCallbacks
        context = page.providerContext(renderer.configuration)
    }

    func values(of entry: Resource, reportingTo result: inout PageResult) -> JSONObject {
        var values = JSONObject()
        if let title = page.title, entry["title"] == nil { values["title"] = JSONValue(title) }
        for (name, value) in entry.fields where isInFrontMatter(name, value) {
            let converted = expanded(value) { document in
                page.string(of: [page.piece(of: document.content)], with: renderer, reportingTo: &result).output
                    .trimmed
            }
            if let converted { values.members.append((name, converted)) }
        }

        // A field of the same name keeps it.
        func add(_ name: String, _ value: JSONValue) {
            if values[name] == value, !entry.sourceIDs.isEmpty { return }
            values[values[name] == nil ? name : "contentful_" + name] = value
        }
        let identity = [("id", entry.id), ("contentType", entry.contentType), ("locale", entry.locale)]
        let dates = ["createdAt", "updatedAt", "publishedAt"].map { ($0, entry.system[$0]?.string) }
        for case (let name, let value?) in identity + dates where !value.isEmpty { add(name, JSONValue(value)) }
        if !entry.tags.isEmpty, !expandsLinks {
            add("tags", JSONValue(entry.tags.map { JSONValue(page.resources.name(ofTag: $0)) }))
        }
        if !entry.concepts.isEmpty { add("concepts", JSONValue(entry.concepts.map { JSONValue($0) })) }
        if page.documents.contains(where: \.isUnpublished), values["draft"] == nil { values["draft"] = true }
        return values
    }

    /// A page of components has all its rich text in its body.
    private func isInFrontMatter(_ name: String, _ value: JSONValue) -> Bool {
        let isInBody = page.isComposed && (value.isDocument || References(value)?.areBlocks ?? false)
        return name != page.bodyField && !isPrivate(name, value) && !isInBody
    }

    /// Settings are for the site's code, so front matter has them although no page shows them. Secrets and notes aren't.
    private func isPrivate(_ field: String, _ value: JSONValue) -> Bool {
        let name = FieldName(field)
        let isNote = name.isForEditors && (value.isDocument || !name.ends(in: ["name", "title"]))
        return name.isForPersonalization || name.isSecret || isNote
    }

    /// A linked entry's name and short fields. Its own links stay names.
    private func expanded(_ value: JSONValue, markdown: (RichTextDocument) -> String) -> JSONValue? {
        if let elements = value.array {
            return JSONValue(elements.compactMap { expanded($0, markdown: markdown) })
        }
        guard expandsLinks, let target = ResourceLink(field: value).flatMap(context.pages.shownResource),
            target.kind == .entry
        else { return converted(value, markdown: markdown) }

        // A category may list thousands of posts, and even adding up their size for each post would be too slow.
        let short = target.fields.filter { name, value in
            !value.isDocument && !isPrivate(name, value) && value.array?.count ?? 0 <= 100
                && value.byteCount <= 2_000
        }
        var fields = converted(short, markdown: markdown)
        let names = [("id", target.id), ("name", target.title), ("url", context.address(for: target))]
        for case (let key, let text?) in names where fields[key] == nil { fields[key] = JSONValue(text) }
        return JSONValue(fields)
    }

    private func converted(_ members: [JSONObject.Element], markdown: (RichTextDocument) -> String)
        -> JSONObject
    {
        JSONObject(members.compactMap { key, value in converted(value, markdown: markdown).map { (key, $0) } })
    }

    /// Nil for a link to something that readers don't get.
    private func converted(_ value: JSONValue, markdown: (RichTextDocument) -> String) -> JSONValue? {
        if let document = value.document { return JSONValue(markdown(document)) }
        if let link = ResourceLink(field: value) { return name(of: link).map { JSONValue($0) } }
        if let elements = value.array {
            return JSONValue(elements.compactMap { converted($0, markdown: markdown) })
        }
        guard let members = value.object else { return value }
        return JSONValue(converted(Array(members), markdown: markdown))
    }

    /// An asset's address, or an entry's slug.
    private func name(of link: ResourceLink) -> String? {
        guard let target = context.optionalResource(for: link) else {
            let isWithheld = link.resolved != nil || page.resources.isBroken(link)
            return isWithheld ? nil : link.id
        }
        guard !context.pages.roles.isHidden(target) else { return nil }
        if target.kind == .asset { return context.address(for: target) ?? link.id }
        let hasUsefulID = !link.id.isEmpty && link.resolved?.sourceIDs.isEmpty ?? true
        return target["slug"]?.string ?? (hasUsefulID ? nil : target.title) ?? link.id
    }
}
