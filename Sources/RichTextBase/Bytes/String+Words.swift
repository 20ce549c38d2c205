extension String {
    /// The pieces between runs of ASCII white space.
    package var words: [String] {
        utf8.split(whereSeparator: \.isWhitespace).map { String(decoding: $0, as: UTF8.self) }
    }

    /// The text without its accents, so that "Écluse" sorts among the E's. No language's own order is known.
    package var withoutAccents: String {
        guard !isPrintableASCII else { return self }
        return unicodeScalars.map(\.withoutAccent).joined()
    }

    /// What people expect a list to be sorted by.
    package var sortKey: String { lowercased().withoutAccents }
}

extension Unicode.Scalar {
    /// The standard library can't decompose a letter, but its name tells: "LATIN SMALL LETTER E WITH ACUTE".
    fileprivate var withoutAccent: String {
        guard !isASCII else { return String(self) }
        guard !(0x300...0x36F).contains(value) else { return "" }
        if let plain = zip(
            "ßάέήίόύώёÞþ".unicodeScalars, ["ss", "α", "ε", "η", "ι", "ο", "υ", "ω", "е", "Th", "th"]
        )
        .first(where: { $0.0 == self }) {
            return plain.1
        }
        let isLatin = value < 0x250 || (0x1E00...0x1EFF).contains(value)
        let name = isLatin ? properties.name?.words ?? [] : []
        guard name.count > 3, name[0] == "LATIN", name[3].count <= 2 else { return String(self) }
        return name[1] == "SMALL" ? name[3].lowercased() : name[3]
    }
}
