/// The small objects that were parsed last, so that one which comes again in the same bytes is shared.
///
/// Every entry repeats the links to its space, its environment, its content type and its authors. They would be a
/// third of the memory that a space takes.
struct RecentObjects {
    private struct Slot {
        let range: Range<Int>
        let depth: Int
        let value: JSONValue
    }

    private static let longest: Int = 512
    /// An object is compared with the last few that stood under a key with the same hash.
    private static let bucketCount: Int = 32
    private static let bucketSize: Int = 4

    private var slots: [Slot?] = []
    private var insertions: Int = 0

    /// The first slot for the objects under `key`.
    static func bucket(for key: String) -> Int {
        key.withBytes { Int($0[0]) &+ Int($0[$0.count - 1]) &* 5 &+ $0.count &* 11 } % bucketCount * bucketSize
    }

    /// Passes the object that comes next and returns it, if the bucket has it.
    func take(from scanner: inout JSONScanner, bucket: Int) -> JSONValue? {
        guard !slots.isEmpty else { return nil }
        for index in bucket..<bucket + Self.bucketSize {
            // At another depth, the same bytes might pass the limit.
            guard let (range, depth) = slots.withElement(at: index, { $0.map { ($0.range, $0.depth) } }),
                depth == scanner.depth, case let end = scanner.position + range.count,
                end <= scanner.bytes.count,
                scanner.bytes[scanner.position..<end].hasSameBytes(as: scanner.bytes[range])
            else { continue }
            scanner.position = end
            return slots[index]?.value
        }
        return nil
    }

    /// Remembers the object that the scanner has just passed.
    mutating func insert(_ value: JSONValue, from start: Int, in scanner: JSONScanner, bucket: Int) {
        guard scanner.position - start <= Self.longest else { return }
        insertions += 1
        // A short input has too little to share to pay for the table.
        guard insertions > 64 else { return }
        if slots.isEmpty { slots = Array(repeating: nil, count: Self.bucketCount * Self.bucketSize) }
        // The position serves as a random choice, so that objects which take turns don't always evict each other.
        slots[bucket + start % Self.bucketSize] = Slot(
            range: start..<scanner.position, depth: scanner.depth, value: value)
    }
}
