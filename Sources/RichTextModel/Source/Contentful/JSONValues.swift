/// The values of an input: one, or JSON Lines, or pretty-printed values one after another.
///
/// After a value that can't be read, it goes on with the next line that starts one.
struct JSONValues {
    private let text: JSONText
    private let jobs: Int
    private var position: Int = 0
    private var counter: LineCounter = LineCounter()
    private var isFirst: Bool = true
    /// The line of the last value, unless it is the only one.
    private(set) var line: Int?

    init(_ text: JSONText, jobs: Int) throws(ReadingError) {
        if let error = text.foreignFormat { throw error }
        self.text = text
        self.jobs = jobs
    }

    mutating func next() -> Result<JSONValue, ReadingError>? {
        let buffer = text.buffer
        return buffer.withBytes { next(in: $0) }
    }

    private mutating func next(in bytes: ByteView) -> Result<JSONValue, ReadingError>? {
        let start = valueStart(in: bytes, from: position)
        guard start < bytes.count else { return nil }
        defer { isFirst = false }
        var parser = JSONParser(bytes, at: start, limits: text.limits, storingDocumentsIn: text.buffer)
        // Lines of JSON are many short values.
        if isFirst { parser.jobs = jobs }
        let startLine = counter.line(of: start, in: bytes)
        do throws(JSONFault) {
            let value = try parser.value()
            position = parser.scanner.position
            line = isFirst && valueStart(in: bytes, from: position) == bytes.count ? nil : startLine
            return .success(value)
        } catch {
            position = resumption(in: bytes, after: start)
            if error.offset >= position, position < bytes.count {
                return .failure(
                    ReadingError(
                        .malformed, "the JSON ends too early; the line may be cut off", line: startLine))
            }
            return .failure(text.explain(error, &counter))
        }
    }

    /// Passes white space, and the byte order marks that joining files leaves between values.
    private func valueStart(in bytes: ByteView, from position: Int) -> Int {
        var scanner = JSONScanner(bytes, at: position, limits: text.limits)
        while scanner.peek() == 0xEF, bytes.hasByteOrderMark(at: scanner.position) { scanner.position += 3 }
        return scanner.position
    }

    /// The next line that starts a value of its own, and is no part of the broken one at `start`.
    private func resumption(in bytes: ByteView, after start: Int) -> Int {
        func lastByte(before end: Int) -> UInt8 {
            (start..<end).last { !bytes[$0].isWhitespace }.map { bytes[$0] } ?? 0
        }
        var lineEnd = bytes.find("\n", from: start)
        let isSpreadOverLines =
            bytes[start] == "[" || (start + 1..<lineEnd).allSatisfy { bytes[$0].isWhitespace }
        while lineEnd < bytes.count {
            let next = bytes.find("\n", from: lineEnd + 1)
            if bytes[lineEnd + 1] == "{" || bytes.has("\"{", at: lineEnd + 1)
                || bytes.hasByteOrderMark(at: lineEnd + 1)
            {
                let last = lastByte(before: lineEnd)
                if !isSpreadOverLines || last == "}" || last == "]" { return lineEnd + 1 }
            }
            lineEnd = next
        }
        return bytes.count
    }
}
