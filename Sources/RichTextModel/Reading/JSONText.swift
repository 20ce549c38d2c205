/// Input that is about to be read as JSON, and the words for what can be wrong with it.
struct JSONText {
    let buffer: ByteBuffer
    let limits: Limits

    init(_ input: ByteBuffer, limits: Limits) throws(ReadingError) {
        guard input.count <= limits.inputBytes else { throw .inputTooLarge(limits) }
        buffer = input.withoutByteOrderMark
        self.limits = limits
    }

    func read<Value>(_ body: (ByteView) throws(JSONFault) -> Value) throws(ReadingError) -> Value {
        do {
            return try buffer.withBytes { bytes throws(JSONFault) in try body(bytes) }
        } catch {
            var counter = LineCounter()
            throw foreignFormat ?? explain(error, &counter)
        }
    }

    func explain(_ fault: JSONFault, _ counter: inout LineCounter) -> ReadingError {
        buffer.withBytes { bytes in
            let (line, column) = counter.place(of: fault.offset, in: bytes)
            func malformed(_ cause: String) -> ReadingError {
                ReadingError(.malformed, cause, line: line, column: column)
            }
            func expected(_ what: String) -> ReadingError {
                malformed("not valid JSON: expected \(what), found \(Self.token(in: bytes, at: fault.offset))")
            }

            if (fault.offset..<bytes.count).allSatisfy({ bytes[$0].isWhitespace }) {
                return malformed("the JSON ends too early; the file or download may be cut off")
            }
            switch fault.reason {
            case .expectedValue: return expected("a value")
            case .expectedKey: return expected("a key in double quotes")
            case .expectedColon: return expected("':'")
            case .expectedCommaOrBrace: return expected("',' or '}'")
            case .expectedCommaOrBracket: return expected("',' or ']'")
            case .expectedEnd: return expected("the end of the input")
            case .badNumber: return expected("a digit")
            case .badEscape: return malformed("not valid JSON: a backslash starts no known escape")
            case .controlCharacter where bytes[fault.offset].isNewline:
                return malformed("not valid JSON: the line ends inside a string")
            case .controlCharacter:
                return malformed(
                    "not valid JSON: the control character U+00\(bytes[fault.offset].hex) must be escaped")
            case .invalidUTF8:
                return .notUTF8("the byte 0x\(bytes[fault.offset].hex)", line: line, column: column)
            case .jsonTooDeep:
                return .limit(
                    "jsonDepth", limits.jsonDepth, "the JSON is nested too deeply", line: line, column: column)
            case .nodesTooDeep:
                return .limit(
                    "nodeDepth", limits.nodeDepth, "nodes are nested too deeply", line: line, column: column)
            }
        }
    }

    private static func token(in bytes: ByteView, at offset: Int) -> String {
        let byte = bytes[offset]
        if bytes.has("//", at: offset) || bytes.has("/*", at: offset) { return "a comment" }
        if bytes.has("“", at: offset) || bytes.has("”", at: offset) { return "a curly quote" }
        if bytes.has("\u{A0}", at: offset) { return "a no-break space" }
        if byte == "'" { return "a single quote" }
        guard byte > 0x20, byte < 0x7F else { return "the byte 0x\(byte.hex)" }
        var end = offset + 1
        while byte.isLetter, bytes[end].isLetter, end < offset + 20 { end += 1 }
        let before = (0..<offset).last { !bytes[$0].isWhitespace }.map { bytes[$0] }
        let isTrailingComma = before == UInt8(ascii: ",") && (byte == "}" || byte == "]")
        return "'\(bytes[offset..<end].string)'" + (isTrailingComma ? " after a trailing comma" : "")
    }
}
