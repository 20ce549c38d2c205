/// Parses the later parts of a long array by themselves, each from a guess at where an element starts.
///
/// A guess is proved right once the parser that came from the start stands at that very byte. Until then nothing
/// of the result is used, so a wrong guess only wastes time.
struct Speculation: Sendable {
    struct Part: Sendable {
        /// The position of a comma, where the element before the part is thought to end.
        let start: Int
        var elements: [JSONValue] = []
        /// The position after the last element.
        var end: Int
    }

    /// The stretches of the input that follow. There are many for each thread, so that all threads finish together.
    let shares: [Range<Int>]
    /// The bytes with which the elements seem to start.
    private let pattern: Range<Int>
    private let input: ByteBuffer
    private let depth: Int
    private let limits: Limits

    /// The parser stands at the end of an element, and `previous` is the end of the one before.
    ///
    /// The elements of a list of entries start alike, so a guess is a place that reads as those two do.
    init?(after parser: JSONParser, previous: Int, in input: ByteBuffer) {
        let bytes = parser.scanner.bytes
        let position = parser.scanner.position
        let length = (0..<64).first { bytes[position + $0] != bytes[previous + $0] } ?? 64
        guard length >= 8, bytes.count - position > 1 << 20 else { return nil }
        let size = max((bytes.count - position) / (parser.jobs * 48), 256 << 10)
        shares = stride(from: position, to: bytes.count, by: size).map { $0..<min($0 + size, bytes.count) }
        pattern = position..<position + length
        self.input = input
        depth = parser.scanner.depth
        limits = parser.limits
    }

    /// The elements that seem to start in a share.
    func part(in share: Range<Int>) -> Part {
        input.withBytes { bytes in
            let start = guess(in: share, of: bytes)
            var part = Part(start: start, end: start)
            var parser = JSONParser(bytes, at: start, limits: limits, storingDocumentsIn: input)
            parser.scanner.depth = depth
            // The first parser finds the end of the array, or a fault, again by itself.
            while part.end < share.upperBound, (try? parser.scanner.next(until: "]")) == true,
                let element = try? parser.value()
            {
                part.elements.append(element)
                part.end = parser.scanner.position
            }
            return part
        }
    }

    /// The first comma that starts the pattern, or else the end of the share.
    private func guess(in share: Range<Int>, of bytes: ByteView) -> Int {
        let searched = bytes[0..<min(share.upperBound, bytes.count - pattern.count)]
        var comma = searched.find(",", from: share.lowerBound)
        while comma < searched.count {
            if bytes[comma..<comma + pattern.count].hasSameBytes(as: bytes[pattern]) { return comma }
            comma = searched.find(",", from: comma + 1)
        }
        return share.upperBound
    }
}
