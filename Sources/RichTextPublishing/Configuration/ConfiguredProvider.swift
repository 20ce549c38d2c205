import RichTextModel
import RichTextRender

/// Shows entries as a `ProjectConfiguration` says.
struct ConfiguredProvider: ViewProvider, InlineProvider {
    /// The language whose templates take the place of cards.
    let markup: MarkupLanguage?
    let configuration: ProjectConfiguration
    let addressPolicy: AddressPolicy

    func address(for entry: Resource, in context: ProviderContext) -> String? {
        configuration.address(of: entry, in: context)
    }

    func inlines(for entry: Resource, in context: ProviderContext) -> [RichTextNode]? {
        guard let type = configuration[entry] else { return nil }
        if type.isHidden { return [] }
        return type.title == nil ? nil : title(of: entry, in: context)
    }

    func view(for entry: Resource, in context: ProviderContext) -> (any BlockView)? {
        guard var type = configuration[entry], type.changesView || type.url != nil else { return nil }
        guard !type.isHidden else { return ViewGroup() }
        if let variants = configuration.templates?.set.entries[entry],
            variants.markdown != nil || markup == .html
        {
            // This view is that template's `next`, and the float and the disclosure are around the template.
            type.placement = .block
            type.collapses = false
        }
        let template: Placeholders? =
            switch markup {
            case .html: type.html
            case .markdown: type.markdown
            default: nil
            }
        if let template {
            return view(of: entry, from: template, in: context).placed(type.placement ?? .block)
        }
        let isTeaser = context.isTeaser(entry)
        let (view, usualPlacement) =
            hasCard(for: entry, as: type, isTeaser: isTeaser, in: context)
            ? card(of: entry, as: type, isTeaser: isTeaser, in: context)
            : defaultView(of: entry, isTeaser: isTeaser, in: context)
        return view.placed(type.placement ?? usualPlacement)
    }

    private func view(of entry: Resource, from template: Placeholders, in context: ProviderContext) -> ViewGroup
    {
        let scope = EntryScope(
            of: entry, placeholders: template, configuration: configuration, context: context,
            policy: addressPolicy)
        let pieces = scope.run(template.template)
        for name in template.names { context.noteShown(name, of: entry) }
        // As a link, a refused address gets the same treatment and the same warning as any other.
        if let refused = scope.refusedAddress {
            return TextView([.link(to: refused, [.text(configuration.title(of: entry) ?? entry.id)])]).body
        }
        return ViewGroup {
            for (markup, document) in pieces {
                let text = pieces.count == 1 ? markup : markup.trimmed
                if !text.isEmpty { RawView(html: text, markdown: text) {} }
                if let document { RichTextView(document) }
            }
        }
    }

    private func title(of entry: Resource, in context: ProviderContext) -> [RichTextNode] {
        configuration.title(of: entry).map { context.linked([.text($0)], to: entry) }
            ?? context.linkedTitle(of: entry)
    }

    private func defaultView(of entry: Resource, isTeaser: Bool, in context: ProviderContext) -> (
        ViewGroup, Placement
    ) {
        let view = ResourceView(entry, in: context, isTeaser: isTeaser)
        return (view.body, view.placement)
    }

    /// Whether the settings describe a card for this entry.
    private func hasCard(
        for entry: Resource, as type: TypeSettings, isTeaser: Bool, in context: ProviderContext
    ) -> Bool {
        if type.collapses || type.fields == [] { return true }
        // A body that is a list of entries, like `parts`, is shown as components.
        let holdsEntries = type.body.flatMap { entry[$0] }.flatMap(References.init) != nil
        if !isTeaser, type.parts != nil || holdsEntries { return false }
        // An entry that has none of the named fields, perhaps for a typing mistake, must not vanish.
        let named = [type.image, type.body, type.code].compactMap(\.self) + (type.fields ?? [])
        if named.contains(where: { entry[$0] != nil }) { return true }
        // A title alone doesn't hide what a section or a container holds.
        let isSection =
            context.environment.component != nil || ComponentView(container: entry, in: context) != nil
        return type.title.flatMap { entry[$0] } != nil && (isTeaser || !isSection)
    }

    private func card(of entry: Resource, as type: TypeSettings, isTeaser: Bool, in context: ProviderContext)
        -> (ViewGroup, Placement)
    {
        let picture = type.image.flatMap { entry[$0]?.links(atMost: 1).first }.flatMap(context.optionalResource)
        let image = picture.flatMap { ImageView($0, in: context, isCaptioned: false) }
        let body = isTeaser ? nil : type.body.flatMap { context.pages.richText(in: $0, of: entry) }
        let code = type.code.flatMap { entry[$0]?.text }
        // A callout or a snippet needs no title unless it is given one, but a card that is a link does.
        let isBare = type.body != nil || type.code != nil
        let showsTitle = !type.collapses && (isTeaser || type.title != nil || type.url != nil || !isBare)
        for name in (type.fields ?? []) + (body == nil ? [] : [type.body ?? ""]) {
            context.noteShown(name, of: entry)
        }

        let content = ViewGroup {
            if let image { image }
            if showsTitle { TextView(title(of: entry, in: context), role: .title) }
            for field in type.fields ?? [] { line(for: field, of: entry, in: context) }
            if isTeaser, type.body != nil, let teaser = context.summary(of: entry) {
                TextView(teaser)
            }
            if let body { RichTextView(body) }
            if let code { CodeView(code, language: entry[type.language ?? "language"]?.string) }
            if type.collapses, body == nil, code == nil, type.fields == nil {
                ResourceView(entry, in: context, isTeaser: isTeaser).body
            }
        }
        if type.collapses {
            let title = configuration.title(of: entry) ?? entry.id
            return (DisclosureView(title, key: entry.id) { content }.body, .block)
        }
        if type.code != nil { return (content, .block) }
        return (CardView { content }.body, .fitting(isNarrow: body == nil))
    }

    @BlockViewBuilder
    private func line(for field: String, of entry: Resource, in context: ProviderContext) -> ViewGroup {
        if let document = entry[field]?.document {
            RichTextView(document)
        } else {
            let value = EntryScope(of: entry, placeholders: nil, configuration: configuration, context: context)
                .text(at: field)
            if !value.isEmpty { TextView("\(field.humanized): \(value)") }
        }
    }
}
