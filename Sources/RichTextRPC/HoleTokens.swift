import RichTextModel
import RichTextRender

/// The words that stand for holes while a page is rendered. They are random, so no content can hold one.
///
/// A token has only letters and digits, which no format escapes. In HTML it is inside a comment, which may stand anywhere.
struct HoleTokens: Sendable {
    private let prefix: String =
        "hole" + String(UInt64.random(in: 0...UInt64.max), radix: 36)
        + String(UInt64.random(in: 0...UInt64.max), radix: 36) + "n"

    func token(for number: Int) -> String { "\(prefix)\(number)e" }

    /// The hole that a comment in HTML stands for.
    func number(inComment text: String) -> Int? {
        text.hasPrefix(prefix) ? Int(text.dropFirst(prefix.count).dropLast()) : nil
    }

    /// The markup as a list of strings and holes.
    func parts(of markup: String, in language: MarkupLanguage?) -> JSONValue {
        let opening = language == .html ? "<!--" + prefix : prefix
        let closingLength = language == .html ? "e-->".count : "e".count
        return markup.withBytes { bytes in
            var parts: [JSONValue] = []
            var position = 0
            var newline = "\n"
            for start in markup.offsets(of: opening) {
                let before = bytes[position..<start]
                if before.count > 0 { parts.append(JSONValue(before.string)) }
                let digits = start + opening.utf8.count
                let end = bytes.find("e", from: digits)
                var hole: JSONObject = ["hole": JSONValue(Int(bytes[digits..<end].string) ?? 0)]
                if language == .markdown {
                    let lineStart = before.buffer.lastIndex(of: UInt8(ascii: "\n")).map { $0 + 1 }
                    if lineStart != nil || position == 0 {
                        newline = Self.newline(inLine: before[(lineStart ?? 0)..<before.count])
                    }
                    if newline != "\n" { hole["newline"] = JSONValue(newline) }
                }
                parts.append(JSONValue(hole))
                position = min(end + closingLength, bytes.count)
            }
            if position < bytes.count { parts.append(JSONValue(bytes[position..<bytes.count].string)) }
            return JSONValue(parts)
        }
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
