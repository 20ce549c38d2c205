import RichTextModel
import RichTextSystem

/// The terminal that the user sits at.
struct TerminalDevice {
    struct Size: Sendable, Equatable {
        let columns: Int
        let rows: Int
        /// The size of one cell in pixels, where the terminal tells it.
        let cell: SIMD2<Int>?
    }

    /// Where keys come from, also when standard input is a pipe.
    let file: File
    private let original: termios

    init() throws(SystemError) {
        let file = try File.open("/dev/tty", flags: O_RDWR)
        var settings = termios()
        try SystemError.check("use the terminal") { tcgetattr(file.descriptor, &settings) }
        self.file = file
        original = settings
    }

    static func size(of file: File) -> Size? {
        var window = winsize()
        guard ioctl(file.descriptor, UInt(TIOCGWINSZ), &window) == 0, window.ws_col > 0, window.ws_row > 0
        else { return nil }
        let cell = SIMD2(Int(window.ws_xpixel / window.ws_col), Int(window.ws_ypixel / window.ws_row))
        return Size(columns: Int(window.ws_col), rows: Int(window.ws_row), cell: cell.min() > 0 ? cell : nil)
    }

    /// Hands over each key at once and without echo. Ctrl-C and Ctrl-Z still send their signals.
    func beginRawInput() {
        var settings = original
        settings.c_lflag &= ~tcflag_t(ICANON | ECHO | IEXTEN)
        settings.c_iflag &= ~tcflag_t(IXON)
        tcsetattr(file.descriptor, TCSADRAIN, &settings)
    }

    func restore() {
        var settings = original
        tcsetattr(file.descriptor, TCSADRAIN, &settings)
    }

    /// The numbers in the terminal's answer to a device attributes query (DA1), where 4 means sixel.
    func attributes() -> [Int] {
        guard tcgetpgrp(file.descriptor) == getpgrp() else { return [] }
        beginRawInput()
        defer { restore() }
        var answer = ByteBuffer()
        try? file.write("\u{1B}[c")
        while answer.last != "c", answer.count < 200, File.readable(among: [file], within: 0.3)[0] {
            guard let hasRead = try? file.readSome(into: &answer, atMost: 1), hasRead else { break }
        }
        return answer.string.split { !$0.isNumber }.compactMap { Int($0) }
    }
}
