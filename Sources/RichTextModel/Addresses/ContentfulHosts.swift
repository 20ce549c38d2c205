/// Where Contentful serves the files of assets.
package enum ContentfulHosts {
    /// The origins of the Images API, which scales and converts pictures on request.
    package static let imagesAPI: [String] = [
        "https://images.ctfassets.net", "https://images.eu.ctfassets.net", "https://images.contentful.com",
    ]

    static func serves(_ address: String) -> Bool { address.origin.hasSuffix(".ctfassets.net") }
}
