extension FrontMatter {
    /// The keys that generators and their themes use for it, without their capitals, hyphens and underscores.
    private static let coverKeys: Set<String> = [
        "image", "cover", "coverimage", "coverimg", "featuredimage", "featureimage", "hero", "heroimage",
        "banner", "header", "headerimage",
    ]

    /// The picture that goes above the page. A key holds its address, or an object with its address and `alt`.
    package var cover: Resource? {
        for member in members where FieldName(member.key).isOne(of: Self.coverKeys) {
            let value = member.value.json
            let addresses = [value] + ["image", "path", "src", "url"].compactMap { value[$0] }
            guard let address = addresses.compactMap(\.string).first(where: \.namesPicture) else { continue }
            return .picture(url: address, description: value["alt"]?.string ?? "")
        }
        return nil
    }
}

extension String {
    /// A key such as `banner` may hold a sentence instead. An address on the web needs no extension.
    fileprivate var namesPicture: Bool {
        isWebAddress || AssetFile.mediaType(ofFile: withoutQuery)?.hasPrefix("image/") ?? false
    }
}
