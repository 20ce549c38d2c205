import RichTextModel
import RichTextSystem

/// Cuts standard input into chunks between JSON values, so that a stream of any length needs little memory.
struct PipeReader {
    private static let chunkSize: Int = 12 << 20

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

    /// A chunk that is the whole input has no `firstLine`.
    mutating func nextChunk() throws(SystemError) -> SourceInput? {
        guard isOpen else { return nil }
        let end = try readToEndOfChunk()
        var bytes = exchange(&pending, with: ByteBuffer())
        if end < bytes.count {
            pending.reserve(Self.chunkSize + (1 << 20))
            bytes.withBytes { pending.append($0[end..<$0.count]) }
            bytes.truncate(to: end)
        }
        if !isOpen, line == 1 { return SourceInput(name: "", buffer: bytes, firstLine: nil) }
        // The reader will refuse such a chunk, and what follows starts in the middle of a value.
        if end > limits.inputBytes { isOpen = false }
        var counter = LineCounter()
        defer { line += bytes.withBytes { counter.line(of: end, in: $0) } - 1 }
        return bytes.isEmpty ? nil : SourceInput(name: "", buffer: bytes, firstLine: line)
    }

    /// Reads until the pending bytes can be cut, and returns where.
    private mutating func readToEndOfChunk() throws(SystemError) -> Int {
        var goal = Self.chunkSize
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
        var collector = SourceCollector(limits: limits)
        collector.read(SourceInput(name: "", buffer: pending), as: ContentfulReader())
        guard collector.firstError == nil, !collector.holdsSpace else { return false }
        let documents = collector.finish().documents
        return !documents.isEmpty
            && documents.allSatisfy { $0.record == nil && !($0.value.storedDocument?.mayHoldLinks ?? true) }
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
