import RichTextModel

/// The escaping that needs to know nothing about the text around it.
package enum MarkdownEscaping {
    static func startsEntity(_ text: ByteView, at index: Int) -> Bool {
        var end = text[index + 1] == "#" ? index + 2 : index + 1
        while text[end].isAlphanumeric { end += 1 }
        return text[end] == ";"
    }

    /// The entity for a character that a site generator would act on even after a backslash.
    static func entity(in text: ByteView, at index: Int) -> StaticString? {
        if text.has("{%", at: index) || text.has("{#", at: index) { return "&#123;" }
        return text.has("<!", at: index) ? "&lt;" : nil
    }

    /// Whether code holds what a site generator would act on. No escape works for all of them there.
    package static func hasTemplateSyntax(_ code: ByteView) -> Bool {
        var index = 0
        while case let stop = code.find(from: index, where: { $0 == "{" || $0 == "<" }), stop < code.count {
            if code.has("{{", at: stop) || code.has("{%", at: stop) || code.has("<!--more-->", at: stop) {
                return true
            }
            index = stop + 1
        }
        return false
    }

    /// Code as HTML on one line, in which neither Markdown nor a generator finds anything of its own.
    package static func inertCode(_ code: String, isBlock: Bool, language: String? = nil) -> String {
        func inert(_ text: String) -> String {
            var escaped = ByteBuffer()
            for byte in text.utf8 {
                let isSignificant = byte.isNewline || "<>&{}\\`*_[]~|$:@#\"".utf8.contains(byte)
                if isSignificant { escaped.append("&#\(byte);") } else { escaped.append(byte) }
            }
            return escaped.string
        }
        guard isBlock else { return "<code>\(inert(code))</code>" }
        let attribute = language.map { " class=\"language-\(inert($0))\"" } ?? ""
        return "<pre><code\(attribute)>\(inert(code))</code></pre>"
    }

    package static let templateWarning: String =
        "code holds {{, {% or <!--more-->, which a site generator may act on"

    /// cmark-gfm takes more backticks than this for text, and not for the fence of a code span.
    package static let longestSpanFence: Int = 80

    package static func longestBacktickRun(in text: ByteView) -> Int {
        var longest = 0
        var index = 0
        while case let start = text.find("`", from: index), start < text.count {
            index = text.find(from: start) { !($0 == "`") }
            longest = max(longest, index - start)
        }
        return longest
    }

    /// A text on one line, for the brackets of an image. A caret at its start would make a footnote.
    static func imageDescription(_ text: String) -> String {
        var escaped = ByteBuffer()
        for byte in text.utf8 {
            let followsOpener =
                (escaped.last == "{" && (byte == "%" || byte == "#")) || (escaped.last == "<" && byte == "!")
            let isSpecial = followsOpener || byte.isPunctuation && "\\[]*_`<&~{".utf8.contains(byte)
            if isSpecial || (byte == "^" && escaped.isEmpty) { escaped.append(literal: "\\") }
            escaped.append(byte)
        }
        return escaped.string
    }

    /// An address that has passed the policy, for the parentheses of a link.
    package static func destination(_ address: String) -> String {
        address.withBytes { bytes in
            func special(_ chunk: ByteChunk) -> ByteChunk.Matches {
                chunk.within("(", ")") || chunk == "<" || chunk == ">" || chunk == "\\" || chunk == "|"
                    || chunk == "`" || chunk == "&" || chunk == "{" || chunk == "}"
            }
            guard bytes.find(from: 0, where: special) < bytes.count else { return address }
            var result = ByteBuffer()
            var depth = 0
            var isBalanced = true
            for byte in bytes.buffer where byte == "(" || byte == ")" {
                depth += byte == "(" ? 1 : -1
                isBalanced = isBalanced && (0...2).contains(depth)
            }
            for index in 0..<bytes.count {
                switch bytes[index].ascii {
                case "(", ")":
                    result.append((isBalanced && depth == 0 ? "" : "\\") + String(bytes[index].ascii))
                case "<", ">", "\\", "|", "`", "{", "}": result.append("%" + bytes[index].hex)
                // A backslash would not do: cmark decodes the entities in an address first.
                case "&" where startsEntity(bytes, at: index): result.append(literal: "&amp;")
                default: result.append(bytes[index])
                }
            }
            return result.string
        }
    }
}

extension MarkdownTarget {
    /// The text on one line, with all that Markdown could read as markup escaped: for building a `RawView`.
    public static func escape(_ text: String) -> String {
        func isHarmless(_ byte: UInt8, after text: ByteBuffer) -> Bool {
            (byte == "-" && text.last.isAlphanumeric) || (byte == "." && text.last.isLetter && text.last != "w")
                || (byte == "." && text.last.isDigit
                    && text.withBytes { $0.find(from: 0) { !$0.within("0", "9") } < $0.count })
        }
        var buffer = ByteBuffer()
        ControlCharacters.neutralized(text).trimmed.withBytes { bytes in
            for byte in bytes.buffer {
                // Entities work in HTML blocks too, where a backslash would protect nothing.
                if byte.isPunctuation, !",/?%;$".utf8.contains(byte), !isHarmless(byte, after: buffer) {
                    buffer.append("&#\(byte);")
                } else {
                    buffer.append(byte)
                }
            }
        }
        return buffer.string
    }
}
