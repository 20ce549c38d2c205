import RichTextModel

/// The parts of a page in their order. Every format shows these, so they are the only source of its anchors.
package struct PageContent: Sendable {
    /// How much of a page is shown. Each scope has all of the one before it.
    package enum Scope: Sendable, Comparable {
        /// What goes into someone else's page: the body, or the components with the text between them.
        case fragment
        /// A page by itself, with its title, its picture and its other rich text.
        case standalone
        /// A page in a site, with its summary and the pages that it names.
        case site
    }

    package struct Part: Sendable {
        package enum Content: Sendable {
            case title(String)
            /// One of the entry's own texts.
            case document(SourceDocument)
            case blocks([RichTextNode])
            case view(ViewGroup)
        }

        package var content: Content
        /// The field that it shows, if it is from one.
        package var field: String?
        /// The smallest scope that has it.
        package var scope: Scope = .fragment

        package init(_ content: Content, field: String? = nil, scope: Scope = .fragment) {
            self.content = content
            self.field = field
            self.scope = scope
        }
    }

    package let facts: PageFacts
    package private(set) var parts: [Part] = []
    /// The first blocks of the body, which are enough for a description however long it is.
    package let opening: RichTextDocument
    private let context: PageContext

    /// `body` is the main document of an entry or a file, or the one that stands for a page of components.
    ///
    /// With `scope` below `standalone`, the title is left to the caller, so no heading takes its place.
    package init(_ body: SourceDocument, scope: Scope, in context: PageContext) {
        var body = body
        var context = context
        context.hostType = body.record?.contentType
        opening = body.isComposed ? RichTextDocument() : body.decodeOpening()
        self.context = context
        facts = PageFacts(body, in: context)

        let title = scope == .fragment ? nil : facts.title
        if let entry = body.entry, body.isComponent {
            addComponent(entry, isWholePage: scope != .fragment)
        } else if let entry = body.entry, body.isComposed {
            addComponents(of: entry, under: title)
        } else {
            addTitle(title)
            addArticle(body)
        }
        parts.removeAll { $0.scope > scope }
    }

    /// The page that a document is on, where it may be any of its entry's fields.
    package init(containing document: SourceDocument, scope: Scope, in context: PageContext) {
        var body = document
        if let entry = document.entry, !document.isComposed {
            if context.isComposed(entry) {
                body.compose(in: context)
            } else if let name = context.bodyField(of: document), name != document.field {
                body = document.sibling(name) ?? document
            }
        }
        self.init(body, scope: scope, in: context)
    }

    /// Whether one of the page's own headings is its title, so that it has no part for that.
    package var hasOwnTitle: Bool {
        !parts.contains { if case .title = $0.content { true } else { false } }
    }

    package func documentPart(for part: Part) -> DocumentPart {
        let owner = facts.body.entry
        let locale = facts.body.locale
        return switch part.content {
        case .title(let title):
            DocumentPart(RichTextDocument([.heading(level: 1, [.text(title)])]), locale: locale, owner: owner)
        case .document(let document): DocumentPart(document, batched: document.value.storedDocument?.inBatches)
        case .blocks(let blocks): DocumentPart(RichTextDocument(blocks), locale: locale, owner: owner)
        case .view(let view): DocumentPart(view, locale: locale, owner: owner)
        }
    }

    // MARK: Articles

    private mutating func addTitle(_ title: String?) {
        guard let title else { return }
        // Most bodies have no first-level heading, which shows without a walk through them.
        let mayHaveTitle = facts.body.record == nil || !opening.content.every { !$0.isTopHeading }
        let headings = mayHaveTitle ? opening.headings : []
        // A web page's title often adds the site's name to its own heading, so in a file any first-level one will do.
        let isInBody =
            facts.body.record == nil
            ? headings.contains { $0.level == 1 }
            : headings.first.map { $0.level == 1 && $0.text.trimmed == title.trimmed } ?? false
        if !isInBody { parts.append(Part(.title(title), scope: .standalone)) }
    }

    /// The summary, the fields before the body, the picture, the body, and the later fields under their names.
    private mutating func addArticle(_ body: SourceDocument) {
        guard var entry = body.entry else { return parts.append(Part(.document(body), field: body.field)) }
        let position = entry.fields.firstIndex { $0.key == body.field } ?? 0
        if let name = body.field, entry[name] != nil { entry.fields[name] = .null }
        entry = context.withDocuments(entry)
        if let lead = facts.lead, entry.fields.contains(where: { $0.value.string == lead }) {
            parts.append(Part(.blocks([.paragraph([.text(lead, marks: [.italic])])]), scope: .site))
        }

        var later: [Part] = []
        for (index, (name, value)) in entry.fields.enumerated()
        where value.isDocument && FieldName(name).isForReaders && !name.isInternalName {
            let text = Part(
                .document(body.replacing(field: name, with: value)), field: name, scope: .standalone)
            if index <= position {
                parts.append(text)
            } else if let document = value.document,
                !document.content.plainText.isEmpty || !document.links.isEmpty
            {
                later += [Part(.blocks([Self.label(for: name)]), field: name, scope: .standalone), text]
            }
        }
        let picture = leadingPicture(of: entry)
        if let picture { parts.append(Part(.blocks([.embed(picture)]), scope: .standalone)) }
        parts += [Part(.document(body), field: body.field)] + later
        addRelated(of: entry, besides: picture)
    }

    private static func label(for field: String) -> RichTextNode {
        .heading(level: 2, [.text(field.humanized)])
    }

    /// The entry's first image that the body doesn't show itself.
    private func leadingPicture(of entry: Resource) -> ResourceLink? {
        let links = entry.fields.flatMap { $0.value.links(atMost: 8) }.filter { $0.kind == .asset }
        guard !links.isEmpty else { return nil }
        let embedded = Set(opening.links.map(\.id))
        return links.first { !embedded.contains($0.id) && context.resource(for: $0)?.file?.category == "image" }
    }

    /// The pages, the galleries and the attachments that an article names, each under the name of its field.
    private mutating func addRelated(of entry: Resource, besides picture: ResourceLink?) {
        for (name, value) in entry.fields {
            guard let references = References(value), case let fieldName = FieldName(name),
                fieldName.isForReaders, !fieldName.isAboutPage
            else { continue }
            let targets = references.links.compactMap { link in
                context.resource(for: link).map { (link: link, resource: $0) }
            }
            let pages = targets.filter { context.isPage($0.resource) && !context.isHidden($0.resource) }.map(
                \.link)
            let files = targets.filter {
                $0.resource.kind == .asset && $0.link != picture
                    && (references.isList || $0.resource.file?.category != "image")
            }
            guard !pages.isEmpty || !files.isEmpty else { continue }
            let view = ViewGroup {
                RichTextView([Self.label(for: name)] + files.map { .embed($0.link) })
                Self.teasers(of: pages)
            }
            parts.append(Part(.view(view), field: name, scope: .site))
        }
    }

    package static func teasers(of pages: [ResourceLink]) -> ViewGroup {
        let views = ViewGroup(elements: pages.map { .component($0, ComponentPosition(level: 3)) })
        return ClassedView(ComponentLayout.ListKind.pages.rawValue) { views }.body
    }

    // MARK: Pages of components

    private mutating func addComponents(of entry: Resource, under title: String?) {
        var page = context.content(ofPage: entry)
        let first = firstSection(of: page)
        // A hero often repeats the page's title and its picture.
        let repeatsTitle = title != nil && (page.heading ?? first?.heading) == title
        if let title, !repeatsTitle { parts.append(Part(.title(title), scope: .standalone)) }
        if let lead = facts.lead, first?.heading == nil {
            parts.append(Part(.blocks([.paragraph([.text(lead, marks: [.italic])])]), scope: .site))
        }
        let heroPictures = first?.parts.flatMap(\.assets) ?? []
        page.parts.removeAll { !$0.assets.isEmpty && $0.assets.allSatisfy(heroPictures.contains) }

        addHead(of: page, in: entry, level: repeatsTitle && page.heading != nil ? 1 : 2)
        addParts(of: page, in: entry, level: 2, promotingFirstSection: repeatsTitle && page.heading == nil)
    }

    /// A component by itself shows all that it shows on a page. None of its texts is set aside as a title.
    private mutating func addComponent(_ entry: Resource, isWholePage: Bool) {
        let component = context.component(of: entry)
        let level = isWholePage ? 1 : 2
        addHead(of: component, in: entry, level: level)
        addParts(of: component, in: entry, level: component.heading == nil ? 2 : level + 1)
    }

    private mutating func addHead(of page: Component, in entry: Resource, level: Int) {
        guard page.heading != nil || page.kicker != nil else { return }
        parts.append(Part(.view(Self.view(of: entry, level: level) { $0.head(of: page, icons: []) })))
    }

    private mutating func addParts(
        of page: Component, in entry: Resource, level: Int, promotingFirstSection: Bool = false
    ) {
        var promotesFirstSection = promotingFirstSection
        for part in page.parts {
            if case .richText(let value) = part.content {
                parts.append(
                    Part(.document(facts.body.replacing(field: part.field, with: value)), field: part.field))
                continue
            }
            let isPromoted = promotesFirstSection && part.references != nil
            if isPromoted { promotesFirstSection = false }
            let view = Self.view(of: entry, level: level) { layout in
                let views = layout.views(of: [part], in: page, at: layout.position)
                return isPromoted ? views.promotingFirstComponent : views
            }
            parts.append(Part(.view(view), field: part.field))
        }
    }

    /// The component that opens the page, unless the page's own text does.
    private func firstSection(of page: Component) -> Component? {
        let first = page.parts.first { $0.assets.isEmpty }?.references?.sample.first.flatMap(context.resource)
        return first.flatMap { context.isPage($0) || context.isHidden($0) ? nil : context.component(of: $0) }
    }

    private static func view(
        of page: Resource, level: Int, _ make: @escaping @Sendable (ComponentLayout) -> ViewGroup
    ) -> ViewGroup {
        DeferredView { context in
            var layout = ComponentLayout(of: page, at: ComponentPosition(level: level), in: context)
            layout.teaserLimit = .max
            return make(layout)
        }.body
    }
}

extension Component.Part {
    fileprivate var assets: [ResourceLink] { if case .assets(let links, _) = content { links } else { [] } }
    fileprivate var references: References? {
        if case .entries(let references) = content { references } else { nil }
    }
}

extension ViewGroup {
    /// The views with the first component's heading as the page's title.
    fileprivate var promotingFirstComponent: ViewGroup {
        guard case .component(let link, _)? = elements.first else { return self }
        return ViewGroup(elements: [.component(link, ComponentPosition(level: 1))] + elements.dropFirst())
    }
}

extension SourceDocument {
    /// The first blocks. Where they are the whole document, it keeps them, so that rendering needn't decode it again.
    fileprivate mutating func decodeOpening() -> RichTextDocument {
        guard let batched = value.storedDocument?.inBatches else { return keepDecoded() }
        var blocks: [RichTextNode] = []
        batched.forEachBatch {
            blocks += $0
            return blocks.count < 1_000
        }
        return RichTextDocument(blocks)
    }
}
