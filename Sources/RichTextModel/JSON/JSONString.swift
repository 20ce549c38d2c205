/// The inside of a JSON string, checked but not yet decoded.
struct JSONString {
    let body: ByteView
    var isASCII: Bool = true
    var hasEscapes: Bool = false

    /// The text. Half a surrogate pair gives U+FFFD.
    @inline(__always)
    var string: String { hasEscapes ? unescaped : body.validatedString(isASCII: isASCII) }

    /// The same text, stored in `pool`.
    @inline(__always)
    func text(in pool: inout TextPool) -> PooledText {
        pool.text(ofAtMost: body.count) { if hasEscapes { unescape(into: &$0) } else { $0.append(body) } }
    }

    @inline(never)
    private var unescaped: String { String(writingAtMost: body.count, unescape) }

    /// No escape is shorter than what it stands for, so `body.count` bytes are enough.
    @inline(never)
    private func unescape(into text: inout ByteWriter) {
        var index = 0
        while index < body.count {
            let slash = body[index] == "\\" ? index : body.find("\\", from: index)
            if slash > index { text.append(body[index..<slash]) }
            guard slash < body.count else { return }
            if let byte = Self.escaped(body[slash + 1]) {
                text.append(byte)
                index = slash + 2
                continue
            }
            var value = body.hexadecimalUnit(at: slash + 2) ?? 0xFFFD
            index = slash + 6
            if (0xD800..<0xDC00).contains(value), body.has("\\u", at: index),
                let low = body.hexadecimalUnit(at: index + 2), (0xDC00..<0xE000).contains(low)
            {
                value = 0x10000 + (value - 0xD800) << 10 + (low - 0xDC00)
                index += 6
            }
            UTF8.encode(Unicode.Scalar(value) ?? "\u{FFFD}") { text.append($0) }
        }
    }

    /// The byte that a backslash and `letter` stand for.
    @inline(__always)
    static func escaped(_ letter: UInt8) -> UInt8? {
        switch letter.ascii {
        case "\"", "\\", "/": letter
        case "n": 0x0A
        case "t": 0x09
        case "r": 0x0D
        case "b": 0x08
        case "f": 0x0C
        default: nil
        }
    }
}
