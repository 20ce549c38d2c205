import RichTextModel
import RichTextSystem

/// Fetches pictures with the `curl` program, and keeps them in a cache folder.
public struct PictureDownloader: Sendable {
    /// The origins that may be asked, also after a redirect, such as `https://images.ctfassets.net`.
    public var origins: [String] = ContentfulHosts.imagesAPI + ContentfulHosts.downloads
    /// Where downloads are kept. The default is `richtext/images` in the user's cache folder.
    public var cacheFolder: String? =
        (environmentValue("XDG_CACHE_HOME") ?? environmentValue("HOME").map { $0 + "/.cache" }).map {
            $0 + "/richtext/images"
        }
    /// The time that one picture may take.
    public var seconds: Double = 20

    /// Creates a downloader for Contentful's own hosts.
    public init() {}

    /// The picture as the Images API scales it to `width` pixels and converts it to PNG.
    func picture(at address: String, width: Int, limits: Limits) throws(PictureError) -> Bitmap {
        let base = String(decoding: address.utf8.prefix { $0 != "#" }, as: UTF8.self)
        let url = base + (base.utf8.contains(0x3F) ? "&" : "?") + "w=\(min(width, 4000))&fm=png"
        try checkOrigin(of: url)
        let name = [url, String(url.reversed())].map { String(FNV1a.of($0), radix: 36) }
        let cached = cacheFolder.map { $0 + "/" + name.joined(separator: "-") }
        if let cached, let file = try? File.contents(of: cached, limit: limits.pictureBytes),
            let bitmap = try? Bitmap(decoding: file, limits: limits)
        {
            return bitmap
        }

        let file = try download(url, limits: limits)
        let bitmap = try Bitmap(decoding: file, limits: limits)
        // A cache that can't be written only costs time.
        if let cached, (try? Path.createFolders(Path.folder(of: cached))) != nil {
            try? AtomicFile.write(file, to: cached)
        }
        return bitmap
    }

    private func checkOrigin(of url: String) throws(PictureError) {
        guard !origins.contains(where: { url.lowercased().hasOrigin($0.lowercased()) }) else { return }
        throw PictureError("\(url.origin) is not an allowed origin", rule: .originNotAllowed)
    }

    /// Follows redirects itself, so that each address is checked before it is asked.
    private func download(_ address: String, limits: Limits) throws(PictureError) -> ByteBuffer {
        let deadline = uptime + seconds
        var url = address
        for _ in 0..<5 {
            var bytes = ByteBuffer()
            let response: Curl.Response
            do {
                response = try Curl(url, seconds: deadline - uptime).get { chunk in
                    bytes.append(ByteBuffer(chunk))
                    if bytes.count > limits.pictureBytes { throw PictureError.tooLarge(limits) }
                }
            } catch {
                throw error as? PictureError ?? PictureError("its download failed: \(error)")
            }
            if response.status == 200 { return bytes }
            guard let location = response.headers["location"] else {
                throw PictureError("the server answered with status \(response.status)")
            }
            let isOnSameHost = location.hasPrefix("/") && !location.hasPrefix("//")
            url = isOnSameHost ? url.origin + location : location
            try checkOrigin(of: url)
        }
        throw PictureError("its download was redirected too often")
    }
}
