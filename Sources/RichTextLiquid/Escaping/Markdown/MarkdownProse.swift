import RichTextModel

/// Escapes a line of text for Markdown, of whose surroundings only the nearest bytes are known.
package enum MarkdownProse {
    /// Text that no reader takes for markup, in a block of HTML or outside one.
    static func inert(_ text: String) -> String {
        withEntities(text) { $0.isNewline || "<>&{}\\`*_[]~|$#\"".utf8.contains($0) }
    }

    static func withEntities(_ text: String, for isEscaped: (UInt8) -> Bool) -> String {
        var result = ByteBuffer()
        for byte in text.utf8 {
            if isEscaped(byte) { result.append("&#\(byte);") } else { result.append(byte) }
        }
        return result.string
    }

    /// `previous` is the byte before the text, or nil at the start of a line. `next` is the byte after it.
    package static func escaped(_ line: String, after previous: UInt8?, before next: UInt8 = 0) -> String {
        line.withBytes { text in
            func replacement(at index: Int) -> String? {
                guard text[index].isAlphanumeric else {
                    return Self.replacement(in: text, at: index, after: previous, before: next)
                }
                // The template's own signs could make an entity of a word, or an item's marker of a number.
                let startsEntity = index == 0 && previous == UInt8(ascii: "&")
                let endsNumber =
                    index == text.count - 1 && (next == "." || next == ")") && previous == nil
                    && text.buffer.allSatisfy(\.isDigit)
                return startsEntity || endsNumber ? "&#\(text[index]);" : nil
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

    private static func replacement(
        in text: ByteView, at index: Int, after before: UInt8?, before following: UInt8
    ) -> String? {
        let byte = text[index]
        let isFirst = index == 0
        let isLast = index == text.count - 1
        let next = isLast ? following : text[index + 1]
        let needsBackslash: Bool
        switch byte.ascii {
        // Entities work in a block of HTML too, so these two are safe even where that was taken for text.
        case "<": return "&lt;"
        case "&": return next == " " ? nil : "&amp;"
        case "{": return "&#123;"
        case " ", "\t":
            // White space would indent the line, or keep a mark beside it from being read as one.
            let followsMark = before.map("*_~#-+.) ".utf8.contains) ?? true
            let precedesMark = "*_~ \n".utf8.contains(following)
            return (isFirst && followsMark) || (isLast && precedesMark) ? "&#\(byte);" : nil
        // A dollar could open maths that a dollar in any other value closes.
        case "\\", "`", "*", "[", "]", "|", "~", "$": needsBackslash = true
        case "_": needsBackslash = isLast || !(text[index - 1].isAlphanumeric && next.isAlphanumeric)
        case "!": needsBackslash = isLast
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
