import RichTextModel

/// The default view of an entry or an asset, which a provider can also return as part of its own.
///
/// An image is a figure, video and audio are players, and another file is a link with its size. An entry is
/// a card with its title, a summary, its first image, its rich text and its `code`.
public struct ResourceView: BlockView {

    /// The figure, player, link or card.
    public let body: ViewGroup
    /// Small cards and upright images are narrow, so that they float where enough text follows.
    public let placement: Placement

    /// Creates the default view of `resource`.
    public init(_ resource: Resource, in context: ProviderContext) {
        (body, placement) =
            resource.kind == .asset ? Self.asset(resource, context) : Self.entry(resource, context)
    }

    private static func asset(_ asset: Resource, _ context: ProviderContext) -> (ViewGroup, Placement) {
        if let image = ImageView(asset, in: context) {
            let isUpright = (image.width ?? 1) * 4 <= (image.height ?? 0) * 5 || (image.width ?? .max) <= 320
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

    private static func entry(_ entry: Resource, _ context: ProviderContext) -> (ViewGroup, Placement) {
        let titleField = entry.titleField
        let others = entry.fields.filter { $0.key != titleField }
        let code = entry["code"]?.string.flatMap {
            titleField == "code" && !$0.hasNewline && entry["language"] == nil ? nil : $0
        }
        let documents = others.compactMap(\.value.document)
        let summary = summary(among: others, hasTitle: titleField != nil)
        let hasTitle =
            titleField.map { code == nil || $0 != "code" }
            ?? (summary == nil && code == nil && documents.isEmpty)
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
            for link in field.value.links where link.kind == .asset {
                let image = context.resource(for: link).flatMap {
                    ImageView($0, in: context, isCaptioned: false)
                }
                if let image { return image }
            }
        }
        return nil
    }

    /// A field that is named like a summary, or else the first short text that reads as words.
    private static func summary(among fields: [JSONObject.Element], hasTitle: Bool) -> String? {
        let texts = fields.compactMap { name, value in
            value.string.flatMap { $0.isEmpty ? nil : (name: name.lowercased(), text: $0) }
        }
        for suffix in ["summary", "description", "excerpt", "subtitle", "caption", "body", "text"] {
            if let field = texts.first(where: {
                $0.name.hasSuffix(suffix) && (!hasTitle || $0.name == suffix || $0.text.utf8.count <= 600)
            }) {
                return field.text
            }
        }
        return texts.first { field in
            field.name != "code" && !field.name.hasPrefix("internal") && field.text.utf8.contains(0x20)
                && (!hasTitle || field.text.utf8.count <= 600)
        }?.text
    }
}
