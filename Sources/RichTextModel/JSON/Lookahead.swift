/// The `content` arrays in the later part of an input, which another thread checks while the first part is read.
///
/// That thread can't know where it is in the JSON, so it only guesses where such arrays start. A result is
/// used only if the reader arrives at the very same byte, and so a wrong guess is harmless.
package struct Lookahead: Sendable {
    fileprivate typealias Checked = (range: Range<Int>, survey: JSONScanner.Survey)

    fileprivate var arrays: [Checked] = []

    package init(_ input: ByteBuffer, from start: Int, limits: Limits) {
        input.withBytes { bytes in
            var scanner = JSONScanner(bytes, at: start, limits: limits)
            while case let colon = bytes.find(":", from: scanner.position), colon < bytes.count {
                scanner.position = colon + 1
                guard bytes.has("\"content\"", at: colon - 9), scanner.peek() == "[" else { continue }
                let first = scanner.position
                // The reader will come to a fault itself, and report it.
                guard let survey = try? scanner.surveyArray(with: nil) else { return }
                arrays.append((first..<scanner.position, survey))
            }
        }
    }

    /// Hands a lookahead's results to the reader, which must ask for rising positions.
    package final class Cursor {
        /// No result lies before this.
        private(set) var nextStart: Int
        private var wait: (() -> Lookahead?)?
        private var arrays: ArraySlice<Checked> = []

        /// `wait` is called once the reader has passed `start`.
        package init(from start: Int, wait: @escaping () -> Lookahead?) {
            nextStart = start
            self.wait = wait
        }

        /// The array that starts at `position`, if it has been checked. Its depths count from there.
        func array(at position: Int) -> (end: Int, survey: JSONScanner.Survey)? {
            if let wait = wait.take() { arrays = (wait()?.arrays ?? [])[...] }
            while let first = arrays.first, first.range.lowerBound < position { arrays.removeFirst() }
            nextStart = arrays.first?.range.lowerBound ?? .max
            return nextStart == position ? arrays.first.map { ($0.range.upperBound, $0.survey) } : nil
        }
    }
}
