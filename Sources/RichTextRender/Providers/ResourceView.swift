import RichTextModel

/// The default view of an entry or an asset, which a provider can also return as part of its own.
///
/// An image is a figure, video and audio are players, and another file is a link with its size. An entry is
/// a card with its title, a summary and its first image. A component also shows its rich text and its `code`,
/// and all that it holds: further components, pictures and files. An entry that is a page is only a teaser.
/// Among a page's components, an entry is a section and no card.
public struct ResourceView: BlockView {

    /// The figure, player, link or card.
    public let body: ViewGroup
    /// Small cards and upright images are narrow, so that they float where enough text follows.
    public let placement: Placement

    /// Creates the default view of `resource`.
    ///
    /// An entry is a teaser if it is a page.
    public init(_ resource: Resource, in context: ProviderContext) {
        self.init(resource, in: context, isTeaser: context.isTeaser(resource))
    }

    /// Creates the view of `resource`, and chooses whether an entry is a teaser or is shown whole.
    public init(_ resource: Resource, in context: ProviderContext, isTeaser: Bool) {
        if resource.kind == .asset {
            (body, placement) = Self.asset(resource, context)
        } else if context.pages.roles.isHidden(resource) {
            (body, placement) = (ViewGroup(), .block)
        } else if !isTeaser, let position = context.environment.component {
            body = ComponentView(resource, at: position, in: context).body
            placement = .block
        } else if !isTeaser, let container = ComponentView(container: resource, in: context) {
            body = container.body
            placement = .block
        } else {
            (body, placement) = isTeaser ? Self.teaser(resource, context) : Self.card(resource, context)
        }
    }

    private static func asset(_ asset: Resource, _ context: ProviderContext) -> (ViewGroup, Placement) {
        if let image = ImageView(asset, in: context) {
            // A picture from Markdown or HTML stands where its author put it.
            let isUpright =
                asset.pictureParts == nil
                && ((image.width ?? 1) * 4 <= (image.height ?? 0) * 5 || (image.width ?? .max) <= 320)
            return (image.body, .fitting(isNarrow: isUpright))
        }
        let title = asset.title ?? asset.label
        guard let file = asset.file, let url = context.address(for: asset) else {
            return (ViewGroup(TextView(title)), .block)
        }
        let media = MediaView(
            file.category == "audio" ? .audio : .video, url: url, title: title, size: file.size)
        let description = asset["description"]?.string?.trimmed ?? ""
        let views = ViewGroup {
            if file.category == "video" || file.category == "audio" { media } else { media.link }
            if !description.isEmpty, description != title { TextView(description, role: .caption) }
        }
        return (views, .block)
    }

    private static func teaser(_ entry: Resource, _ context: ProviderContext) -> (ViewGroup, Placement) {
        let type = context.pages.roles[entry]
        let pictures = [.picture, .icon].flatMap { type.values($0, of: entry) }.flatMap {
            $0.value.links(atMost: 8)
        }
        let summary = context.summary(of: entry)
        let card = CardView {
            if let image = firstImage(among: pictures, context) { image }
            TextView(context.linkedTitle(of: entry), role: .title)
            if let summary { TextView(summary) }
        }
        return (card.body, .fitting(isNarrow: (summary?.utf8.count ?? 0) <= 240))
    }

    private static func card(_ entry: Resource, _ context: ProviderContext) -> (ViewGroup, Placement) {
        let component = context.pages.component(of: entry)
        let address = context.address(for: entry)
        let texts = component.parts.filter { part in
            // The title leads where a button without a label would.
            if case .button = part.content { return address == nil && !component.isButton }
            return part.assets.isEmpty && part.references == nil
        }
        // A name for editors serves only where the card would be empty, or is a link.
        let hasTitle = context.pages.title(of: entry) != nil || texts.isEmpty || address != nil
        let layout = ComponentLayout(of: entry, at: ComponentPosition(level: nil), in: context)
        let content = ViewGroup {
            if let image = firstImage(among: component.parts.flatMap(\.assets), context) { image }
            if hasTitle { TextView(context.linkedTitle(of: entry), role: .title) }
            if let kicker = component.kicker { TextView(kicker, role: .caption) }
            for part in texts {
                if case .text(let text, .plain) = part.content {
                    TextView(text)
                } else {
                    layout.views(of: [part], in: component, at: layout.position)
                }
            }
        }
        var length = 0
        for part in texts {
            switch part.content {
            case .code: return (content, .block)
            case .text(let text, _): length += text.utf8.count
            default: length += 1_000
            }
        }
        return (CardView { content }.body, .fitting(isNarrow: length <= 240))
    }

    private static func firstImage(among links: [ResourceLink], _ context: ProviderContext) -> ImageView? {
        links.prefix(8).lazy.compactMap {
            context.optionalResource(for: $0).flatMap { ImageView($0, in: context, isCaptioned: false) }
        }.first { _ in true }
    }
}

/// Gives the summary of an embedded page, or nil to have it taken from the page's fields.
package enum PageSummaries: RenderEnvironmentKey {
    package static let defaultValue: (@Sendable (Resource, ProviderContext) -> String?)? = nil
}

extension ProviderContext {
    /// Whether an embedded entry is a page in its own right, and no component of the page that embeds it.
    package func isTeaser(_ entry: Resource) -> Bool {
        guard entry.kind == .entry else { return false }
        let type = pages.roles[entry]
        // Where the entries can't be listed, the one that is being rendered is the only known page.
        let isLikeHost =
            !type.isOfKnownType && entry.contentType != nil
            && entry.contentType == environment.entry?.contentType
        return type.isTeaser || isLikeHost
    }

    /// A few lines about a page, as its cards have them.
    package func summary(of entry: Resource) -> String? {
        if let given = environment[PageSummaries.self]?(entry, self) { return given.isEmpty ? nil : given }
        let pages = pages
        func read() -> String? {
            PlannedPage(of: entry, in: pages).summary { excerpt(of: $0) }.map(PlannedPage.shortened)
        }
        // Words from another entry come from the providers, which report to each render what they look up.
        let standsAlone = entry.fields.allSatisfy {
            $0.value.text != nil || ResourceLink(field: $0.value)?.kind == .asset
        }
        return standsAlone ? pages.summaries.value(for: ResourceKey(entry), make: read) : read()
    }
}
