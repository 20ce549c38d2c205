import CYAML
import RichTextModel

/// A key or a single value in front matter, with the bytes of the source that spell it.
package struct WrittenScalar {
    package let range: Range<Int>
    /// The text with its quotes and escapes decoded.
    package let text: String
    /// Whether it has no quotes, so that it could be a number, a Boolean or a date.
    package let isBare: Bool

    package init(range: Range<Int>, text: String, isBare: Bool) {
        self.range = range
        self.text = text
        self.isBare = isBare
    }

    /// The scalars of YAML, or nil if it isn't valid.
    package static func all(inYAML yaml: String) -> [WrittenScalar]? {
        let lines = yaml.pieces(separatedBy: "\n")
        let lineStarts = lines.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.utf8.count + 1) }
        // libyaml counts columns in code points.
        func offset(of mark: yaml_mark_t) -> Int {
            guard mark.line < lines.count else { return yaml.utf8.count }
            let before = lines[mark.line].unicodeScalars.prefix(mark.column)
            return lineStarts[mark.line] + String(before).utf8.count
        }

        var parser = yaml_parser_t()
        return withUnsafeMutablePointer(to: &parser) { parser in
            yaml_parser_initialize(parser)
            defer { yaml_parser_delete(parser) }
            return yaml.withBytes { bytes in
                yaml_parser_set_input_string(parser, bytes.buffer.baseAddress, bytes.count)
                var scalars: [WrittenScalar] = []
                var event = yaml_event_t()
                while yaml_parser_parse(parser, &event) == 1 {
                    defer { yaml_event_delete(&event) }
                    if event.type == YAML_STREAM_END_EVENT { return scalars }
                    guard event.type == YAML_SCALAR_EVENT else { continue }
                    let start = offset(of: event.start_mark)
                    // The line breaks after a block scalar still have to end its line.
                    let end = start + bytes[start..<offset(of: event.end_mark)].trimmedRange.upperBound
                    let value = UnsafeBufferPointer(
                        start: event.data.scalar.value, count: event.data.scalar.length)
                    let isBare = event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE
                    scalars.append(
                        WrittenScalar(range: start..<end, text: ByteView(value).string, isBare: isBare))
                }
                return nil
            }
        }
    }

    /// The scalars of TOML, or nil if one of its strings isn't valid. Several bare words count as one scalar.
    package static func all(inTOML toml: String) -> [WrittenScalar]? {
        toml.withBytes { bytes in
            var scalars: [WrittenScalar] = []
            var index = 0
            while index < bytes.count {
                let start = index
                switch bytes[start].ascii {
                case "#": index = bytes.find("\n", from: start)
                case "=", ",", "[", "]", "{", "}", " ", "\t", "\r", "\n": index += 1
                case "\"", "'":
                    index = endOfString(in: bytes, from: start)
                    var parser = TOMLParser(
                        "key = " + bytes[start..<index].string, firstLine: 1, limits: Limits())
                    guard case .scalar(let text, _) = parser.members().members.first?.value else { return nil }
                    scalars.append(WrittenScalar(range: start..<index, text: text, isBare: false))
                default:
                    while index < bytes.count, !"=,]}#\n".utf8.contains(bytes[index]) { index += 1 }
                    let text = bytes[start..<index].string.trimmed
                    scalars.append(
                        WrittenScalar(range: start..<start + text.utf8.count, text: text, isBare: true))
                }
            }
            return scalars
        }
    }

    private static func endOfString(in bytes: ByteView, from start: Int) -> Int {
        let quote = bytes[start]
        let fenceLength = bytes[start + 1] == quote && bytes[start + 2] == quote ? 3 : 1
        var index = start + fenceLength
        while index < bytes.count, !(0..<fenceLength).allSatisfy({ bytes[index + $0] == quote }) {
            index += bytes[index] == "\\" && quote == "\"" ? 2 : 1
        }
        // A long string may end in quotes of its own.
        while fenceLength == 3, bytes[index + fenceLength] == quote { index += 1 }
        return min(index + fenceLength, bytes.count)
    }
}
