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
    /// An entry is a teaser if it has a slug, or the content type of the entry that is being rendered.
    public init(_ resource: Resource, in context: ProviderContext) {
        self.init(resource, in: context, isTeaser: resource.isPage(in: context))
    }

    /// Creates the view of `resource`, and chooses whether an entry is a teaser or is shown whole.
    public init(_ resource: Resource, in context: ProviderContext, isTeaser: Bool) {
        if resource.kind == .asset {
            (body, placement) = Self.asset(resource, context)
        } else if !isTeaser, let position = context.environment.component {
            body = ComponentView(resource, at: position, in: context).body
            placement = .block
        } else if !isTeaser, let container = ComponentView(container: resource, in: context) {
            body = container.body
            placement = .block
        } else {
            let entry = context.pages.readingMarkdown(in: resource, onlyStart: isTeaser)
            (body, placement) = Self.card(entry, context, isTeaser: isTeaser)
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

    private static func card(_ entry: Resource, _ context: ProviderContext, isTeaser: Bool) -> (
        ViewGroup, Placement
    ) {
        let titleField = entry.titleField
        let others = entry.fields.filter { $0.key != titleField }
        let code = entry["code"]?.string.flatMap {
            titleField == "code" && !$0.hasNewline && entry["language"] == nil ? nil : $0
        }
        let richTexts = isTeaser ? [] : others.filter { $0.value.isDocument && !$0.key.hasPrefix("nt_") }
        for field in richTexts { context.noteShown(field.key, of: entry) }
        let documents = richTexts.compactMap(\.value.document)
        let summary =
            isTeaser
            ? entry.teaserText(besides: titleField, in: context)
            : entry.summaryField(besides: titleField).flatMap { entry[$0]?.string }
        // A name for editors serves only where the card would be empty, or is a link.
        let needsName = summary == nil && code == nil && documents.isEmpty
        let hasOwnTitle = titleField.map { !$0.isInternalName } ?? false
        let hasTitle =
            hasOwnTitle ? code == nil || titleField != "code" : needsName || context.address(for: entry) != nil
        let image = firstImage(among: others, context)

        let content = ViewGroup {
            if let image { image }
            if hasTitle { TextView(context.linkedTitle(of: entry), role: .title) }
            if let summary { TextView(summary) }
            for document in documents { RichTextView(document) }
            if let code { CodeView(code, language: entry["language"]?.string) }
        }
        if code != nil { return (content, .block) }
        let isSmall = documents.isEmpty && (summary?.utf8.count ?? 0) <= 240
        return (CardView { content }.body, .fitting(isNarrow: isSmall))
    }

    private static func firstImage(among fields: [JSONObject.Element], _ context: ProviderContext) -> ImageView?
    {
        for field in fields {
            for link in field.value.links(atMost: 8) where link.kind == .asset {
                let image = context.optionalResource(for: link).flatMap {
                    ImageView($0, in: context, isCaptioned: false)
                }
                if let image { return image }
            }
        }
        return nil
    }
}

/// Gives the summary of an embedded page, or nil to have it taken from the page's fields.
package enum PageSummaries: RenderEnvironmentKey {
    package static let defaultValue: (@Sendable (Resource, ProviderContext) -> String?)? = nil
}

extension Resource {
    /// Whether an embedded entry is a page in its own right, and no component of the page that embeds it.
    package func isPage(in context: ProviderContext) -> Bool {
        guard kind == .entry, fields["code"] == nil else { return false }
        // In a list, an entry without a slug counts too where the run writes it by itself.
        if context.environment.component != nil { return context.pages.isPage(self) }
        return hasSlug || (contentType != nil && contentType == context.environment.entry?.contentType)
    }

    /// A few lines about a page: its summary, or else the start of its rich text.
    package func teaserText(besides titleField: String?, in context: ProviderContext) -> String? {
        if let given = context.environment[PageSummaries.self]?(self, context) {
            return given.isEmpty ? nil : given
        }
        if let text = summaryField(besides: titleField).flatMap({ fields[$0]?.string }) {
            return text.utf8.count <= 600
                ? text : RichTextDocument([.paragraph([.text(String(text.prefix(1_000)))])]).excerpt()
        }
        let documents = fields.filter(\.value.isDocument)
        let named = documents.filter {
            ["summary", "description", "excerpt", "teaser", "intro"].contains(
                where: $0.key.lowercased().contains)
        }
        let openings = (named + documents).lazy.compactMap {
            $0.value.storedDocument?.opening ?? $0.value.document
        }
        return openings.map { context.excerpt(of: $0) }.first { !$0.isEmpty }
    }
}
