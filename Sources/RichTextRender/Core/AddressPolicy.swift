import RichTextModel

/// Decides which addresses may be linked, and puts them in a form that is safe to write.
package enum AddressPolicy {
    /// The address as a browser would read it, or nil if its scheme isn't one of `schemes`.
    package static func check(_ address: String, schemes: Set<String>) -> String? {
        let isClean = address.withBytes { $0.find(from: 0) { !$0.within("!", "~") } == $0.count }
        let address = isClean ? address : cleaned(address)
        return address.withBytes { bytes in
            if bytes.has("//", at: 0) { return schemes.contains("https") ? "https:" + address : nil }
            let end = bytes.find(from: 0) { $0 == ":" || $0 == "/" || $0 == "?" || $0 == "#" }
            guard bytes[end] == ":" else { return address }
            let scheme = bytes.has("https:", at: 0) ? "https" : bytes[0..<end].string
            return schemes.contains(scheme) || schemes.contains(scheme.lowercased()) ? address : nil
        }
    }

    /// Drops what browsers drop, and percent-encodes spaces and controls.
    private static func cleaned(_ address: String) -> String {
        var scalars = address.unicodeScalars.drop { $0.value <= 0x20 }
        while let last = scalars.last, last.value <= 0x20 { scalars.removeLast() }
        var result = ""
        for scalar in scalars where scalar != "\t" && scalar != "\n" && scalar != "\r" {
            let isUnsafe = scalar.properties.isWhitespace || ControlCharacters.drivesTerminal(scalar.value)
            result += isUnsafe ? String(scalar).percentEncoded { _ in false } : String(scalar)
        }
        return result
    }
}
