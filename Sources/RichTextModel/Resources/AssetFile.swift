/// The file of an asset. GraphQL and Gatsby give only what was asked for, so most of it is optional.
public struct AssetFile: Sendable, Hashable {
    /// The address, with `https:` before one that began with `//`.
    public let url: String
    /// The media type, such as `image/png`. Where the input has none, the file's extension tells it.
    public let mediaType: String?
    /// The file's name, from the input or else from the address.
    public var name: String { fileName ?? url.withoutQuery.suffix(after: "/") ?? url }
    /// The size in bytes.
    public let size: Int?
    /// An image's width in pixels.
    public let width: Int?
    /// An image's height in pixels.
    public let height: Int?

    /// Whether the fields clearly are a file's, and not those of an entry that happens to have a `url`.
    var isRecognizable: Bool { isDeclared || ContentfulHosts.serves(url) }

    private let fileName: String?
    private let isDeclared: Bool

    init?(_ fields: JSONObject) {
        let file = fields["file"]?.plainObject ?? fields
        let gatsby =
            file["url"] == nil || fields["gatsbyImageData"] != nil ? Self.gatsbyPicture(in: fields) : nil
        let source =
            gatsby?["images"]?["fallback"]?["src"] ?? gatsby?["src"] ?? fields["localFile"]?["publicURL"]
        guard let address = (file["url"]?.string ?? fields["url"]?.string ?? source?.string), !address.isEmpty
        else { return nil }
        let details = file["details"]
        let image = details?["image"]
        func number(_ key: String, in rest: JSONValue?) -> Int? {
            let value = rest?[key] ?? fields[key] ?? gatsby?[key]
            guard let number = value?.int ?? value?.string.flatMap({ Int($0) }) else { return nil }
            return (1...1 << 40).contains(Int64(number)) ? number : nil
        }

        let declaredType = (file["contentType"] ?? fields["mimeType"])?.string?.lowercased()

        url = address.withScheme
        fileName = file["fileName"]?.string
        mediaType =
            declaredType ?? Self.guessedMediaType(url: url, fileName: fileName) ?? gatsby.map { _ in "image/*" }
        size = number("size", in: details)
        width = number("width", in: image)
        height = number("height", in: image)
        isDeclared = declaredType != nil || fields["file"] != nil || source != nil
    }

    /// What one of Gatsby's image plugins made of the picture, here or for its downloaded copy.
    private static func gatsbyPicture(in fields: JSONObject) -> JSONValue? {
        let keys = ["gatsbyImageData", "gatsbyImage", "fluid", "fixed", "resize", "sizes", "resolutions"]
        let local = fields["localFile"]?["childImageSharp"]?.plainObject ?? [:]
        return [fields, local].lazy.flatMap { object in keys.lazy.compactMap { object[$0] } }.first {
            $0.plainObject != nil
        }
    }

    /// The first part of the media type: `image`, `video`, `audio` and so on.
    package var category: String? { mediaType?.withBytes { $0[0..<$0.find("/")].string } }

    package static func mediaType(ofFile name: String) -> String? {
        switch name.suffix(after: ".")?.lowercased() ?? "" {
        case "jpg", "jpeg": "image/jpeg"
        case "svg": "image/svg+xml"
        case let suffix where ["png", "gif", "webp", "avif", "tiff", "bmp"].contains(suffix): "image/" + suffix
        case "mov": "video/quicktime"
        case let suffix where ["mp4", "webm"].contains(suffix): "video/" + suffix
        case "mp3": "audio/mpeg"
        case "m4a": "audio/mp4"
        case let suffix where ["wav", "ogg", "flac", "aac"].contains(suffix): "audio/" + suffix
        case let suffix where ["pdf", "zip", "json", "xml"].contains(suffix): "application/" + suffix
        case "txt": "text/plain"
        case "csv": "text/csv"
        default: nil
        }
    }

    /// By the extension of the address or of the name, and else by the host.
    private static func guessedMediaType(url: String, fileName: String?) -> String? {
        if let type = mediaType(ofFile: url.withoutQuery) ?? fileName.flatMap(mediaType) { return type }
        return url.hasPrefix("https://images.") ? "image/*" : url.hasPrefix("https://videos.") ? "video/*" : nil
    }
}
