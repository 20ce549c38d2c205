import RichTextModel

/// A page with all that lists, heads and feeds say about it, be it an entry, a file or another CMS's record.
///
/// Its body stays as it was read, so planning a page decodes no rich text.
package struct PlannedPage: Sendable {
    /// How a page is put together.
    package enum Form: Sendable {
        /// Around one main text.
        case article
        /// Of the components that it lists, and any texts between them.
        case composed
        /// It is no page, but a component that was asked for by itself. That has a heading, and no title.
        case component
    }

    /// The main text, or the document that stands for the entry.
    package private(set) var body: SourceDocument
    package let entry: Resource?
    package let form: Form
    let context: PageContext
    /// The roles of the entry's fields, or of the keys in the file's front matter.
    private let roles: TypeRoles?
    private let values: Resource?

    package init(_ body: SourceDocument, in outer: PageContext) {
        self.body = body
        context = outer.inLocale(body.locale)
        entry = body.entry
        values = entry ?? body.frontMatter.map { Resource(.entry, id: "", fields: $0.values) }
        roles = entry.map { outer.roles[$0] } ?? values.map(outer.roles.ofFrontMatter)
        switch (body.subject, entry) {
        case (.entry, let entry?):
            form = outer.isPage(entry) || entry.slug != nil ? .composed : .component
        case (.list, _): form = .composed
        default: form = .article
        }
    }

    /// The page that a document is on, where it may be any of its entry's fields.
    package init(containing document: SourceDocument, in context: PageContext) {
        guard let entry = document.entry, document.subject == .text else {
            self.init(document, in: context)
            return
        }
        if context.isPage(entry), context.isComposed(entry) {
            self.init(document.standingForEntry(in: context), in: context)
        } else {
            let name = context.bodyField(of: document)
            self.init(
                name == document.field ? document : name.flatMap(document.sibling) ?? document, in: context)
        }
    }

    /// The page of an entry that has no document at hand.
    init(of entry: Resource, in context: PageContext) {
        let field =
            entry.fields.filter { $0.value.isDocument && context.roles[entry][$0.key]?.role != .hidden }
            .max { $0.value.byteCount < $1.value.byteCount }?.key ?? context.markdownBody(of: entry)
        var body = SourceDocument(RichTextDocument(), entry: entry, field: field)
        if let field, let value = entry[field] { body = body.replacing(field: field, with: value) }
        if context.isComposed(entry) { body.subject = .entry }
        self.init(body, in: context)
    }

    /// The entry's fields, or the file's front matter.
    package var fields: JSONObject { values?.fields ?? [:] }

    private func text(_ role: FieldRole) -> String? { values.flatMap { roles?.text(role, of: $0) } }

    private func all(_ role: FieldRole) -> [JSONValue] {
        values.flatMap { roles?.values(role, of: $0) }?.map(\.value) ?? []
    }

    // MARK: Facts

    /// The title. Where the entry has only a name for editors, what visitors see first is better.
    package var title: String? {
        guard let entry else { return body.title }
        if let title = context.title(of: entry) { return title }
        guard context.isPage(entry) else { return entry.title }
        if let title = head.title { return title }
        let heading = context.first(in: context.components(reachedFrom: entry, atMost: 3), \.firstLine)
        let name = slug?.pathParts.last?.replacing("-", with: " ").humanized
        let typeName = entry.contentType?.humanized
        return heading ?? name ?? entry.title ?? typeName
    }

    var slug: String? { entry == nil ? nil : text(.slug) }

    /// An article may well be called "home", so that name counts only for a page of components.
    package var looksLikeHome: Bool {
        guard slug != "/" else { return true }
        let words = FieldName(slug ?? entry?.contentType ?? "").words.filter { $0 != "page" }
        return form == .composed && words.count == 1 && Vocabulary.home.contains(words[0])
    }

    /// The date that the page itself gives.
    package var ownDate: Timestamp? {
        let inName = body.isFile ? PostPath(body.origin.name).date : nil
        return text(.date).flatMap(Timestamp.init(written:)) ?? inName.flatMap(Timestamp.init(_:))
    }

    /// That date, or else the date of the first publication.
    package var date: Timestamp? {
        ownDate
            ?? ["firstPublishedAt", "createdAt"].lazy.compactMap {
                entry?.system[$0]?.string.flatMap(Timestamp.init(_:))
            }.first
    }

    /// The entry's own tags, and those in a field.
    package var tags: [String] {
        let own = (entry?.tags ?? []).map { (context.resources as? ResourceSet)?.name(ofTag: $0) ?? $0 }
        let inFields = all(.tags).flatMap { value -> [String] in
            if let typed = value.text { return PostPath(body.origin.name).terms(in: typed) }
            return (value.array ?? []).compactMap {
                $0.text ?? $0.links.first.flatMap(context.shownResource)?.title
            }
        }
        return (own + inFields).filter { !$0.isEmpty }.uniqued()
    }

    /// The authors and the categories: each is an entry, or only a name.
    package var byline: [(name: String, entry: Resource?)] {
        all(.byline).flatMap { value -> [(name: String, entry: Resource?)] in
            let names = (value.array ?? [value]).compactMap {
                $0.string ?? ($0["sys"] == nil ? $0["name"]?.string : nil)
            }
            let entries = value.links.compactMap(context.shownResource)
            return names.map { ($0, nil) }
                + entries.compactMap { entry in context.name(of: entry).map { ($0, entry) } }
        }
    }

    /// The summary that editors have written, as plain text. It is the line under the title.
    package var lead: String? {
        guard let values, let (id, value) = roles?.values(.summary, of: values).first, id != body.field else {
            return nil
        }
        guard let text = value.string, let field = roles?[id] else { return value.document?.content.plainText }
        return context.markup(in: field, text)?.content.plainText ?? text
    }

    /// The page in a few lines: as its editors put it, or else its first words, which `excerpt` makes of rich text.
    package func summary(excerpt: (RichTextDocument) -> String) -> String? {
        let summary = lead ?? head.description ?? excerpt(firstText)
        return summary.isEmpty ? nil : summary
    }

    /// A summary as a card has it: whole where it is short, and else its start.
    package static func shortened(_ summary: String) -> String {
        let isShort = summary.utf8.count <= 300 && !summary.hasNewline
        return isShort
            ? summary : RichTextDocument([.paragraph([.text(String(summary.prefix(1_000)))])]).excerpt()
    }

    /// The picture that stands for the page elsewhere.
    package var picture: Resource? {
        if let ownPicture { return ownPicture }
        guard form != .article else { return opening.content.firstTarget { picture(at: $0.bare) } }
        return context.first(in: firstComponents) { $0.parts.flatMap(\.assets).lazy.compactMap(picture).first }
    }

    /// That picture where the page's own fields have one.
    package var ownPicture: Resource? {
        let links =
            [head.picture].compactMap(\.self) + (all(.picture) + all(.icon)).flatMap { $0.links(atMost: 8) }
        return links.lazy.compactMap(picture).first
    }

    private func picture(at link: ResourceLink) -> Resource? {
        guard link.kind == .asset, let asset = context.resource(for: link), asset.file?.category == "image"
        else { return nil }
        context.admit(asset)
        return asset
    }

    // MARK: The start of the page

    /// The first blocks of the body, which are enough for a description however long it is.
    var opening: RichTextDocument {
        guard form == .article else { return RichTextDocument() }
        if let text = body.value.string { return context.opening(ofMarkdown: text) }
        guard let batched = body.value.storedDocument?.inBatches else { return body.document }
        var blocks: [RichTextNode] = []
        batched.forEachBatch {
            blocks += $0
            return blocks.count < 1_000
        }
        return RichTextDocument(blocks)
    }

    /// The same page for one who will read its opening and then render it, which would decode a short body twice.
    var withBodyDecodedIfShort: PlannedPage {
        var page = self
        if form == .article, body.value.storedDocument?.inBatches == nil { _ = page.body.keepDecoded() }
        return page
    }

    private var firstComponents: [Resource] {
        all(.parts).flatMap { References($0)?.sample ?? [] }.prefix(3).compactMap(context.resource).filter(
            context.isComponent)
    }

    /// The first running text: a rich text that is named as a summary, or the body, or any other.
    private var firstText: RichTextDocument {
        func start(of value: JSONValue) -> RichTextDocument? { value.storedDocument?.opening ?? value.document }
        let named = roles?.fields.first {
            $0.role == .text && $0.id != body.field && Vocabulary.summary.contains($0.name.last)
        }
        if let summary = named.flatMap({ values?[$0.id] }).flatMap(start) { return summary }
        if form == .article, let text = start(of: body.value) ?? (body.value.string == nil ? nil : opening),
            !text.content.isEmpty
        {
            return text.content.every { !Structure.isParagraph($0) } ? opening : text
        }
        let entries = (entry.map { [$0] } ?? []) + firstComponents
        return context.first(in: entries, \.firstText) ?? RichTextDocument()
    }

    package var head: PageHead { PageHead(of: body, fields: fields, roles: roles, in: context) }
}

extension PageContext {
    /// A person may have a first and a last name, and no field for both.
    fileprivate func name(of entry: Resource) -> String? {
        let parts = [["first", "name"], ["last", "name"]].compactMap { words in
            roles[entry].fields.first { $0.name.words == words && $0.role != .hidden }.flatMap {
                entry[$0.id]?.string
            }
        }
        return parts.count == 2 ? parts.joined(separator: " ") : title(of: entry) ?? entry.title
    }
}

extension SourceDocument {
    /// The document that stands for this one's entry. It embeds the components, for a format that looks only at documents.
    func standingForEntry(in context: PageContext) -> SourceDocument {
        guard let entry else { return self }
        let lists = [.parts, .body].flatMap { context.roles[entry].values($0, of: entry) }.compactMap {
            References($0.value)
        }
        var page = emptied(as: nil)
        page.document = RichTextDocument(lists.flatMap { $0.links.map(RichTextNode.embed) })
        page.subject = .entry
        return page
    }
}
