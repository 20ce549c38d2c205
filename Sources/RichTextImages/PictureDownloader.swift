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
            let arguments = [
                "curl", "--disable", "--silent", "--globoff", "--proto", "=http,https", "--max-time",
                String(max((deadline - uptime).rounded(.up), 1)),
                "--max-filesize", String(limits.pictureBytes), "--write-out", "\\n%{http_code} %{redirect_url}",
                "--url", url,
            ]
            var (status, bytes): (Int32, ByteBuffer)
            do {
                (status, bytes) = try Subprocess.output(of: arguments, limit: limits.pictureBytes + 8192)
            } catch { throw PictureError(error.description) }
            if status == 63 || bytes.count > limits.pictureBytes + 8192 { throw .tooLarge(limits) }
            guard status == 0 else {
                throw PictureError(
                    status == 28
                        ? "its download took too long" : "its download failed (curl's status is \(status))")
            }

            let end = (0..<bytes.count).last { bytes[$0] == "\n" } ?? 0
            let trailer = bytes.withBytes { $0[end..<$0.count].string.trimmed.pieces(separatedBy: " ") }
            bytes.truncate(to: end)
            if trailer[0] == "200" { return bytes }
            guard trailer.count > 1 else { throw PictureError("the server answered with status \(trailer[0])") }
            url = trailer[1]
            try checkOrigin(of: url)
        }
        throw PictureError("its download was redirected too often")
    }
}
