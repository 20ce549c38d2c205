extension JSONScanner {
    /// What passing a string showed about its bytes.
    struct StringForm {
        var isASCII: Bool = true
        var hasEscapes: Bool = false
    }

    /// Checks and passes the string whose opening quote comes next.
    @inline(__always) @discardableResult
    mutating func skipString() throws(JSONFault) -> StringForm {
        var form = StringForm()
        var index = position &+ 1
        while true {
            index = bytes.find(from: index) { $0 == "\"" || $0 == "\\" || $0.controlOrNonASCII }
            let byte = bytes[index]
            if byte == "\"" { break }
            if byte == "\\" { form.hasEscapes = true } else { form.isASCII = false }
            // Accented letters and typographic marks are too common for a call.
            let continues = bytes[index &+ 1] & 0xC0 == 0x80
            if byte &- 0xC2 < 30, continues {
                index &+= 2
            } else if byte &- 0xE1 < 12, continues, bytes[index &+ 2] & 0xC0 == 0x80 {
                index &+= 3
            } else {
                index &+= try Self.lengthOfSequence(in: bytes, at: index)
            }
        }
        position = index &+ 1
        return form
    }

    /// Reads the string whose opening quote comes next. Half a surrogate pair gives U+FFFD.
    @inline(__always)
    mutating func string() throws(JSONFault) -> String {
        let start = position &+ 1
        let form = try skipString()
        let body = bytes[start..<position &- 1]
        return form.hasEscapes ? Self.unescape(body) : body.validatedString(isASCII: form.isASCII)
    }

    /// Checks the escape or the UTF-8 sequence at `index`.
    private static func lengthOfSequence(in bytes: ByteView, at index: Int) throws(JSONFault) -> Int {
        let (lead, second) = (bytes[index], bytes[index &+ 1])
        func continues(_ offset: Int) -> Bool { bytes[index &+ offset] & 0xC0 == 0x80 }
        switch lead {
        case 0xC2...0xDF where continues(1):
            return 2
        case 0xE0...0xEF where continues(1) && continues(2):
            if lead == 0xE0 ? second >= 0xA0 : lead != 0xED || second < 0xA0 { return 3 }
        case 0xF0...0xF4 where continues(1) && continues(2) && continues(3):
            if lead == 0xF0 ? second >= 0x90 : lead != 0xF4 || second < 0x90 { return 4 }
        case UInt8(ascii: "\\"):
            if escaped(second) != nil { return 2 }
            if second == "u", codeUnit(in: bytes, at: index + 2) != nil { return 6 }
            throw JSONFault(
                reason: .badEscape, offset: bytes.find("\"", from: index) < bytes.count ? index : bytes.count)
        case 0..<0x20:
            throw JSONFault(reason: .controlCharacter, offset: index)
        default:
            break
        }
        // A sequence that the end of the input cuts short is a cut-off file, not a wrong encoding.
        let isCutOff = (index + 1..<bytes.count).allSatisfy { $0 < index + 3 && bytes[$0] & 0xC0 == 0x80 }
        throw JSONFault(reason: .invalidUTF8, offset: isCutOff ? bytes.count : index)
    }

    @inline(__always)
    private static func escaped(_ letter: UInt8) -> UInt8? {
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

    private static func codeUnit(in bytes: ByteView, at index: Int) -> UInt32? {
        var unit: UInt32 = 0
        for offset in 0..<4 {
            guard let digit = bytes[index + offset].hexDigitValue else { return nil }
            unit = unit << 4 | UInt32(digit)
        }
        return unit
    }

    @inline(never)
    private static func unescape(_ body: ByteView) -> String {
        // No escape is shorter than what it stands for.
        String(writingAtMost: body.count) { unescape(body, into: &$0) }
    }

    private static func unescape(_ body: ByteView, into text: inout ByteWriter) {
        var index = 0
        while index < body.count {
            let slash = body.find("\\", from: index)
            text.append(body[index..<slash])
            guard slash < body.count else { return }
            if let byte = escaped(body[slash + 1]) {
                text.append(byte)
                index = slash + 2
                continue
            }
            var value = codeUnit(in: body, at: slash + 2) ?? 0xFFFD
            index = slash + 6
            if (0xD800..<0xDC00).contains(value), body.has("\\u", at: index),
                let low = codeUnit(in: body, at: index + 2), (0xDC00..<0xE000).contains(low)
            {
                value = 0x10000 + (value - 0xD800) << 10 + (low - 0xDC00)
                index += 6
            }
            UTF8.encode(Unicode.Scalar(value) ?? "\u{FFFD}") { text.append($0) }
        }
    }
}
