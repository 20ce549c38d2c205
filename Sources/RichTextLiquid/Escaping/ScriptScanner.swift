import RichTextModel

/// Follows JavaScript just far enough to know whether it has reached the inside of a string in double quotes.
///
/// The `json` filter's output is harmless anywhere else, because it escapes what would end any other string or a comment.
struct ScriptScanner {
    /// Where the script starts in the output.
    let start: Int
    private var index: Int
    /// What ends the string, the comment or the regular expression that has been reached.
    private var closer: String?
    /// The last byte of code, which tells a regular expression from a division.
    private var lastSign: UInt8 = UInt8(ascii: ";")

    init(start: Int) {
        self.start = start
        index = start
    }

    mutating func isInDoubleQuotes(atEndOf bytes: ByteView) -> Bool {
        while index < bytes.count { index += closer == nil ? stepInCode(bytes) : stepInLiteral(bytes) }
        return closer == "\""
    }

    private mutating func stepInCode(_ bytes: ByteView) -> Int {
        let byte = bytes[index]
        if bytes.has("//", at: index) || bytes.has("/*", at: index) {
            closer = bytes[index + 1] == "/" ? "\n" : "*/"
            return 2
        }
        let startsPattern = byte == "/" && "(,=:[!&|?{};".utf8.contains(lastSign)
        if startsPattern || "\"'`".utf8.contains(byte) { closer = String(byte.ascii) }
        if !byte.isWhitespace { lastSign = byte }
        return 1
    }

    private mutating func stepInLiteral(_ bytes: ByteView) -> Int {
        let isComment = closer == "\n" || closer == "*/"
        if bytes[index] == "\\", !isComment { return 2 }
        guard let end = closer?.utf8, bytes[index..<bytes.count].buffer.starts(with: end) else { return 1 }
        closer = nil
        return end.count
    }
}
