import RichTextModel
import RichTextSystem

/// Turns signals into bytes on a pipe, so that ordinary code can answer them.
enum Signals {
    private static let ends: (read: Int32, write: Int32) = {
        var ends: [Int32] = [-1, -1]
        pipe(&ends)
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (ends[0], ends[1])
    }()

    /// Has something to read once a watched signal has come.
    static var file: File { File(descriptor: ends.read, name: "signals") }

    /// Watches the signals, but for those that the program was told to ignore, as `nohup` does.
    static func watch(_ numbers: [Int32]) {
        _ = ends
        for number in numbers {
            let previous = signal(number) { number in
                var byte = UInt8(truncatingIfNeeded: number)
                _ = write(Signals.ends.write, &byte, 1)
            }
            if unsafeBitCast(previous, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self) {
                signal(number, SIG_IGN)
            }
        }
    }

    /// Waits for the next watched signal.
    static func next() -> Int32? {
        var byte = ByteBuffer()
        guard let hasRead = try? file.readSome(into: &byte, atMost: 1), hasRead else { return nil }
        return Int32(byte[0])
    }

    /// Lets a signal have its usual effect, and watches it again if the program goes on after that.
    static func deliver(_ number: Int32) {
        signal(number, SIG_DFL)
        raise(number)
        watch([number])
    }

    /// The temporary files of this process. From the first use on, a fatal signal removes them.
    static let temporaryFiles: TemporaryFiles = {
        let files = TemporaryFiles()
        watch([SIGINT, SIGTERM, SIGHUP, SIGQUIT])
        _ = WorkerThread {
            if let signal = next() { files.removeAll { deliver(signal) } }
        }
        return files
    }()

    /// Makes a closed pipe and a file size limit into errors that a write reports.
    static func ignoreWriteFailures() {
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
    }
}
