import RichTextModel

/// A picture with an optional caption.
public struct ImageView: BlockView {
    /// The picture's address.
    public var url: String
    /// What the picture shows, for those who don't see it.
    public var description: String
    /// The text below the picture.
    public var caption: String?
    /// The width in pixels, if it is known.
    public var width: Int?
    /// The height in pixels, if it is known.
    public var height: Int?

    /// Creates a view of a picture.
    public init(url: String, description: String, caption: String? = nil, width: Int? = nil, height: Int? = nil)
    {
        self.url = url
        self.description = description
        self.caption = caption
        self.width = width
        self.height = height
    }

    /// Creates a view of an asset, if it is an image.
    ///
    /// The description is the asset's, or else its title. The title is the caption only where there is a
    /// description too, since it would otherwise be read out twice.
    public init?(_ asset: Resource, in context: ProviderContext, isCaptioned: Bool = true) {
        guard let file = asset.file, file.category == "image" else { return nil }
        context.admit(asset)
        let url = context.providedAddress(for: asset) ?? file.url
        let title = asset["title"]?.string
        let description = asset["description"]?.string.flatMap { $0.trimmed.isEmpty ? nil : $0 }
        let caption = isCaptioned && description != nil && title != description && title != "" ? title : nil
        self.init(
            url: url, description: description ?? title ?? "", caption: caption, width: file.width,
            height: file.height)
    }

    /// The primitive itself.
    public var body: ViewGroup { return ViewGroup(elements: [.image(self)]) }

    /// The words that stand for the picture where it isn't shown.
    package var label: String { caption ?? (description.isEmpty ? "Image" : description) }
}

/// A video or a sound: a player in HTML, and a link elsewhere.
public struct MediaView: BlockView {
    /// The two kinds of player.
    public enum Kind: Sendable, Hashable {
        case video, audio
    }

    /// The kind of player.
    public var kind: Kind
    /// The file's address.
    public var url: String
    /// The words of the link.
    public var title: String
    /// The file's size in bytes, if it is known.
    public var size: Int?

    /// Creates a view of a video or a sound.
    public init(_ kind: Kind, url: String, title: String, size: Int? = nil) {
        self.kind = kind
        self.url = url
        self.title = title
        self.size = size
    }

    /// The primitive itself.
    public var body: ViewGroup { return ViewGroup(elements: [.media(self)]) }

    /// A link to the file, with its size.
    var link: ViewGroup {
        var content: [RichTextNode] = [.link(to: url, [.text(title)])]
        if let size { content.append(" (\(Self.text(forSize: size)))") }
        return TextView(content).body
    }

    private static func text(forSize bytes: Int) -> String {
        let units: KeyValuePairs<Int, String> = [1 << 30: "GB", 1 << 20: "MB", 1 << 10: "KB"]
        guard let (unit, name) = units.first(where: { bytes >= $0.key }) else { return "\(bytes) bytes" }
        let tenths = Int((Double(bytes) * 10 / Double(unit)).rounded())
        return tenths >= 100 || tenths % 10 == 0
            ? "\((tenths + 5) / 10) \(name)" : "\(tenths / 10).\(tenths % 10) \(name)"
    }
}
