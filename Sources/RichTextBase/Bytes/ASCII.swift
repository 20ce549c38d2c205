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
