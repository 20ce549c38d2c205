import RichTextModel

/// The characters that would act on a terminal in place of being shown, and what stands in for them.
package enum ControlCharacters {
    /// C0, DEL, C1, the bidirectional overrides and isolates, and kitty's picture placeholder.
    @inline(__always)
    static func drivesTerminal(_ scalar: UInt32) -> Bool {
        scalar < 0x20 || (0x7F..<0xA0).contains(scalar) || (0x202A...0x202E).contains(scalar)
            || (0x2066...0x2069).contains(scalar)
            || scalar == 0x10EEEE
    }

    /// A space for white space, else the control's picture, such as ␛, else U+FFFD.
    static func standIn(for scalar: UInt32) -> String {
        switch scalar {
        case 0x09...0x0D, 0x85: " "
        case 0..<0x20: String(Unicode.Scalar(0x2400 + scalar) ?? "\u{FFFD}")
        case 0x7F: "\u{2421}"
        default: "\u{FFFD}"
        }
    }

    /// The text on one line, safe to print in a message.
    package static func neutralized(_ text: String) -> String {
        guard text.unicodeScalars.contains(where: { drivesTerminal($0.value) }) else { return text }
        return text.unicodeScalars.map { drivesTerminal($0.value) ? standIn(for: $0.value) : String($0) }
            .joined()
    }
}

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
