// The parts of web addresses. Users' addresses are often not valid URLs, so `URL` would refuse or change them.
extension String {
    /// An address with `https:` before a leading `//`, which is how Contentful writes those of assets.
    package var withScheme: String { withBytes { $0.has("//", at: 0) } ? "https:" + self : self }

    /// Whether an address has the scheme `http` or `https`.
    package var isWebAddress: Bool {
        withBytes { bytes in
            // Setting this bit makes a capital letter a small one.
            let isHTTP = "http".utf8.enumerated().allSatisfy { bytes[$0] | 0x20 == $1 }
            return isHTTP && bytes[bytes[4] | 0x20 == "s" ? 5 : 4] == ":"
        }
    }

    /// The scheme and the host of an absolute address, such as `https://example.com`.
    package var origin: String { pieces(separatedBy: "/").prefix(3).joined(separator: "/") }

    /// Whether an address starts with `origin` and a slash, which rules out a longer host and a user name.
    package func hasOrigin(_ origin: String) -> Bool {
        withBytes { address in
            origin.withBytes { address[$0.count] == "/" && address[0..<$0.count].hasSameBytes(as: $0) }
        }
    }

    /// The names between the slashes of a path or a slug.
    package var pathParts: [String] { pieces(separatedBy: "/").filter { !$0.isEmpty } }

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
        let (shared, steps) = withBytes { path in
            source.withBytes { source in
                var shared = (0..<path.count).first { path[$0] != source[$0] } ?? path.count
                while shared > 0, path[shared - 1] != "/" { shared -= 1 }
                return (shared, (shared..<source.count).count { source[$0] == "/" })
            }
        }
        let rest = withBytes { $0[shared..<$0.count].validatedString() }
        return String(repeating: "../", count: steps) + rest.percentEncoded { $0.isUnreserved || $0 == "/" }
    }
}
