extension String {
    /// The address in a word that starts with one, and the rest of that word.
    ///
    /// GFM ends a bare address only at a space, and Japanese or Arabic text may go on without one.
    package var splitAfterBareAddress: (address: String, rest: String)? {
        guard !isPrintableASCII else { return nil }
        let scalars = unicodeScalars
        let end = scalars.indices.dropFirst().first { index in
            let isParticle = (0x3041...0x309F).contains(scalars[index].value)
            let before = scalars[scalars.index(before: index)]
            return scalars[index].endsSentence
                || (isParticle && before.isASCII && UInt8(before.value).isAlphanumeric)
        }
        return end.map { (String(scalars[..<$0]), String(scalars[$0...])) }
    }
}

extension Unicode.Scalar {
    /// Whether it is a stop, a comma, a bracket or a quotation mark of Arabic or of East Asian scripts.
    fileprivate var endsSentence: Bool {
        switch value {
        case 0x060C, 0x061B, 0x061F, 0x06D4, 0x201C, 0x201D, 0x2026: true
        case 0x3000...0x3002, 0x3008...0x3011, 0x3014...0x301F: true
        case 0xFF01, 0xFF08, 0xFF09, 0xFF0C, 0xFF0E, 0xFF1A, 0xFF1B, 0xFF1F, 0xFF3B, 0xFF3D, 0xFF61...0xFF64:
            true
        default: false
        }
    }
}
