extension UInt8 {
    /// Whether the byte has no meaning anywhere in an address.
    package var isUnreserved: Bool {
        isAlphanumeric || self == "-" || self == "." || self == "_" || self == "~"
    }
}

extension String {
    /// The string with `%XX` in place of each byte that `keeps` refuses.
    package func percentEncoded(keeping keeps: (UInt8) -> Bool) -> String {
        if utf8.allSatisfy(keeps) { return self }
        var result = ByteBuffer()
        for byte in utf8 {
            if keeps(byte) { result.append(byte) } else { result.append("%" + byte.hex) }
        }
        return result.string
    }

    /// A slug as it is meant: without live preview's source maps, and decoded where WordPress has kept it encoded.
    package var asSlug: String {
        guard utf8.contains(UInt8(ascii: "%")) else { return isPrintableASCII ? self : removingSourceMaps }
        let decoded = removingSourceMaps.percentDecoded
        // Only letters beyond ASCII count, so that nothing can become a slash or a dot.
        let reencoded = decoded.percentEncoded { $0 < 0x80 }
        return reencoded.lowercased() == removingSourceMaps.lowercased() ? decoded : removingSourceMaps
    }

    /// The string with each `%XX` as the byte that it stands for.
    package var percentDecoded: String {
        withBytes { bytes in
            var result = ByteBuffer()
            var index = 0
            while index < bytes.count {
                if bytes[index] == "%", let high = bytes[index + 1].hexDigitValue,
                    let low = bytes[index + 2].hexDigitValue
                {
                    result.append(high << 4 | low)
                    index += 3
                } else {
                    result.append(bytes[index])
                    index += 1
                }
            }
            return result.string
        }
    }
}
