extension ByteBuffer {
    /// The text in UTF-8: converted if it is UTF-16 or UTF-32, which a byte order mark or zero bytes show.
    ///
    /// A UTF-8 byte order mark stays, because dropping it would copy the whole input.
    package func convertedToUTF8() throws(ReadingError) -> ByteBuffer {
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
