/// An address that leads to a file beside the document that has it.
package struct LocalReference {
    /// The path from the document's folder, decoded.
    package let path: String
    /// The query and the fragment, with their first character.
    package let suffix: String

    /// Returns nil for an address with a scheme, a host or only a fragment, and for one from a site's root.
    package init?(_ address: String) {
        let bare = address.withoutQuery
        guard !bare.isEmpty, !bare.hasPrefix("/"),
            !bare.utf8.prefix(while: { $0 != "/" }).contains(UInt8(ascii: ":"))
        else { return nil }
        path = bare.percentDecoded
        suffix = String(decoding: address.utf8.dropFirst(bare.utf8.count), as: UTF8.self)
    }

    /// The files that it may mean. Site generators leave out the extension, and the name of a folder's index.
    package var candidates: [String] {
        let stem =
            path.hasSuffix("/")
            ? String(path.dropLast()) : path.hasSuffix(".html") ? String(path.dropLast(5)) : path
        let endings = [
            ".md", ".html", ".mdx", ".markdown", "/index.md", "/_index.md", "/README.md", "/index.html",
        ]
        return [path] + endings.map { stem + $0 }
    }
}
