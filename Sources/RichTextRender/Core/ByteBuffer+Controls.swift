import RichTextModel

extension ByteChunk {
    /// The bytes that start a C0 control or DEL, and may start a C1 control.
    @inline(__always)
    var mayStartControl: Matches { control || self == "\u{7F}" || self == "\u{C2}" }
}

extension ByteBuffer {
    /// Appends the scalar at `index`, or its stand-in if it is a control other than a tab.
    ///
    /// Returns the index after it.
    mutating func appendNeutralized(_ bytes: ByteView, at index: Int) -> Int {
        let (scalar, length) = bytes.scalar(at: index)
        if scalar != 0x09, ControlCharacters.drivesTerminal(scalar) {
            append(ControlCharacters.standIn(for: scalar))
        } else {
            append(bytes[index..<index + length])
        }
        return index + length
    }

    /// Appends text that needs no escaping but for its controls, with each line break as LF.
    mutating func appendNeutralized(_ bytes: ByteView) {
        var index = 0
        while true {
            let stop = bytes.find(from: index) { $0.mayStartControl }
            append(bytes[index..<stop])
            guard stop < bytes.count else { return }
            if bytes[stop].isNewline {
                append(literal: "\n")
                index = bytes.afterNewline(at: stop)
            } else {
                index = appendNeutralized(bytes, at: stop)
            }
        }
    }
}

extension ByteView {
    /// The index after the LF, CR or CRLF at `index`.
    @inline(__always)
    func afterNewline(at index: Int) -> Int { has("\r\n", at: index) ? index + 2 : index + 1 }
}
