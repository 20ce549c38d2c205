extension JSONText {
    /// The error for input that is recognisably something other than JSON.
    var foreignFormat: ReadingError? {
        buffer.withBytes { bytes in
            var scanner = JSONScanner(bytes, limits: limits)
            let first = scanner.peek()
            guard scanner.position < bytes.count else {
                return ReadingError(.noRichText, "no rich text: the input is empty")
            }
            let cause: String
            if scanner.take("HTTP/") {
                cause = "HTTP headers stand before the JSON; fetch it without curl's -i or -D -"
            } else if first == "<" {
                let title = Self.pageTitle(in: bytes).map { ": \"\($0)\"" } ?? ""
                return ReadingError(
                    .malformed, "this is HTML or XML, not JSON\(title); a server may have sent an error page",
                    line: 1, rule: .htmlAsJSON)
            } else if first == 0x1F, bytes[1] == 0x8B {
                cause = "this is gzip data, not JSON; unpack it with gunzip, or fetch it with curl --compressed"
            } else if let name = Self.binaryFormat(of: bytes) {
                cause = "this is \(name), not JSON"
            } else if first >= 0xFE || bytes[0..<min(bytes.count, 2)].contains("\0") {
                return .notUTF8("the text", line: 1)
            } else if scanner.take("```") {
                cause = "a Markdown fence stands around the JSON; remove its first and last line"
            } else if scanner.take("# ") || scanner.take("---") {
                return ReadingError(
                    .malformed, "this looks like Markdown, not JSON", line: 1, rule: .markdownAsJSON)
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
        let tag = (0..<head.count).first { head.has("<title>", at: $0) || head.has("<h1>", at: $0) }
        guard let tag else { return nil }
        let start = head.find(">", from: tag) + 1
        return String(head[start..<head.find("<", from: start)].string.trimmed.prefix(80))
    }
}
