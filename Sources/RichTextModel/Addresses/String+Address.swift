// The parts of web addresses. Users' addresses are often not valid URLs, so `URL` would refuse or change them.
extension String {
    /// An address with `https:` before a leading `//`, which is how Contentful writes those of assets.
    package var withScheme: String { withBytes { $0.has("//", at: 0) } ? "https:" + self : self }

    /// Whether an address has the scheme `http` or `https`.
    package var isWebAddress: Bool { ["http:", "https:"].contains(where: prefix(6).lowercased().hasPrefix) }

    /// The scheme and the host of an absolute address, such as `https://example.com`.
    package var origin: String { pieces(separatedBy: "/").prefix(3).joined(separator: "/") }

    /// Whether an address starts with `origin` and a slash, which rules out a longer host and a user name.
    package func hasOrigin(_ origin: String) -> Bool {
        utf8.starts(with: origin.utf8) && utf8.dropFirst(origin.utf8.count).first == UInt8(ascii: "/")
    }

    /// An address without its query and its fragment.
    package var withoutQuery: String {
        withBytes { bytes in
            let end = bytes.find(from: 0) { $0 == "?" || $0 == "#" }
            return end == bytes.count ? self : bytes[0..<end].validatedString()
        }
    }

    /// An address without its scheme and query: the path of its file in an export's folder of assets.
    package var hostAndPath: String {
        let address = withoutQuery
        let scheme = ["https://", "http://", "//"].first(where: address.hasPrefix)
        return String(address.dropFirst(scheme?.count ?? 0))
    }

    /// The address of the file at this path, as seen from the file `source` under the same root.
    package func relativeAddress(from source: String) -> String {
        let (folders, parts) = (source.pieces(separatedBy: "/").dropLast(), pieces(separatedBy: "/"))
        let shared = zip(folders, parts.dropLast()).prefix { $0 == $1 }.count
        let steps = repeatElement("..", count: folders.count - shared) + parts[shared...]
        return steps.joined(separator: "/").percentEncoded { $0.isUnreserved || $0 == "/" }
    }
}
