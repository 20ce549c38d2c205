import RichTextModel
import RichTextRender
import RichTextSystem

/// The terminal's own reordering (ECMA-48's bidirectional support mode), which must be off for text in visual order.
///
/// VTE honours the mode, and other terminals ignore it.
enum BidiMode {
    static let off: String = "\u{1B}[8l"
    static let on: String = "\u{1B}[8h"

    /// Whether the terminal is known to reorder text, and can't be told not to.
    static var isStuckOn: Bool {
        let term = environmentValue("TERM") ?? ""
        // A multiplexer doesn't pass the mode on to the terminal around it.
        let isMultiplexed = environmentValue("TMUX") != nil || environmentValue("STY") != nil
        let isReorderingVTE = environmentValue("VTE_VERSION").flatMap(Int.init) ?? 0 >= 5_800
        return (isMultiplexed && isReorderingVTE) || term.hasPrefix("mlterm") || term == "xterm-kitty"
            || environmentValue("TERM_PROGRAM") == "Apple_Terminal"
            || ["KONSOLE_VERSION", "MLTERM", "KITTY_WINDOW_ID"].contains { environmentValue($0) != nil }
    }

    /// Writes whole lines in visual order to standard output, with the mode off for just that long.
    static func write(_ lines: ByteBuffer) throws(SystemError) {
        guard lines.withBytes({ $0.hasRightToLeftText }) else { return try File.output.write(lines) }
        var bytes = ByteBuffer(off.utf8)
        bytes.append(lines)
        bytes.append(on)
        // A signal that waits for the last write goes before this one.
        signalPending.withLock {}
        try writing.withLock { () throws(SystemError) in try File.output.write(bytes) }
    }

    private static let signalPending: Lock = Lock()

    /// Held while the mode is off. From its first use on, a signal takes effect only with the mode on again.
    private static let writing: Lock = {
        let writing = Lock()
        Signals.watch([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP])
        _ = WorkerThread {
            while let signal = Signals.next() {
                signalPending.withLock { writing.withLock { restoreAndDeliver(signal) } }
            }
        }
        return writing
    }()

    private static func restoreAndDeliver(_ signal: Int32) {
        // Ctrl-C and Ctrl-Z make the terminal drop what it hasn't shown yet, which may be the mode.
        try? File.output.write(on)
        Signals.deliver(signal)
    }
}
