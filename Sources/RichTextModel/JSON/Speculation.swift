/// Parses a later part of a long array on another thread, from a guess at where an element starts.
///
/// The guess is proved right once the parser that came from the start stands at that very byte. Until then nothing
/// of the result is used, so a wrong guess only wastes time.
struct Speculation {
    struct Part: Sendable {
        var elements: [JSONValue] = []
        /// The position after the last element.
        var end: Int
    }

    /// The position of a comma, where the element before the part is thought to end.
    let start: Int
    private let thread: WorkerThread
    private let state: Monitor<(part: Part?, isCancelled: Bool)>

    /// Starts threads for equal shares of what follows the parser, which stands at the end of an element.
    ///
    /// The elements of a list of entries start alike, so the guess is the next place that reads as this one and
    /// `previous` do.
    static func started(after parser: JSONParser, previous: Int, in input: ByteBuffer) -> [Speculation] {
        let bytes = parser.scanner.bytes
        let position = parser.scanner.position
        let share = max((bytes.count - position) / parser.jobs, 1 << 20)
        let length = (0..<64).first { bytes[position + $0] != bytes[previous + $0] } ?? 64
        guard length >= 8, position + length < bytes.count else { return [] }
        let pattern = bytes[position..<position + length]
        let starts = stride(from: position + share, to: bytes.count - share / 2, by: share).compactMap {
            first in
            (first..<min(first + (1 << 20), bytes.count - length)).first {
                bytes[$0] == "," && bytes[$0..<$0 + length].hasSameBytes(as: pattern)
            }
        }
        return zip(starts, starts.dropFirst() + [bytes.count]).compactMap {
            Speculation($0..<$1, depth: parser.scanner.depth, limits: parser.limits, in: input)
        }
    }

    private init?(_ range: Range<Int>, depth: Int, limits: Limits, in input: ByteBuffer) {
        let state = Monitor((part: Part?.none, isCancelled: false))
        let thread = WorkerThread {
            var part = Part(end: range.lowerBound)
            input.withBytes { bytes in
                var parser = JSONParser(bytes, at: part.end, limits: limits, storingDocumentsIn: input)
                parser.scanner.depth = depth
                // The first parser finds the end of the array, or a fault, again by itself.
                while part.end < range.upperBound, !state.withLock(\.isCancelled),
                    (try? parser.scanner.next(until: "]")) == true, let element = try? parser.value()
                {
                    part.elements.append(element)
                    part.end = parser.scanner.position
                }
            }
            state.withLock { $0.part = part }
        }
        guard let thread else { return nil }
        start = range.lowerBound
        self.thread = thread
        self.state = state
    }

    /// Waits for the thread. Call this or `cancel`, once.
    func finish() -> Part {
        thread.join()
        return state.withLock { $0.part.take() } ?? Part(end: start)
    }

    func cancel() {
        state.withLock { $0.isCancelled = true }
        thread.join()
    }
}
