extension UInt8 {
    /// Lets a byte be compared with a character literal: `byte == "<"`.
    @inlinable @inline(__always)
    package static func == (byte: UInt8, ascii: Unicode.Scalar) -> Bool { UInt32(byte) == ascii.value }

    @inlinable @inline(__always)
    package static func != (byte: UInt8, ascii: Unicode.Scalar) -> Bool { UInt32(byte) != ascii.value }

    /// The byte as a scalar, to `switch` over with character literals.
    @inlinable @inline(__always)
    package var ascii: Unicode.Scalar { Unicode.Scalar(self) }

    @inlinable package var isDigit: Bool { self &- 0x30 < 10 }
    @inlinable package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
    @inlinable package var isAlphanumeric: Bool { isLetter || isDigit }
    @inlinable package var isPunctuation: Bool { self > 0x20 && self < 0x7F && !isAlphanumeric }
    @inlinable package var isNewline: Bool { self == "\n" || self == "\r" }
    @inlinable package var isWhitespace: Bool { self == " " || self == "\t" || isNewline }

    package var hexDigitValue: UInt8? {
        if isDigit { return self - 0x30 }
        return (self | 0x20) &- 0x61 < 6 ? (self | 0x20) - 0x57 : nil
    }

    /// Two upper-case hexadecimal digits.
    package var hex: String { (self < 16 ? "0" : "") + String(self, radix: 16, uppercase: true) }
}

extension ByteView {
    /// The range without ASCII white space at either end.
    package var trimmedRange: Range<Int> {
        var (start, end) = (0, count)
        while self[start].isWhitespace { start += 1 }
        while end > start, self[end - 1].isWhitespace { end -= 1 }
        return start..<end
    }
}

extension String {
    /// The string without ASCII white space at either end.
    package var trimmed: String {
        withBytes { bytes in
            let range = bytes.trimmedRange
            return range.count == bytes.count ? self : bytes[range].validatedString()
        }
    }

    /// Splits at an ASCII byte, even where a combining mark follows it.
    package func pieces(separatedBy separator: Unicode.Scalar) -> [String] {
        pieces { $0.find(separator, from: $1) }
    }

    /// The lines, which LF, CR or CRLF separate.
    package var lines: [String] { pieces { $0.find(from: $1) { $0 == "\n" || $0 == "\r" } } }

    private func pieces(endingAt findEnd: (ByteView, _ start: Int) -> Int) -> [String] {
        withBytes { bytes in
            var (pieces, start) = ([String](), 0)
            while start <= bytes.count {
                let end = findEnd(bytes, start)
                pieces.append(bytes[start..<end].validatedString())
                start = end + (bytes.has("\r\n", at: end) ? 2 : 1)
            }
            return pieces
        }
    }

    /// What follows the last `separator`, or nil if there is none.
    package func suffix(after separator: Unicode.Scalar) -> String? {
        withBytes { bytes in
            (0..<bytes.count).last { bytes[$0] == separator }.map {
                bytes[$0 + 1..<bytes.count].validatedString()
            }
        }
    }

    /// An address without its query and its fragment.
    package var withoutQuery: String {
        withBytes { bytes in
            let end = bytes.find(from: 0) { $0 == "?" || $0 == "#" }
            return end == bytes.count ? self : bytes[0..<end].validatedString()
        }
    }

    /// Whether the string holds an LF or a CR.
    package var hasNewline: Bool { withBytes { $0.find(from: 0) { $0 == "\n" || $0 == "\r" } < $0.count } }
}
