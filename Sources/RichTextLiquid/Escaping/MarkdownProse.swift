import RichTextModel

/// Escapes a line of text for Markdown, where what will follow it isn't known.
package enum MarkdownProse {
    /// `before` is the byte before the text, or nil at the start of a line.
    ///
    /// `precedesDollar` tells that a later line has a `$`, which could close maths that one here would open.
    package static func escaped(_ line: String, after before: UInt8?, precedesDollar: Bool = false) -> String {
        line.withBytes { text in
            func replacement(at index: Int) -> String? {
                if text[index].isAlphanumeric { return nil }
                return precedesDollar && text[index] == "$"
                    ? "\\$" : Self.replacement(in: text, at: index, after: before)
            }
            func startsAddress(at index: Int) -> Bool {
                text.has("://", at: index) || (text[index] == "." && text.has("www", at: index - 3))
            }
            let needsEscapes = (0..<text.count).contains { replacement(at: $0) != nil }
            guard needsEscapes else { return line }
            var result = ByteBuffer()
            for index in 0..<text.count {
                if let replacement = replacement(at: index) {
                    result.append(replacement)
                } else {
                    // A bare address would be linked with its backslashes, so it is broken up.
                    if startsAddress(at: index) { result.append(literal: "\\") }
                    result.append(text[index])
                }
            }
            return result.string
        }
    }

    private static func replacement(in text: ByteView, at index: Int, after before: UInt8?) -> String? {
        let byte = text[index]
        let isFirst = index == 0
        let isLast = index == text.count - 1
        let next = text[index + 1]
        let needsBackslash: Bool
        switch byte.ascii {
        // Entities work in a block of HTML too, so these two are safe even where that was taken for text.
        case "<": return "&lt;"
        case "&": return next == " " ? nil : "&amp;"
        case "{": return "&#123;"
        case " ", "\t":
            // White space would indent the line, or keep a mark beside it from being read as one.
            let followsMark = before.map("*_~".utf8.contains) ?? true
            return followsMark && (isFirst || (isLast && before != nil)) ? "&#\(byte);" : nil
        case "\\", "`", "*", "[", "]", "|", "~": needsBackslash = true
        case "_": needsBackslash = !(text[index - 1].isAlphanumeric && next.isAlphanumeric)
        case "!": needsBackslash = isLast
        case "$": needsBackslash = text.find("$", from: index + 1) < text.count
        case "#": needsBackslash = isFirst || isLast || next == "#"
        case "(", "^", "%": needsBackslash = isFirst && (before?.isPunctuation ?? false)
        case ">", "-", "+", "=", ":": needsBackslash = isFirst && (before == nil || before == UInt8(ascii: "]"))
        case ".", ")":
            let followsNumber = index < 10 && (0..<index).allSatisfy { text[$0].isDigit }
            let startsLine = before == nil ? !isFirst : before?.isDigit ?? false
            needsBackslash = followsNumber && startsLine && (isLast || next.isWhitespace)
        default: needsBackslash = false
        }
        return needsBackslash ? "\\" + String(byte.ascii) : nil
    }
}
