// How lossless Markdown names a target: `entry:ID`, `asset:ID`, or the `urn` of one in another space.

extension ResourceLink {
    /// Nil for a link that this form can't hold exactly.
    package var address: String? {
        guard let urn else { return id.isValidID ? "\(kind.rawValue):\(id)" : nil }
        return Self(address: urn)?.jsonValue == jsonValue ? urn : nil
    }

    /// Returns nil for any other address, and for an id that Contentful would refuse.
    package init?(address: String) {
        let parts = address.pieces(separatedBy: ":")
        if parts[0] == "crn", parts.count > 1 {
            self.init(urn: address)
        } else if let kind = Resource.Kind(rawValue: parts[0]), parts.count == 2, parts[1].isValidID {
            self.init(kind, id: parts[1])
        } else {
            return nil
        }
    }

    /// Whether an address starts as one of these does.
    package static func hasScheme(_ address: String) -> Bool {
        ["entry:", "asset:", "crn:"].contains { address.utf8.starts(with: $0.utf8) }
    }
}

extension String {
    /// Whether Contentful takes it as the id of an entry or an asset.
    package var isValidID: Bool {
        (1...64).contains(utf8.count)
            && utf8.allSatisfy { $0.isAlphanumeric || $0 == "." || $0 == "-" || $0 == "_" }
    }
}
