import RichTextModel

extension ByteChunk {
    @inline(__always)
    fileprivate var isSpecialInAttribute: Matches {
        self == "&" || self == "<" || self == ">" || self == "\"" || self == "'" || self == "{"
            || mayStartControl
    }
}

extension ByteBuffer {
    /// Appends text for the body of an element, copying clean runs whole.
    @inline(never)
    package mutating func append(htmlText text: ByteView, lineBreak: StaticString) {
        var index = 0
        while true {
            let stop = append(text, from: index) {
                $0 == "&" || $0 == "<" || $0 == ">" || $0 == "{" || $0.mayStartControl
                    || $0.mayStartLineSeparator
            } with: {
                $0 == "<" ? "&lt;" : $0 == ">" ? "&gt;" : $0 == "&" ? "&amp;" : nil
            }
            guard stop < text.count else { return }
            index = appendHTMLEscape(text, at: stop, lineBreak: lineBreak)
        }
    }

    /// Appends text for a quoted attribute. It is safe in the body of an element too.
    package mutating func append(htmlAttribute text: ByteView) {
        var index = 0
        while true {
            let stop = append(text, from: index) { $0.isSpecialInAttribute }
            guard stop < text.count else { return }
            index = appendHTMLEscape(text, at: stop, lineBreak: "&#10;")
        }
    }

    /// Appends what stands for the character at `index`, and returns the index after it.
    mutating func appendHTMLEscape(_ text: ByteView, at index: Int, lineBreak: StaticString) -> Int {
        switch text[index].ascii {
        case "&": append(literal: "&amp;")
        case "<": append(literal: "&lt;")
        case ">": append(literal: "&gt;")
        case "\"": append(literal: "&quot;")
        case "'": append(literal: "&#39;")
        case "{": append(literal: text.startsTemplateTag(at: index) ? "&#123;" : "{")
        case _ where text[index].isNewline || text.hasLineSeparator(at: index):
            append(literal: lineBreak)
            return text.afterNewline(at: index)
        default: return appendNeutralized(text, at: index)
        }
        return index + 1
    }
}

extension HTMLTarget {
    /// The text escaped for the body of an element or for a quoted attribute: for building a `RawView`.
    public static func escape(_ text: String) -> String {
        text.withBytes { bytes in
            guard bytes.find(from: 0, where: { $0.isSpecialInAttribute }) < bytes.count else { return text }
            var buffer = ByteBuffer()
            buffer.append(htmlAttribute: bytes)
            return buffer.withBytes { $0.validatedString() }
        }
    }
}
