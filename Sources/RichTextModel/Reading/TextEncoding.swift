extension ByteBuffer {
    /// The text in UTF-8 without a byte order mark. Every reader gets its text through here.
    ///
    /// UTF-16 and UTF-32 are converted, which a byte order mark or zero bytes show. UTF-8 is not copied.
    package func utf8Text() throws(ReadingError) -> ByteBuffer {
        let text = try convertedToUTF8()
        return text.withBytes { $0.hasByteOrderMark(at: 0) } ? text.dropFirst(3) : text
    }

    private func convertedToUTF8() throws(ReadingError) -> ByteBuffer {
        switch (self[0], self[1], self[2], self[3]) {
        case _ where count < 2: self
        case (0xFF, 0xFE, 0, 0), (1..<0x80, 0, 0, 0):
            if count < 4 { self } else { try converted(from: UTF32.self, bigEndian: false) }
        case (0, 0, 0xFE, 0xFF), (0, 0, 0, 0x7B): try converted(from: UTF32.self, bigEndian: true)
        case (0xFF, 0xFE, _, _), (1..<0x80, 0, _, 0): try converted(from: UTF16.self, bigEndian: false)
        case (0xFE, 0xFF, _, _), (0, 1..<0x80, 0, _): try converted(from: UTF16.self, bigEndian: true)
        default: self
        }
    }

    private func converted<Encoding: Unicode.Encoding>(from _: Encoding.Type, bigEndian: Bool)
        throws(ReadingError) -> ByteBuffer
    {
        let size = Encoding.CodeUnit.bitWidth / 8
        let units = (0..<count / size).lazy.map { index in
            (0..<size).reduce(Encoding.CodeUnit.zero) {
                $0 << 8 | Encoding.CodeUnit(self[index * size + (bigEndian ? $1 : size - 1 - $1)])
            }
        }
        var result = ByteBuffer()
        let failed = transcode(units.makeIterator(), from: Encoding.self, to: UTF8.self, stoppingOnError: true)
        { result.append($0) }
        guard failed || count % size != 0 else { return result }
        var counter = LineCounter()
        let place = result.withBytes { counter.place(of: $0.count, in: $0) }
        throw ReadingError(
            .malformed, "the text is not valid UTF-\(size * 8)", line: place.line, column: place.column)
    }
}

extension ByteView {
    /// Joining files with `cat` leaves their byte order marks at the start of later lines too.
    func hasByteOrderMark(at index: Int) -> Bool { has("\u{FEFF}", at: index) }
}
