/// Where and why bytes are not acceptable JSON. `ReadingError` puts it into words.
struct JSONFault: Error {
    enum Reason {
        case expectedValue, expectedKey, expectedColon, expectedCommaOrBrace, expectedCommaOrBracket,
            expectedEnd
        case badNumber, badEscape, controlCharacter, invalidUTF8
        case jsonTooDeep, nodesTooDeep
    }

    let reason: Reason
    let offset: Int
}

/// A cursor over the tokens of JSON. It checks all that it passes, UTF-8 included.
struct JSONScanner {
    let bytes: ByteView
    /// Whether `10.0` stays apart from `10`. Only Liquid's arithmetic tells them apart, and no checksum may.
    var keepsFractions: Bool = false
    var position: Int
    /// How many arrays and objects are open.
    var depth: Int = 0
    let depthLimit: Int

    init(_ bytes: ByteView, at position: Int = 0, limits: Limits) {
        self.bytes = bytes
        self.position = position
        depthLimit = limits.jsonDepth
    }

    func fault(_ reason: JSONFault.Reason) -> JSONFault { JSONFault(reason: reason, offset: position) }

    /// Moves to the next token and returns its first byte, which is zero at the end.
    @inline(__always)
    mutating func peek() -> UInt8 {
        let byte = bytes[position]
        if byte > 0x20 { return byte }
        position = Self.tokenStart(in: bytes, from: position)
        return bytes[position]
    }

    @inline(never)
    private static func tokenStart(in bytes: ByteView, from position: Int) -> Int {
        bytes.find(from: position) { !($0 == " " || $0 == "\n" || $0 == "\r" || $0 == "\t") }
    }

    /// Passes `literal` if it comes next.
    @inline(__always)
    mutating func take(_ literal: StaticString) -> Bool {
        guard bytes.has(literal, at: position) else { return false }
        position &+= literal.utf8CodeUnitCount
        return true
    }

    mutating func expectEnd() throws(JSONFault) {
        _ = peek()
        if position < bytes.count { throw fault(.expectedEnd) }
    }

    // MARK: Arrays and objects

    /// Passes an opening bracket, and returns whether anything stands before `closer`.
    @inline(__always)
    mutating func open(until closer: Unicode.Scalar) throws(JSONFault) -> Bool {
        guard depth < depthLimit else { throw fault(.jsonTooDeep) }
        position &+= 1
        if peek() == closer {
            position &+= 1
            return false
        }
        depth &+= 1
        return true
    }

    /// Passes a comma or `closer`, and returns whether it was the comma.
    @inline(__always)
    mutating func next(until closer: Unicode.Scalar) throws(JSONFault) -> Bool {
        let byte = peek()
        if byte == "," {
            position &+= 1
            return true
        }
        guard byte == closer else {
            throw fault(closer == "}" ? .expectedCommaOrBrace : .expectedCommaOrBracket)
        }
        position &+= 1
        depth &-= 1
        return false
    }

    @inline(__always)
    mutating func expectColon() throws(JSONFault) {
        guard peek() == ":" else { throw fault(.expectedColon) }
        position &+= 1
    }

    /// Reads a key and passes its colon.
    mutating func key() throws(JSONFault) -> String {
        guard peek() == "\"" else { throw fault(.expectedKey) }
        let key = try string()
        try expectColon()
        // These stand in the `sys` of every entry, and are just too long to be stored inside a `String`.
        switch key.body {
        case "publishedVersion": return "publishedVersion"
        case "publishedCounter": return "publishedCounter"
        case "firstPublishedAt": return "firstPublishedAt"
        default: return key.string
        }
    }

    // MARK: Numbers and literals

    /// Reads a number, `true`, `false` or `null`.
    mutating func scalar() throws(JSONFault) -> JSONValue {
        if take("true") { return true }
        if take("false") { return false }
        if take("null") { return .null }
        let start = position
        guard take("-") || bytes[position].isDigit else { throw fault(.expectedValue) }
        if !take("0") { try digits() }
        let endOfWholePart = position
        if take(".") { try digits() }
        if take("e") || take("E") {
            _ = take("+") || take("-")
            try digits()
        }
        let text = bytes[start..<position].string
        guard position == endOfWholePart else {
            let number = Double(text) ?? .nan
            return keepsFractions && number.isFinite ? JSONValue(storage: .number(number)) : JSONValue(number)
        }
        return Int(text).map { JSONValue($0) } ?? JSONValue(storage: .longInteger(text))
    }

    private mutating func digits() throws(JSONFault) {
        guard bytes[position].isDigit else { throw fault(.badNumber) }
        while bytes[position].isDigit { position += 1 }
    }
}
