extension ByteView {
    /// The scalar that starts at `index` of valid UTF-8, and its length in bytes.
    @inlinable @inline(__always)
    package func scalar(at index: Int) -> (value: UInt32, length: Int) {
        let lead = UInt32(self[index])
        if lead < 0x80 { return (lead, 1) }
        @inline(__always) func tail(_ offset: Int) -> UInt32 { UInt32(self[index &+ offset] & 0x3F) }
        if lead < 0xE0 { return ((lead & 0x1F) << 6 | tail(1), 2) }
        if lead < 0xF0 { return ((lead & 0x0F) << 12 | tail(1) << 6 | tail(2), 3) }
        return ((lead & 0x07) << 18 | tail(1) << 12 | tail(2) << 6 | tail(3), 4)
    }

    /// Where the scalar that ends at `index` starts.
    @inlinable @inline(__always)
    package func scalarStart(before index: Int) -> Int {
        var index = index &- 1
        while self[index] & 0xC0 == 0x80 { index &-= 1 }
        return index
    }

    /// Passes valid UTF-8 a chunk at a time, up to the first byte that `stop` picks out.
    ///
    /// It also stops before a sequence that is wrong or has four bytes, and near either end of the view. So
    /// the caller must check one sequence itself. `first` must follow a whole scalar, and so will the result.
    @inlinable @inline(__always)
    package func endOfCommonUTF8(from first: Int, until stop: (ByteChunk) -> ByteChunk.Matches) -> Int {
        guard first >= 2 else { return first }
        var index = first
        while index <= count &- 16 {
            // Every chunk gets the whole check, since a test for ASCII first would often be mispredicted.
            let chunk = ByteChunk(start + index)
            let twoBack = ByteChunk(start + index - 2)
            let oneBack = ByteChunk(start + index - 1)
            let mustContinue = oneBack.within("\u{C0}", "\u{FF}") || twoBack.within("\u{E0}", "\u{FF}")
            // After E0 a low byte would be overlong, and after ED a high one a surrogate.
            let isLow = chunk.within("\u{80}", "\u{9F}")
            let isWrong =
                mustContinue != chunk.within("\u{80}", "\u{BF}") || (oneBack == "\u{E0}" && isLow)
                || (oneBack == "\u{ED}" && !isLow) || chunk.within("\u{C0}", "\u{C1}")
            let matches = (stop(chunk) || isWrong || chunk.within("\u{F0}", "\u{FF}")).bits
            if matches != 0 {
                index &+= matches.trailingZeroBitCount
                break
            }
            index &+= 16
        }
        // A sequence that is not complete here is handed back whole.
        if index > first, self[index &- 1] >= 0xC0 { return index &- 1 }
        return index &- 1 > first && self[index &- 2] >= 0xE0 ? index &- 2 : index
    }

    /// The bytes as a string, with U+FFFD for any that are not UTF-8.
    package var string: String { String(decoding: buffer, as: UTF8.self) }

    /// The bytes as a string, for callers that have checked them already.
    @inlinable
    package func validatedString(isASCII: Bool = false) -> String {
        guard count > 15, #available(macOS 26, iOS 26, tvOS 26, watchOS 26, visionOS 26, *) else {
            return String(decoding: buffer, as: UTF8.self)
        }
        let buffer = self.buffer
        return String(copying: UTF8Span(unchecked: buffer.span, isKnownASCII: isASCII))
    }

    /// The value of the four hexadecimal digits at `index`.
    ///
    /// Whether a digit is a letter can't be predicted, so they are all worked out without a branch.
    @inlinable @inline(__always)
    package func hexadecimalUnit(at index: Int) -> UInt32? {
        guard index >= 0, index <= count &- 4 else { return nil }
        let chunk = ByteChunk(start + index, count: 4)
        guard (chunk.within("0", "9") || chunk.within("A", "F") || chunk.within("a", "f")).bits == 0b1111 else {
            return nil
        }
        var unit: UInt32 = 0
        for offset in 0..<4 {
            let digit = UInt32(self[index &+ offset])
            unit = unit << 4 | ((digit & 0xF) &+ (digit >> 6) &* 9)
        }
        return unit
    }
}
