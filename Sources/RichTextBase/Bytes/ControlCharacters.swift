/// The characters that would act on a terminal in place of being shown, and what stands in for them.
@usableFromInline
package enum ControlCharacters {
    /// C0, DEL, C1, the bidirectional overrides and isolates, and kitty's picture placeholder.
    @inlinable @inline(__always)
    package static func drivesTerminal(_ scalar: UInt32) -> Bool {
        scalar < 0x20 || (0x7F..<0xA0).contains(scalar) || (0x202A...0x202E).contains(scalar)
            || (0x2066...0x2069).contains(scalar)
            || scalar == 0x10EEEE
    }

    /// A space for white space, else the control's picture, such as ␛, else U+FFFD.
    package static func standIn(for scalar: UInt32) -> String {
        switch scalar {
        case 0x09...0x0D, 0x85: " "
        case 0..<0x20: String(Unicode.Scalar(0x2400 + scalar) ?? "\u{FFFD}")
        case 0x7F: "\u{2421}"
        default: "\u{FFFD}"
        }
    }

    /// The text on one line, safe to print in a message.
    package static func neutralized(_ text: String) -> String {
        guard !text.isPlainASCII, text.unicodeScalars.contains(where: { drivesTerminal($0.value) }) else {
            return text
        }
        return text.unicodeScalars.map { drivesTerminal($0.value) ? standIn(for: $0.value) : String($0) }
            .joined()
    }
}
