import RichTextModel

// Code spans and links.
extension MarkdownEscaper {
    mutating func write(code: ByteView, to output: inout ByteBuffer) {
        func contains(_ literal: StaticString) -> Bool {
            (0..<code.count).contains { code.has(literal, at: $0) }
        }
        let fenceLength = MarkdownEscaping.longestBacktickRun(in: code) + 1
        // A backslash before a pipe would end the cell, and `]:` would make the link a definition.
        let breaksItsPlace = (setting == .cell && contains("\\|")) || (isInLink && contains("]:"))
        if setting == .html || breaksItsPlace || fenceLength > MarkdownEscaping.longestSpanFence {
            output.append(literal: "<code>")
            isAtLineStart = false
            write(code, endsWord: false, to: &output)
            return output.append(literal: "</code>")
        }
        let fence = String(repeating: "`", count: fenceLength)
        let first = code[0]
        let last = code[code.count - 1]
        let padding: StaticString = first == "`" || last == "`" || (first == " " && last == " ") ? " " : ""
        output.append(fence)
        output.append(literal: padding)
        var index = 0
        while setting == .cell, case let pipe = code.find("|", from: index), pipe < code.count {
            output.appendNeutralized(code[index..<pipe])
            output.append(literal: "\\|")
            index = pipe + 1
        }
        output.appendNeutralized(code[index..<code.count])
        output.append(literal: padding)
        output.append(fence)
    }

    mutating func writeLink(opening: Bool, address: String, to output: inout ByteBuffer) {
        isInLink = opening
        if setting == .html {
            return output.append(opening ? "<a href=\"\(HTMLTarget.escape(address))\">" : "</a>")
        }
        guard opening else {
            output.append(literal: "](")
            output.append(hasExactAddresses ? address : MarkdownEscaping.destination(address))
            return output.append(literal: ")")
        }
        // An exclamation mark before the link would make it an image.
        if output.last == "!" {
            output.truncate(to: output.count - 1)
            output.append(literal: "\\!")
        }
        output.append(literal: "[")
    }
}
