// Work on strings by their bytes. By `Character`, a combining mark would hide the ASCII before it.
extension String {
    /// Lends the string's UTF-8.
    @inlinable @inline(__always)
    package func withBytes<Result>(_ body: (ByteView) -> Result) -> Result {
        // Only a string bridged from Objective-C has no UTF-8 to lend.
        utf8.withContiguousStorageIfAvailable { body(ByteView($0)) } ?? withCopiedBytes(body)
    }

    @usableFromInline @inline(never)
    package func withCopiedBytes<Result>(_ body: (ByteView) -> Result) -> Result {
        Array(utf8).withUnsafeBufferPointer { body(ByteView($0)) }
    }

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

    package func pieces(endingAt findEnd: (ByteView, _ start: Int) -> Int) -> [String] {
        withBytes { bytes in
            var pieces: [String] = []
            var start = 0
            while start <= bytes.count {
                let end = findEnd(bytes, start)
                pieces.append(bytes[start..<end].validatedString())
                start = end + (bytes.has("\r\n", at: end) ? 2 : 1)
            }
            return pieces
        }
    }

    /// The places of a string that isn't empty, as offsets in bytes. They don't overlap.
    package func offsets(of part: String) -> [Int] {
        withBytes { bytes in
            part.withBytes { part in
                let first = bytes.index(of: part, from: 0)
                let all = sequence(first: first) {
                    $0 < bytes.count ? bytes.index(of: part, from: $0 + part.count) : nil
                }
                return all.filter { $0 < bytes.count }
            }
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

    /// Whether the string is all ASCII, without spaces or controls.
    package var isPrintableASCII: Bool { withBytes { $0.find(from: 0) { !$0.within("!", "~") } == $0.count } }

    /// Whether the string is all ASCII, without controls.
    package var isPlainASCII: Bool { withBytes { $0.find(from: 0) { !$0.within(" ", "~") } == $0.count } }

    /// Whether the bytes of `part` occur, also inside what Swift takes for one character.
    package func includes(_ part: String) -> Bool { part.isEmpty || !offsets(of: part).isEmpty }

    /// Whether the string holds an LF or a CR.
    package var hasNewline: Bool { withBytes { $0.find(from: 0) { $0 == "\n" || $0 == "\r" } < $0.count } }
}
