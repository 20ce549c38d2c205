/// Input that is about to be read as JSON, and the words for what can be wrong with it.
struct JSONText {
    let buffer: ByteBuffer
    let limits: Limits

    init(_ input: ByteBuffer, limits: Limits) throws(ReadingError) {
        guard input.count <= limits.inputBytes else {
            throw .limit("inputBytes", limits.inputBytes, "the input is too large")
        }
        buffer = try input.convertedToUTF8()
        self.limits = limits
    }

    /// Where the first value starts: after any byte order mark.
    var start: Int { buffer.withBytes { $0.has("\u{FEFF}", at: 0) ? 3 : 0 } }

    func read<Value>(_ body: (ByteView, _ start: Int) throws(JSONFault) -> Value) throws(ReadingError) -> Value
    {
        do {
            return try buffer.withBytes { bytes throws(JSONFault) in try body(bytes, start) }
        } catch {
            var counter = LineCounter()
            throw foreignFormat ?? explain(error, &counter)
        }
    }

    /// The error for input that is recognisably something other than JSON.
    var foreignFormat: ReadingError? {
        buffer.withBytes { bytes in
            var scanner = JSONScanner(bytes, at: start, limits: limits)
            let first = scanner.peek()
            guard scanner.position < bytes.count else {
                return ReadingError(.noRichText, "no rich text: the input is empty")
            }
            let cause: String
            if scanner.take("HTTP/") {
                cause = "HTTP headers stand before the JSON; fetch it without curl's -i or -D -"
            } else if first == "<" {
                cause =
                    "this is HTML or XML, not JSON\(Self.pageTitle(in: bytes).map { ": \"\($0)\"" } ?? ""); a server may have sent an error page"
            } else if first == 0x1F, bytes[1] == 0x8B {
                cause = "this is gzip data, not JSON; unpack it with gunzip, or fetch it with curl --compressed"
            } else if let name = Self.binaryFormat(of: bytes) {
                cause = "this is \(name), not JSON"
            } else if scanner.take("```") {
                cause = "a Markdown fence stands around the JSON; remove its first and last line"
            } else if scanner.take("# ") || scanner.take("---") {
                cause = "this looks like Markdown, not JSON; read it with --from markdown"
            } else {
                return nil
            }
            return ReadingError(.malformed, cause, line: 1)
        }
    }

    private static func binaryFormat(of bytes: ByteView) -> String? {
        if bytes[0] == 0x89, bytes.has("PNG", at: 1) { return "a PNG picture" }
        if bytes[0] == 0xFF, bytes[1] == 0xD8 { return "a JPEG picture" }
        if bytes.has("PK\u{3}\u{4}", at: 0) { return "a ZIP archive" }
        return bytes.has("%PDF", at: 0) ? "a PDF file" : nil
    }

    private static func pageTitle(in bytes: ByteView) -> String? {
        let head = bytes[0..<min(bytes.count, 4096)]
        guard
            let tag = (0..<head.count).first(where: { head.has("<title>", at: $0) || head.has("<h1>", at: $0) })
        else { return nil }
        let start = head.find(">", from: tag) + 1
        return String(head[start..<head.find("<", from: start)].string.trimmed.prefix(80))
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
                return malformed(
                    "the byte 0x\(bytes[fault.offset].hex) is not valid UTF-8; if the file is Windows-1252, convert it with iconv -f cp1252 -t utf-8"
                )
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
