import RichTextModel

extension ByteChunk {
    /// The bytes that start a C0 control or DEL, and may start a C1 control.
    @inline(__always)
    var mayStartControl: Matches { control || self == "\u{7F}" || self == "\u{C2}" }

    /// The first byte of U+2028 and U+2029, and of other punctuation.
    @inline(__always)
    var mayStartLineSeparator: Matches { self == "\u{E2}" && within("\u{A8}", "\u{A9}").mayPrecedeByTwo }
}

extension ByteBuffer {
    /// Appends the scalar at `index`, or its stand-in if it is a control other than a tab.
    ///
    /// Returns the index after it.
    mutating func appendNeutralized(_ bytes: ByteView, at index: Int) -> Int {
        let (scalar, length) = bytes.scalar(at: index)
        // In a file, the controls for direction are part of right-to-left text.
        if scalar != 0x09, scalar < 0xA0, ControlCharacters.drivesTerminal(scalar) {
            append(ControlCharacters.standIn(for: scalar))
        } else {
            append(bytes[index..<index + length])
        }
        return index + length
    }

    /// Appends text that needs no escaping but for its controls, with each line break as LF.
    package mutating func appendNeutralized(_ bytes: ByteView) {
        var index = 0
        while true {
            let stop = bytes.find(from: index) { $0.mayStartControl || $0.mayStartLineSeparator }
            append(bytes[index..<stop])
            guard stop < bytes.count else { return }
            if bytes[stop].isNewline || bytes.hasLineSeparator(at: stop) {
                append(literal: "\n")
                index = bytes.afterNewline(at: stop)
            } else {
                index = appendNeutralized(bytes, at: stop)
            }
        }
    }
}

extension ByteView {
    /// Whether U+2028 or U+2029 stands at `index`. Text that is pasted from a word processor has them for breaks.
    @inline(__always)
    func hasLineSeparator(at index: Int) -> Bool { has("\u{2028}", at: index) || has("\u{2029}", at: index) }

    /// The index after the LF, CR, CRLF or line separator at `index`.
    @inline(__always)
    func afterNewline(at index: Int) -> Int {
        index + (self[index] == 0xE2 ? 3 : has("\r\n", at: index) ? 2 : 1)
    }

    /// Whether the brace at `index` starts a site generator's `{{`, `{%` or `{#`, or may do so with the next text.
    @inline(__always)
    func startsTemplateTag(at index: Int) -> Bool {
        index + 1 == count || self[index + 1] == "{" || self[index + 1] == "%" || self[index + 1] == "#"
    }
}
