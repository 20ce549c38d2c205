import RichTextModel
import RichTextRender

/// The words that stand for holes while a page is rendered. They are random, so no content can hold one.
///
/// A token has only letters and digits, which no format escapes. In HTML it is inside a comment, which may stand anywhere.
struct HoleTokens: Sendable {
    /// In a compact reply, the hole in a node's default that stands for the node's own content.
    static let content: Int = -1

    /// Whether a hole that has no `newline` is written as its bare number.
    let isCompact: Bool

    private let prefix: String =
        "hole" + String(UInt64.random(in: 0...UInt64.max), radix: 36)
        + String(UInt64.random(in: 0...UInt64.max), radix: 36) + "n"

    func token(for number: Int) -> String { prefix + String(number + 1) + "e" }

    /// The number in the text of a comment, if that is a token.
    func number(inComment text: ByteView) -> Int? {
        guard prefix.withBytes({ text.index(of: $0, from: 0) == 0 }) else { return nil }
        return Int(text[prefix.utf8.count..<text.count - 1].string).map { $0 - 1 }
    }

    /// Appends the markup as a list of strings and holes.
    func appendParts(of markup: ByteView, in language: MarkupLanguage?, to json: inout ByteBuffer) {
        let (opening, closing) = language == .html ? ("<!--".count, "-->".count) : (0, 0)
        var position = 0
        var newline = "\n"
        json.append(literal: "[")
        while position < markup.count {
            let start = prefix.withBytes { markup.index(of: $0, from: position) }
            let before = markup[position..<(start == markup.count ? start : max(start - opening, position))]
            if before.count > 0 {
                json.append(literal: position == 0 ? "\"" : ",\"")
                json.append(jsonStringBody: before)
                json.append(literal: "\"")
            }
            guard start < markup.count else { break }

            let end = markup.find("e", from: start + prefix.utf8.count) + 1
            if language == .markdown {
                let lineStart = before.buffer.lastIndex(of: UInt8(ascii: "\n")).map { $0 + 1 }
                if lineStart != nil || position == 0 {
                    newline = Self.newline(inLine: before[(lineStart ?? 0)..<before.count])
                }
            }
            if json.last != "[" { json.append(literal: ",") }
            appendHole(number(inComment: markup[start..<end]) ?? 0, newline: newline, to: &json)
            position = end + closing
        }
        json.append(literal: "]")
    }

    private func appendHole(_ number: Int, newline: String, to json: inout ByteBuffer) {
        guard !isCompact || newline != "\n" else { return json.append(String(number)) }
        var hole: JSONObject = ["hole": JSONValue(number)]
        if newline != "\n" { hole["newline"] = JSONValue(newline) }
        json.append(json: JSONValue(hole))
    }

    /// What continues a line of Markdown that starts in this way: its quote marks, and spaces for its list markers.
    private static func newline(inLine line: ByteView) -> String {
        var newline = "\n"
        var index = 0
        while true {
            let digitsEnd = line.find(from: index) { !$0.within("0", "9") }
            let markers = digitsEnd > index ? ".)" : "-*"
            if line[index] == ">" || line[index] == " " {
                newline.unicodeScalars.append(line[index].ascii)
                index += 1
            } else if markers.utf8.contains(line[digitsEnd]), line[digitsEnd + 1] == " " {
                newline += String(repeating: " ", count: digitsEnd + 1 - index)
                index = digitsEnd + 1
            } else {
                break
            }
        }
        let isInCell = line[index] == "|" || line.has("<td", at: index) || line.has("<th", at: index)
        return isInCell ? "<br>" : line[index] == "#" ? " " : newline
    }
}
