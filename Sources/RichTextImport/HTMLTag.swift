import RichTextModel

/// An opening tag, a closing tag or a comment.
struct HTMLTag {
    /// The name in lower case, which is `!--` for a comment.
    private(set) var name: String = "!--"
    private(set) var isClosing: Bool = false
    /// The values as they were written, with their entities.
    private(set) var attributes: [String: String] = [:]
    /// The index after the tag.
    private(set) var end: Int

    var isComment: Bool { name == "!--" }

    /// Reads the tag that starts at `start`, if one does.
    init?(in bytes: ByteView, at start: Int) {
        end = start + 1
        if bytes.has("<!--", at: start) {
            repeat {
                end = min(bytes.find(">", from: end) + 1, bytes.count)
            } while end < bytes.count && !bytes.has("-->", at: end - 3)
            return
        }
        isClosing = bytes[end] == "/"
        if isClosing { end += 1 }
        guard bytes[end].isLetter else { return nil }
        name = take(from: bytes) { $0.isAlphanumeric || $0 == "-" }.lowercased()

        while true {
            _ = take(from: bytes) { $0.isWhitespace || $0 == "/" }
            if bytes[end] == ">" { break }
            let key = take(from: bytes) { $0 > 0x20 && !"=></\"'".utf8.contains($0) }.lowercased()
            guard !key.isEmpty else { return nil }
            _ = take(from: bytes) { $0.isWhitespace }
            guard bytes[end] == "=" else { continue }
            end += 1
            _ = take(from: bytes) { $0.isWhitespace }
            let quote = bytes[end] == "\"" || bytes[end] == "'" ? bytes[end] : 0
            if quote != 0 { end += 1 }
            attributes[key] = take(from: bytes) {
                quote == 0 ? $0 > 0x20 && $0 != ">" && $0 != "<" : $0 != quote
            }
            if quote != 0 { end += 1 }
            guard end < bytes.count else { return nil }
        }
        end += 1
    }

    private mutating func take(from bytes: ByteView, while belongs: (UInt8) -> Bool) -> String {
        let start = end
        while end < bytes.count, belongs(bytes[end]) { end += 1 }
        return bytes[start..<end].string
    }
}
