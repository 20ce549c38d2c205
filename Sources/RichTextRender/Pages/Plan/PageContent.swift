import RichTextModel

/// The parts of a page in their order. Every format shows these, so they are the only source of its anchors.
package struct PageContent: Sendable {
    /// How much of a page is shown. Each scope has all of the one before it.
    package enum Scope: Sendable, Comparable {
        /// What goes into someone else's page: its rich text, or the components with the text between them.
        case fragment
        /// A page by itself, with its title, its picture and its other fields.
        case standalone
        /// A page in a site, with its summary and what it refers to.
        case site
    }

    package struct Part: Sendable {
        package enum Content: Sendable {
            case title(String)
            case lead(String)
            /// One of the entry's own texts.
            case document(SourceDocument)
            case view(ViewGroup)
        }

        package var content: Content
        /// The field that it shows, if it is from one.
        package var field: String?
        /// The smallest scope that has it.
        package var scope: Scope = .fragment

        init(_ content: Content, field: String? = nil, scope: Scope = .fragment) {
            self.content = content
            self.field = field
            self.scope = scope
        }
    }

    package let page: PlannedPage
    package private(set) var parts: [Part] = []
    /// The first blocks of the body.
    package let opening: RichTextDocument
    private var context: PageContext { page.context }

    /// With `scope` below `standalone`, the title is left to the caller, so no heading takes its place.
    package init(of planned: PlannedPage, scope: Scope) {
        page = planned.withBodyDecodedIfShort
        opening = page.opening
        let title = scope == .fragment ? nil : page.title
        switch (page.form, page.entry) {
        case (.component, let entry?): addComponent(entry, isWholePage: scope != .fragment)
        case (.composed, let entry?): addComponents(of: entry, under: title)
        default:
            addTitle(title)
            addArticle(upTo: scope)
        }
        parts.removeAll { $0.scope > scope }
    }

    /// Whether one of the page's own headings is its title, so that it has no part for that.
    package var hasOwnTitle: Bool { !parts.contains { if case .title = $0.content { true } else { false } } }

    /// The line under the title, if the page has one.
    package var lead: String? {
        parts.lazy.compactMap { if case .lead(let text) = $0.content { text } else { nil } }.first
    }

    package func documentPart(for part: Part) -> DocumentPart {
        func blocks(_ block: RichTextNode) -> DocumentPart {
            DocumentPart(RichTextDocument([block]), locale: page.body.locale, owner: page.entry)
        }
        return switch part.content {
        case .title(let title): blocks(.heading(level: 1, [.text(title)]))
        case .lead(let lead): blocks(.paragraph([.text(lead, marks: [.italic])]))
        case .document(let document): DocumentPart(document, batched: document.value.storedDocument?.inBatches)
        case .view(let view): DocumentPart(view, locale: page.body.locale, owner: page.entry)
        }
    }

    // MARK: Articles

    private mutating func addTitle(_ title: String?) {
        guard let title else { return }
        // Most bodies have no first-level heading, which shows without a walk through them.
        let mayHaveTitle = page.entry == nil || !opening.content.every { !$0.isTopHeading }
        let headings = mayHaveTitle ? opening.headings : []
        // A web page's title often adds the site's name to its own heading, so in a file any first-level one will do.
        let isInBody =
            page.entry == nil
            ? headings.contains { $0.level == 1 }
            : headings.first.map { $0.level == 1 && $0.text.trimmed == title.trimmed } ?? false
        if !isInBody { parts.append(Part(.title(title), scope: .standalone)) }
    }

    /// The summary, the fields before the body, the picture, the body, and the later fields under their names.
    private mutating func addArticle(upTo scope: Scope) {
        let body = Part(.document(page.body), field: page.body.field)
        guard let entry = page.entry else { return parts.append(body) }
        if let lead = page.lead { parts.append(Part(.lead(lead), scope: .site)) }

        let own = ComponentReader(entry, in: context, isOwnPage: true, besides: page.body.field).component()
        let picture = leadingPicture(among: own.parts)
        let order = context.roles[entry].fields.map(\.id)
        let earlier = Set(order.prefix { $0 != page.body.field })
        let texts = own.parts.filter { $0.references == nil && $0.assets.isEmpty }
        let opensPage = { (part: Component.Part) in earlier.contains(part.field) && !part.isList }

        addHead(of: own, in: entry, level: 2, scope: .standalone)
        for part in texts where opensPage(part) { add(part, of: own, in: entry, isLabelled: false) }
        if let picture { parts.append(Part(.view(RichTextView([.embed(picture)]).body), scope: .standalone)) }
        parts.append(body)
        for part in texts where !opensPage(part) { add(part, of: own, in: entry, isLabelled: true) }
        guard scope == .site else { return }
        for part in own.parts { addRelated(part, of: entry, besides: picture) }
        addBiographies(in: entry)
    }

    private mutating func add(_ part: Component.Part, of own: Component, in entry: Resource, isLabelled: Bool) {
        switch part.content {
        case .richText(let value):
            guard let document = value.document, !document.content.every(Structure.isBlank) else { return }
            // What was Markdown in a long text is no document of the input.
            let scope: Scope = entry[part.field]?.isDocument ?? false ? .fragment : .standalone
            if isLabelled {
                parts.append(Part(.view(Self.label(for: part.field)), field: part.field, scope: scope))
            }
            parts.append(
                Part(
                    .document(page.body.replacing(field: part.field, with: value)), field: part.field,
                    scope: scope))
        case .text(let text, .plain)
        where part.role == .text && !FieldName(part.field).isProse && text.isShortText:
            let line = TextView([.text(part.field.humanized + ":", marks: [.bold]), .text(" " + text)])
            parts.append(Part(.view(line.body), field: part.field, scope: .standalone))
        default:
            if part.isList {
                parts.append(Part(.view(Self.label(for: part.field)), field: part.field, scope: .standalone))
            }
            let view = Self.view(of: entry, level: 2) { $0.views(of: [part], in: own, at: $0.position) }
            parts.append(Part(.view(view), field: part.field, scope: .standalone))
        }
    }

    private static func label(for field: String) -> ViewGroup {
        RichTextView([.heading(level: 2, [.text(field.humanized)])]).body
    }

    /// The entry's first image that the body doesn't show itself.
    private func leadingPicture(among parts: [Component.Part]) -> ResourceLink? {
        let links = parts.flatMap { $0.assets.prefix(8) }
        guard !links.isEmpty else { return nil }
        let embedded = Set(opening.links.map(\.id))
        return links.first { !embedded.contains($0.id) && context.resource(for: $0)?.file?.category == "image" }
    }

    /// The pages, the components, the galleries and the attachments that an article names, under the name of their field.
    private mutating func addRelated(_ part: Component.Part, of entry: Resource, besides picture: ResourceLink?)
    {
        let isList = entry[part.field].flatMap(References.init)?.isList ?? false
        let files = part.assets.filter { link in
            guard link != picture, let asset = context.resource(for: link) else { return false }
            return isList || asset.file?.category != "image"
        }
        let entries =
            (part.references?.links).map(Array.init)?.filter { link in
                context.resource(for: link).map {
                    context.isComponent($0) || (context.isTeaser($0) && !context.roles.isHidden($0))
                } ?? false
            } ?? []
        guard !files.isEmpty || !entries.isEmpty else { return }
        let view = ViewGroup {
            Self.label(for: part.field)
            RichTextView(files.map(RichTextNode.embed))
            if !entries.isEmpty, let references = part.references {
                Self.view(of: entry, level: 3) { layout in
                    ClassedView(layout.kind(of: references).rawValue) { Self.components(entries) }.body
                }
            }
        }
        parts.append(Part(.view(view), field: part.field, scope: .site))
    }

    /// An author who has no page would otherwise be only a name.
    private mutating func addBiographies(in entry: Resource) {
        let authors = page.byline.compactMap(\.entry).filter { author in
            context.isComponent(author)
                && context.roles[author].fields.contains { field in
                    guard field.role == .text, let value = author[field.id] else { return false }
                    return value.isDocument || value.byteCount > 40
                }
        }
        guard !authors.isEmpty else { return }
        let view = ClassedView("rt-items rt-byline") { Self.components(authors.map { ResourceLink($0) }) }
        parts.append(Part(.view(view.body), scope: .site))
    }

    private static func components(_ links: [ResourceLink]) -> ViewGroup {
        ViewGroup(elements: links.map { .component($0, ComponentPosition(level: 3)) })
    }

    package static func teasers(of pages: [ResourceLink]) -> ViewGroup {
        ClassedView(ComponentLayout.ListKind.pages.rawValue) { components(pages) }.body
    }

    // MARK: Pages of components

    private mutating func addComponents(of entry: Resource, under title: String?) {
        var own = ComponentReader(entry, in: context, isOwnPage: true).component()
        let first = firstSection(of: own)
        // A hero often repeats the page's title and its picture.
        // Over a home page's hero, a title such as "Home" would say nothing.
        let opensWithHero = page.looksLikeHome && own.heading ?? first?.heading != nil
        let repeatsTitle = title != nil && (opensWithHero || (own.heading ?? first?.heading) == title)
        if let title, !repeatsTitle { parts.append(Part(.title(title), scope: .standalone)) }
        if let lead = page.lead, first?.heading == nil || !repeatsTitle {
            parts.append(Part(.lead(lead), scope: .site))
        }
        let heroPictures = first?.parts.flatMap(\.assets) ?? []
        own.parts.removeAll { !$0.assets.isEmpty && $0.assets.allSatisfy(heroPictures.contains) }
        addHead(of: own, in: entry, level: repeatsTitle && own.heading != nil ? 1 : 2)
        addParts(of: own, in: entry, level: 2, promotingFirstSection: repeatsTitle && own.heading == nil)
        addBiographies(in: entry)
    }

    /// A component by itself shows all that it shows on a page. None of its texts is set aside as a title.
    private mutating func addComponent(_ entry: Resource, isWholePage: Bool) {
        let component = context.component(of: entry)
        let level = isWholePage ? 1 : 2
        addHead(of: component, in: entry, level: level)
        addParts(of: component, in: entry, level: component.heading == nil ? 2 : level + 1)
    }

    private mutating func addHead(of own: Component, in entry: Resource, level: Int, scope: Scope = .fragment) {
        guard own.heading != nil || own.kicker != nil else { return }
        parts.append(
            Part(.view(Self.view(of: entry, level: level) { $0.head(of: own, icons: []) }), scope: scope))
    }

    private mutating func addParts(
        of own: Component, in entry: Resource, level: Int, promotingFirstSection: Bool = false
    ) {
        var promotesFirstSection = promotingFirstSection
        let isList = page.body.subject == .list
        for part in own.parts {
            if case .richText(let value) = part.content {
                parts.append(
                    Part(.document(page.body.replacing(field: part.field, with: value)), field: part.field))
                continue
            }
            let isPromoted = promotesFirstSection && part.references != nil
            if isPromoted { promotesFirstSection = false }
            let view = Self.view(of: entry, level: level) { layout in
                if isList, let references = part.references {
                    return layout.grid(of: references, at: layout.position)
                }
                let views = layout.views(of: [part], in: own, at: layout.position)
                return isPromoted ? views.promotingFirstComponent : views
            }
            parts.append(Part(.view(view), field: part.field))
        }
    }

    /// The component that opens the page, unless the page's own text does.
    private func firstSection(of own: Component) -> Component? {
        let first = own.parts.first { $0.assets.isEmpty }?.references?.sample.first.flatMap(context.resource)
        return first.flatMap { context.isComponent($0) ? context.component(of: $0) : nil }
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
    fileprivate var isList: Bool { if case .list = content { true } else { false } }
}

extension ViewGroup {
    /// The views with the first component's heading as the page's title.
    fileprivate var promotingFirstComponent: ViewGroup {
        guard case .component(let link, _)? = elements.first else { return self }
        return ViewGroup(elements: [.component(link, ComponentPosition(level: 1))] + elements.dropFirst())
    }
}
