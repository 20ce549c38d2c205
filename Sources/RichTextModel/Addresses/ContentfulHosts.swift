/// Where Contentful serves the files of assets.
package enum ContentfulHosts {
    /// The origins of the Images API, which scales and converts pictures on request.
    package static let imagesAPI: [String] = [
        "https://images.ctfassets.net", "https://images.eu.ctfassets.net", "https://images.contentful.com",
        "https://images.secure.ctfassets.net", "https://images.secure.eu.ctfassets.net",
    ]
    /// The origins of pictures that are too large for the Images API.
    package static let downloads: [String] = [
        "https://downloads.ctfassets.net", "https://downloads.eu.ctfassets.net",
        "https://downloads.secure.ctfassets.net",
    ]

    package static func serves(_ address: String) -> Bool { address.origin.hasSuffix(".ctfassets.net") }

    /// Whether the file is embargoed, so that its address works only with a signature.
    package static func needsSigning(_ address: String) -> Bool {
        serves(address.withScheme) && address.withScheme.origin.contains(".secure.")
    }

    /// The asset that an address names. Its path is the space, the asset's id, a token and the file's name.
    package static func asset(at address: String) -> (space: String, link: ResourceLink)? {
        let parts = address.hostAndPath.pieces(separatedBy: "/")
        let isContentful = serves(address.withScheme) || imagesAPI.contains(where: address.withScheme.hasOrigin)
        guard isContentful, parts.count == 5, parts[2].isValidID else { return nil }
        return (parts[1], ResourceLink(.asset, id: parts[2]))
    }
}
