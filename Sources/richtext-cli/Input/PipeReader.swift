import RichTextModel
import RichTextSystem

/// Cuts standard input into parts between JSON values, so that a stream of any length needs little memory.
struct PipeReader {
    struct Part {
        let bytes: ByteBuffer
        /// Nil where the part is the whole input.
        let firstLine: Int?
    }

    private static let partSize: Int = 12 << 20

    private let limits: Limits
    /// Whether a program that sends a document and waits for its line gets it without sending more.
    private let answersAtOnce: Bool
    private var pending: ByteBuffer = ByteBuffer()
    private var line: Int = 1
    private var isOpen: Bool = true

    init(limits: Limits, answersAtOnce: Bool) {
        self.limits = limits
        self.answersAtOnce = answersAtOnce
    }

    mutating func nextPart() throws(SystemError) -> Part? {
        guard isOpen else { return nil }
        let end = try readToEndOfPart()
        var bytes = exchange(&pending, with: ByteBuffer())
        if end < bytes.count {
            pending.reserve(Self.partSize + (1 << 20))
            bytes.withBytes { pending.append($0[end..<$0.count]) }
            bytes.truncate(to: end)
        }
        if !isOpen, line == 1 { return Part(bytes: bytes, firstLine: nil) }
        // The reader will refuse such a part, and what follows starts in the middle of a value.
        if end > limits.inputBytes { isOpen = false }
        var counter = LineCounter()
        defer { line += bytes.withBytes { counter.line(of: end, in: $0) } - 1 }
        return bytes.isEmpty ? nil : Part(bytes: bytes, firstLine: line)
    }

    /// Reads until the pending bytes can be cut, and returns where.
    private mutating func readToEndOfPart() throws(SystemError) -> Int {
        var goal = Self.partSize
        while true {
            isOpen = try File.input.readSome(into: &pending)
            if !isOpen || pending.count > limits.inputBytes || (answersAtOnce && isWaitingForAnswer) {
                return pending.count
            }
            guard pending.count >= goal else { continue }
            if let end = endOfLastValue { return end }
            goal *= 2
        }
    }

    /// Whether nothing more has arrived, and nothing that may still come could change how these values render.
    private var isWaitingForAnswer: Bool {
        guard pending.last == "\n", pending.count < 1 << 20, !File.readable(among: [.input], within: 0.002)[0]
        else {
            return false
        }
        var reader = SourceReader(limits: limits)
        guard reader.read(pending).isEmpty, case let documents = reader.source.documents else { return false }
        return !documents.isEmpty
            && documents.allSatisfy { $0.entry == nil && $0.value.storedDocument?.mayHoldLinks == false }
    }

    /// A line that ends in `}` and is followed by one that starts with `{` can't be inside any JSON value.
    private var endOfLastValue: Int? {
        pending.withBytes { bytes in
            (1..<bytes.count).last {
                bytes[$0] == "{" && (bytes.has("}\n", at: $0 - 2) || bytes.has("}\r\n", at: $0 - 3))
            }
        }
    }
}
