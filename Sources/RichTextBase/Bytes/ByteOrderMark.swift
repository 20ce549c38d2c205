extension ByteBuffer {
    /// The text without the mark that Windows' editors put before UTF-8. The bytes are not copied.
    package var withoutByteOrderMark: ByteBuffer {
        withBytes { $0.hasByteOrderMark(at: 0) } ? dropFirst(3) : self
    }
}

extension ByteView {
    /// Joining files with `cat` leaves their byte order marks at the start of later lines too.
    package func hasByteOrderMark(at index: Int) -> Bool { has("\u{FEFF}", at: index) }
}
