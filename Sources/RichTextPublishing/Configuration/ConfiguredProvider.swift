import RichTextModel
import RichTextRender

/// Shows entries as a `ProjectConfiguration` says.
struct ConfiguredProvider: ViewProvider, InlineProvider {
    enum Markup: Sendable { case html, markdown }

    /// The format whose templates take the place of cards.
    let markup: Markup?
    let configuration: ProjectConfiguration
    let addressPolicy: AddressPolicy

    func address(for entry: Resource, in context: ProviderContext) -> String? {
        configuration.address(of: entry, in: context)
    }

    func inlines(for entry: Resource, in context: ProviderContext) -> [RichTextNode]? {
        guard let type = configuration[entry] else { return nil }
        return type.isHidden ? [] : type.title.map { _ in title(of: entry, in: context) }
    }

    func view(for entry: Resource, in context: ProviderContext) -> (any BlockView)? {
        guard let type = configuration[entry] else { return nil }
        guard !type.isHidden else { return ViewGroup() }
        if let template = markup.flatMap({ $0 == .html ? type.html : type.markdown }) {
            return view(of: entry, from: template, in: context).placed(type.placement ?? .block)
        }
        let (view, usualPlacement) = portableView(of: entry, as: type, in: context)
        return view.placed(type.placement ?? usualPlacement)
    }

    private func view(of entry: Resource, from template: Template, in context: ProviderContext) -> ViewGroup {
        let filled = template.filled(
            with: { entry.text(for: $0, in: context) }, documents: { entry[$0]?.document })
        if filled.hasTemplateInCode { context.warn(.templateInCode, MarkdownEscaping.templateWarning) }
        // As a link, a refused address gets the same treatment and the same warning as any other.
        if let refused = filled.addresses.first(where: { addressPolicy.check($0) == nil }) {
            return TextView([.link(to: refused, [.text(configuration.title(of: entry) ?? entry.id)])]).body
        }
        func raw(_ text: String) -> ViewGroup {
            let text = filled.sections.isEmpty ? text : text.trimmed
            return text.isEmpty ? ViewGroup() : RawView(html: text, markdown: text) {}.body
        }
        return ViewGroup {
            for section in filled.sections {
                raw(section.before)
                RichTextView(section.document)
            }
            raw(filled.text)
        }
    }

    private func title(of entry: Resource, in context: ProviderContext) -> [RichTextNode] {
        configuration.title(of: entry).map { context.linked([.text($0)], to: entry) }
            ?? context.linkedTitle(of: entry)
    }

    private func portableView(
        of entry: Resource, as type: TypeSettings, in context: ProviderContext
    ) -> (ViewGroup, Placement) {
        let isTeaser =
            type.isTeaser
            ?? (!type.collapses && type.code == nil && (type.url != nil || entry.isPage(in: context)))
        func defaultView() -> ResourceView {
            ResourceView(
                entry.readingMarkdown(in: context, isTeaser: isTeaser), in: context,
                isTeaser: isTeaser)
        }

        // An entry that has none of the named fields, perhaps for a typing mistake, must not vanish.
        let named = [type.title, type.image, type.body, type.code].compactMap(\.self) + (type.fields ?? [])
        guard named.contains(where: { entry[$0] != nil }) || type.fields == [] || type.collapses else {
            let view = defaultView()
            return (view.body, view.placement)
        }
        let image = type.image.flatMap { entry[$0]?.links(atMost: 1).first }.flatMap(context.optionalResource)
            .flatMap {
                ImageView($0, in: context, isCaptioned: false)
            }
        let body = isTeaser ? nil : type.body.flatMap { entry.richText(in: $0) }
        let teaser =
            isTeaser && type.body != nil
            ? entry.readingMarkdown(in: context, isTeaser: true).teaserText(
                besides: type.title ?? entry.titleField, in: context) : nil
        let code = type.code.flatMap { entry[$0]?.text }
        // A callout or a snippet needs no title unless it is given one, but a card that is a link does.
        let showsTitle =
            !type.collapses
            && (isTeaser || type.title != nil || type.url != nil || (type.body == nil && type.code == nil))
        let content = ViewGroup {
            if let image { image }
            if showsTitle { TextView(title(of: entry, in: context), role: .title) }
            for field in type.fields ?? [] {
                if let document = entry[field]?.document {
                    RichTextView(document)
                } else if case let value = entry.text(for: field, in: context), !value.isEmpty {
                    TextView("\(field.humanized): \(value)")
                }
            }
            if let teaser { TextView(teaser) }
            if let body { RichTextView(body) }
            if let code { CodeView(code, language: entry[type.language ?? "language"]?.string) }
            if type.collapses, type.body == nil, type.code == nil, type.fields == nil {
                defaultView().body
            }
        }
        if type.collapses {
            let title = configuration.title(of: entry) ?? entry.id
            return (DisclosureView(title, key: entry.id) { content }.body, .block)
        }
        if type.code != nil { return (content, .block) }
        return (CardView { content }.body, .fitting(isNarrow: body == nil))
    }
}
