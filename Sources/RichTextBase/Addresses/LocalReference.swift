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

    /// The same for an address from a site's root, such as `/assets/quay.png`. Its path is from that root.
    package init?(fromRoot address: String) {
        guard address.hasPrefix("/"), !address.hasPrefix("//") else { return nil }
        self.init(String(address.dropFirst()))
    }

    /// The files that it may mean. Site generators leave out the extension, and the name of a folder's index.
    ///
    /// Where their syntax names a page without an extension, the reader has added `.md`, so that is only a guess.
    package var candidates: [String] {
        let ownEnding = ["/", ".html", ".md"].first(where: path.hasSuffix) ?? ""
        let stem = String(path.dropLast(ownEnding.count))
        let endings = [
            ".md", ".html", ".mdx", ".markdown", "/index.md", "/_index.md", "/README.md", "/index.html",
        ]
        return [path] + endings.map { stem + $0 }
    }
}
