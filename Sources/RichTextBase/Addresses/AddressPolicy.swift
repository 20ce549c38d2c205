/// Decides which addresses may be linked, and puts them in a form that is safe to write.
package struct AddressPolicy: Sendable {
    /// The attributes of HTML whose values are addresses.
    package static let attributes: Set<String> = [
        "href", "src", "srcset", "poster", "action", "formaction", "data", "cite", "xlink:href", "ping",
    ]

    private let schemes: Set<String>
    /// The answer for nearly every address, which saves hashing its scheme.
    package let allowsHTTPS: Bool

    package init(schemes: Set<String>) {
        self.schemes = schemes
        allowsHTTPS = schemes.contains("https")
    }

    /// The address as a browser would read it, or nil if its scheme isn't allowed.
    package func check(_ address: String) -> String? {
        let address = address.isPrintableASCII ? address : Self.cleaned(address)
        return address.withBytes { bytes in
            if bytes.has("https:", at: 0) { return allowsHTTPS ? address : nil }
            if bytes.has("//", at: 0) { return allowsHTTPS ? address.withScheme : nil }
            let end = bytes.find(from: 0) { $0 == ":" || $0 == "/" || $0 == "?" || $0 == "#" }
            guard bytes[end] == ":" else { return address }
            let scheme = bytes[0..<end].string
            return schemes.contains(scheme) || schemes.contains(scheme.lowercased()) ? address : nil
        }
    }

    /// Drops what browsers drop and the source maps of live preview, and percent-encodes spaces and controls.
    private static func cleaned(_ address: String) -> String {
        var scalars = address.removingSourceMaps.unicodeScalars.drop { $0.value <= 0x20 }
        while let last = scalars.last, last.value <= 0x20 { scalars.removeLast() }
        var result = ""
        for scalar in scalars where scalar != "\t" && scalar != "\n" && scalar != "\r" {
            let isUnsafe = scalar.properties.isWhitespace || ControlCharacters.drivesTerminal(scalar.value)
            result += isUnsafe ? String(scalar).percentEncoded { _ in false } : String(scalar)
        }
        return result
    }
}
