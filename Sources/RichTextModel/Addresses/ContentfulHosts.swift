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
}
