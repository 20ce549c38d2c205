import RichTextModel

/// Writes text, code and addresses so that a parser reads them back, and escapes no more than that takes.
struct MarkdownEscaper {
    let setting: InlineWriter.Setting
    /// What follows a line break.
    let prefix: ByteView
    var isAtLineStart: Bool
    var isInLink: Bool = false
    var isFragment: Bool = false
    var hasExactAddresses: Bool = false

    init(setting: InlineWriter.Setting, prefix: ByteView) {
        self.setting = setting
        self.prefix = prefix
        isAtLineStart = setting == .paragraph
    }

    @inline(__always)
    private static func special(_ chunk: ByteChunk) -> ByteChunk.Matches {
        chunk.within("[", "`") || chunk.within("{", "~") || chunk == "*" || chunk == "&" || chunk == "<"
            || chunk == "$" || chunk == ":" || (chunk == "." && (chunk == "w").mayFollow)
            || chunk.mayStartControl
    }

    /// `endsWord` tells whether a space or the end of the paragraph comes after the text.
    mutating func write(_ text: ByteView, endsWord: Bool, to output: inout ByteBuffer) {
        guard setting != .html else { return Self.write(html: text, to: &output) }
        var index = 0
        var end = text.count
        // Hashes at the end of a heading would be taken for its closing sequence.
        while setting == .heading, text[end - 1] == "#" { end -= 1 }
        var address: (end: Int, isPlain: Bool) = (0, true)
        var copied = 0
        while index < text.count {
            if isAtLineStart {
                while text[index] == " " || (0x09...0x0C).contains(text[index]) && text[index] != "\n"
                    || text.has("\u{85}", at: index)
                { index += text[index] < 0x80 ? 1 : 2 }
                guard index < text.count else { return }
                index = writeLineStart(text, at: index, to: &output)
                copied = index
                isAtLineStart = false
            }
            let stop = text.find(from: index, where: Self.special)
            guard stop < text.count else { break }
            index = stop + 1
            let byte = text[stop]
            if byte == "." || byte == ":" {
                guard !isInLink, text.has("www.", at: stop - 3) || text.has("://", at: stop) else { continue }
                if stop >= address.end { address = bareAddress(in: text, from: stop, endsWord: endsWord) }
                if address.isPlain { continue }
            } else if byte >= 0x20, byte < 0x7F, !needsEscape(text, at: stop, endsWord: endsWord) {
                continue
            }
            output.append(text[copied..<stop])
            if byte.isNewline {
                index = text.afterNewline(at: stop)
                writeBreak(to: &output)
            } else if byte < 0x20 || byte >= 0x7F {
                index = output.appendNeutralized(text, at: stop)
            } else if let entity = MarkdownEscaping.entity(in: text, at: stop) {
                output.append(literal: entity)
            } else {
                output.append(literal: "\\")
                output.append(byte)
            }
            copied = index
        }
        guard end < text.count, end == 0 || text[end - 1] <= 0x20 || text[end - 1] >= 0x7F else {
            return output.append(text[copied..<text.count])
        }
        output.append(text[copied..<end])
        output.append(literal: "\\")
        output.append(text[end..<text.count])
    }

    private mutating func writeBreak(to output: inout ByteBuffer) {
        guard setting == .paragraph else { return output.append(literal: "<br />") }
        output.append(literal: "\\\n")
        output.append(prefix)
        isAtLineStart = true
    }

    /// Escapes what would start a block, and returns the index after what it wrote.
    private func writeLineStart(_ text: ByteView, at start: Int, to output: inout ByteBuffer) -> Int {
        func endsMarker(_ index: Int) -> Bool { text[index] <= 0x20 || text.has("\u{85}", at: index) }
        var marker = start
        let first = text[start]
        let next = text[start + 1]
        switch first.ascii {
        case ">", "|", "*", "_", "~", "[": break
        case "-": guard !next.isAlphanumeric else { return start }
        case "=": guard endsMarker(start + 1) || next == "=" else { return start }
        case "+": guard endsMarker(start + 1) else { return start }
        case ":": guard next == "-" else { return start }
        case "#":
            var end = start
            while text[end] == "#" { end += 1 }
            guard endsMarker(end) else { return start }
        case "0"..."9":
            while text[marker].isDigit { marker += 1 }
            guard text[marker] == "." || text[marker] == ")", endsMarker(marker + 1) else { return start }
        case "i" where prefix.count == 0 && text.has("import ", at: start),
            "e" where prefix.count == 0 && text.has("export ", at: start):
            // MDX would run such a line as JavaScript.
            output.append("&#\(first);")
            return start + 1
        default: return start
        }
        output.append(text[start..<marker])
        output.append(literal: "\\")
        output.append(text[marker])
        return marker + 1
    }

    private func needsEscape(_ text: ByteView, at index: Int, endsWord: Bool) -> Bool {
        let before = text[index - 1]
        let after = text[index + 1]
        switch text[index].ascii {
        case "*", "~": return !(before == " " && after == " ")
        case "_": return !(before == " " && after == " ") && !(before.isAlphanumeric && after.isAlphanumeric)
        case "\\": return !(after.isAlphanumeric || after == " " || after >= 0x80)
        case "<": return after != " "
        case "&": return MarkdownEscaping.startsEntity(text, at: index)
        case "$":
            let close = text.find("$", from: index + 1)
            return close < text.count && text[close - 1] != " " && text[index + 1..<close].looksLikeTeX
        case "|": return setting == .cell || isFragment
        case "]": return isInLink || isFragment
        case "^": return (isInLink || isFragment) && index == 0
        case "[":
            // A pair of brackets is only text, unless what follows makes it a link or a footnote.
            let close = text.find(from: index + 1) { $0 == "]" || $0 == "[" || $0.control }
            guard !isInLink, !isFragment, text[close] == "]", after != "^" else { return true }
            return close + 1 == text.count
                ? !endsWord : text[close + 1] == "(" || text[close + 1] == "[" || text[close + 1] == ":"
        case "}", ".", ":": return false
        default: return true
        }
    }

    /// GFM links a bare address up to the next space, and would show any backslash or markup in it.
    ///
    /// An address that has none is left to be linked. The others are broken up by an escape.
    private func bareAddress(in text: ByteView, from start: Int, endsWord: Bool) -> (end: Int, isPlain: Bool) {
        let end = text.find(from: start) { $0 == " " || $0.control }
        let word = text[0..<end]
        guard word[start..<end].string.splitAfterBareAddress == nil else { return (end, false) }
        var index = start
        while case let stop = word.find(from: index, where: Self.special), stop < end {
            if text[stop] == "[" || needsEscape(text, at: stop, endsWord: endsWord) { return (end, false) }
            index = stop + 1
        }
        return (end, end == text.count ? endsWord : text[end] == " ")
    }

    /// Writes text inside an HTML block. MDX reads Markdown there too, so its characters become entities.
    private static func write(html text: ByteView, to output: inout ByteBuffer) {
        var index = 0
        while index < text.count {
            let stop = text.find(from: index) {
                $0.within("[", "]") || $0.within("_", "`") || $0.within("{", "~") || $0 == "*" || $0 == "&"
                    || $0 == "<" || $0 == ">" || $0.mayStartControl
            }
            output.append(text[index..<stop])
            guard stop < text.count else { return }
            if text[stop].isPunctuation, text[stop] != "&", text[stop] != "<", text[stop] != ">" {
                output.append("&#\(text[stop]);")
                index = stop + 1
            } else {
                index = output.appendHTMLEscape(text, at: stop, lineBreak: "<br />")
            }
        }
    }
}
