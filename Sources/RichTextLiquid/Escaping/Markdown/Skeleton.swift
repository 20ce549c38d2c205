import RichTextModel

/// A value in Markdown, which waits until the whole output shows what kind of place it stands in.
struct HeldValue {
    /// Where it stands among the template's own bytes.
    let offset: Int
    let value: Value
    let file: String
    let line: Int

    /// The value as plain text, without the control characters that no output may hold.
    var text: String {
        var plain = ByteBuffer()
        value.text.withBytes { plain.appendNeutralized($0) }
        return plain.string
    }
}

/// A template's own Markdown with a token in place of each value, and the edits that put the values in.
///
/// A token is a made-up word, so a parser takes it for text wherever it stands, and no value can sway the parser.
struct Skeleton {
    let bytes: ByteBuffer
    let values: [HeldValue]
    /// Where each value's token stands in `bytes`.
    let tokens: [Range<Int>]
    /// Where each line starts in `bytes`.
    let lineStarts: [Int]
    /// A token is this word, its number and a "q".
    private let marker: String
    /// What replaces a range of `bytes`, by the start of the range.
    private var edits: [Int: (end: Int, text: String)] = [:]

    init(own: ByteView, values: [HeldValue]) {
        var marker = "zqv"
        let ownText = own.string
        while ownText.includes(marker) { marker += String(ownText.utf8.count) + "v" }

        var bytes = ByteBuffer()
        var tokens: [Range<Int>] = []
        var copied = 0
        for (number, held) in values.enumerated() {
            bytes.append(own[copied..<held.offset])
            let start = bytes.count
            bytes.append("\(marker)\(number)q")
            tokens.append(start..<bytes.count)
            copied = held.offset
        }
        bytes.append(own[copied..<own.count])
        self.bytes = bytes
        self.values = values
        self.tokens = tokens
        self.marker = marker
        lineStarts = [0] + (0..<bytes.count).filter { bytes[$0] == "\n" }.map { $0 + 1 }
    }

    func text(in range: Range<Int>) -> String { bytes.withBytes { $0[range].string } }

    /// Takes apart a text that a parser gave back: each token's number with the text before it, and the rest.
    func split(_ text: String) -> (tokens: [(before: String, number: Int)], rest: String) {
        text.withBytes { bytes in
            var found: [(before: String, number: Int)] = []
            var copied = 0
            for start in text.offsets(of: marker) {
                let digits = start + marker.utf8.count
                let end = bytes.find("q", from: digits)
                guard let number = Int(bytes[digits..<end].string), values.indices.contains(number) else {
                    continue
                }
                found.append((bytes[copied..<start].string, number))
                copied = end + 1
            }
            return (found, bytes[min(copied, bytes.count)..<bytes.count].string)
        }
    }

    /// A text that a parser gave back, with the values in place of its tokens and nothing escaped.
    func withValues(_ text: String) -> String {
        let (tokens, rest) = split(text)
        return tokens.map { $0.before + values[$0.number].text }.joined() + rest
    }

    /// The line around an offset, without its line break.
    func line(at offset: Int) -> Range<Int> {
        let number = lineNumber(at: offset)
        let end = number + 1 < lineStarts.count ? lineStarts[number + 1] - 1 : bytes.count
        return lineStarts[number]..<end
    }

    /// The first line is 0.
    func lineNumber(at offset: Int) -> Int { lineStarts.partitioningIndex { $0 > offset } - 1 }

    /// The number of the token that starts at an offset.
    func token(startingAt offset: Int) -> Int? {
        split(text(in: offset..<min(offset + marker.utf8.count + 12, bytes.count))).tokens.first.flatMap {
            $0.before.isEmpty ? $0.number : nil
        }
    }

    // MARK: Editing

    /// An edit inside another one is dropped.
    mutating func replace(_ range: Range<Int>, with text: String) {
        edits[range.lowerBound] = (range.upperBound, text)
    }

    mutating func replace(token number: Int, with text: String) { replace(tokens[number], with: text) }

    func replacement(ofToken number: Int) -> String? { edits[tokens[number].lowerBound]?.text }

    func appendEdited(to output: inout ByteBuffer) {
        bytes.withBytes { bytes in
            var copied = 0
            for (start, edit) in edits.sorted(by: { $0.key < $1.key }) where start >= copied {
                output.append(bytes[copied..<start])
                output.append(edit.text)
                copied = edit.end
            }
            output.append(bytes[copied..<bytes.count])
        }
    }
}
