extension JSONScanner {
    /// Checks and passes the string whose opening quote comes next.
    @inline(__always) @discardableResult
    mutating func string() throws(JSONFault) -> JSONString {
        let start = position &+ 1
        let stop = bytes.find(from: start) { $0 == "\"" || $0 == "\\" || $0.controlOrNonASCII }
        let string =
            bytes[stop] == "\""
            ? JSONString(body: bytes[start..<stop]) : try Self.string(in: bytes, from: start, checkedUpTo: stop)
        position = start &+ string.body.count &+ 1
        return string
    }

    /// Checks the rest of a string that has escapes or is not all ASCII.
    @inline(never)
    private static func string(in bytes: ByteView, from start: Int, checkedUpTo checked: Int) throws(JSONFault)
        -> JSONString
    {
        var index = checked
        var hasEscapes = false
        while true {
            index = bytes.endOfCommonUTF8(from: index) { $0 == "\"" || $0 == "\\" || $0.control }
            if bytes[index] == "\"" {
                return JSONString(body: bytes[start..<index], isASCII: false, hasEscapes: hasEscapes)
            }
            if bytes[index] == "\\" { hasEscapes = true }
            // Some writers escape every letter that is not ASCII.
            repeat {
                index &+= try lengthOfSequence(in: bytes, at: index)
            } while hasEscapes && bytes[index] == "\\"
        }
    }

    /// Checks the escape or the UTF-8 sequence at `index`.
    @inline(__always)
    private static func lengthOfSequence(in bytes: ByteView, at index: Int) throws(JSONFault) -> Int {
        let lead = bytes[index]
        let second = bytes[index &+ 1]
        func continues(_ offset: Int) -> Bool { bytes[index &+ offset] & 0xC0 == 0x80 }
        switch lead {
        case UInt8(ascii: "\\"):
            if JSONString.escaped(second) != nil { return 2 }
            if second == "u", bytes.hexadecimalUnit(at: index + 2) != nil { return 6 }
            throw JSONFault(
                reason: .badEscape, offset: bytes.find("\"", from: index) < bytes.count ? index : bytes.count)
        case 0..<0x20:
            throw JSONFault(reason: .controlCharacter, offset: index)
        case 0x20..<0x80:
            return 1
        case 0xC2...0xDF where continues(1):
            return 2
        case 0xE0...0xEF where continues(1) && continues(2):
            if lead == 0xE0 ? second >= 0xA0 : lead != 0xED || second < 0xA0 { return 3 }
        case 0xF0...0xF4 where continues(1) && continues(2) && continues(3):
            if lead == 0xF0 ? second >= 0x90 : lead != 0xF4 || second < 0x90 { return 4 }
        default:
            break
        }
        // A sequence that the end of the input cuts short is a cut-off file, not a wrong encoding.
        let isCutOff = (index + 1..<bytes.count).allSatisfy { $0 < index + 3 && bytes[$0] & 0xC0 == 0x80 }
        throw JSONFault(reason: .invalidUTF8, offset: isCutOff ? bytes.count : index)
    }
}
