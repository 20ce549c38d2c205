import RichTextModel
import RichTextSystem

/// Gives the lines of a pipe, each as soon as it is complete.
struct LineReader {
    private let file: File
    private let limit: Int
    private var pending: ByteBuffer = ByteBuffer()

    init(_ file: File, limit: Int) {
        self.file = file
        self.limit = limit
    }

    /// A line that is longer than the limit is cut off one byte after it, so that its reader refuses it.
    mutating func next() throws(SystemError) -> ByteBuffer? {
        var searched = 0
        while true {
            let end = pending.withBytes { $0.find("\n", from: searched) }
            if end < pending.count { return takeLine(upTo: end) }
            if pending.count > limit { pending.truncate(to: limit + 1) }
            searched = pending.count
            if try !file.readSome(into: &pending, atMost: 64 << 10) {
                return pending.isEmpty ? nil : exchange(&pending, with: ByteBuffer())
            }
        }
    }

    private mutating func takeLine(upTo end: Int) -> ByteBuffer {
        var line = pending
        pending = end + 1 < line.count ? line.dropFirst(end + 1) : ByteBuffer()
        line.truncate(to: end)
        return line
    }
}
