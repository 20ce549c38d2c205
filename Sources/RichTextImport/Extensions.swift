import RichTextModel

/// `$$` maths and `:::` blocks, which cmark-gfm doesn't know. Their lines are rewritten as syntax that it does.
struct Extensions {
    /// Stands for the lines that open and close a `:::` block. As a comment, it can interrupt a paragraph.
    static let marker: String = "<!--:::-->"

    /// By the line that a block of maths starts on, what its first and last line held beside the `$$`.
    private(set) var maths: [Int: (first: String, last: String)] = [:]
    /// By its line, the kind and the title of each `:::` block.
    private(set) var callouts: [Int: (kind: String, title: String?)] = [:]

    init() {}

    static func mayOccur(in text: ByteView) -> Bool { text.contains("$$") || text.contains(":::") }

    init(rewriting lines: inout [String]) {
        var fence: Substring?
        var open: [Int] = []
        var index = 0
        var hasNoMoreCloser = false
        while index < lines.count {
            defer { index += 1 }
            let (prefix, text) = Self.split(lines[index])
            if text.hasPrefix("```") || text.hasPrefix("~~~") {
                let run = text.prefix { $0 == text.first }
                if let opener = fence {
                    fence = run.hasPrefix(opener) && run.count == text.count ? nil : fence
                } else if !text.dropFirst(run.count).contains("`") {
                    fence = run
                }
            }
            // Four spaces after a blank line may start indented code.
            guard fence == nil,
                prefix.count < 4 || !prefix.allSatisfy(\.isWhitespace) || Self.isInList(lines, before: index)
            else { continue }

            if text.hasPrefix("$$"), !hasNoMoreCloser, !text.dropFirst(2).contains("$$") {
                guard let end = lines[(index + 1)...].firstIndex(where: { $0.contains("$$") }) else {
                    hasNoMoreCloser = true
                    continue
                }
                let (endPrefix, last) = Self.split(lines[end])
                guard last.hasSuffix("$$"), last.ranges(of: "$$").count == 1,
                    endPrefix.count >= prefix.count || end == index + 1
                else { continue }
                maths[index + 1] = (String(text.dropFirst(2)).trimmed, String(last.dropLast(2)).trimmed)
                lines[index] = prefix + "~~~~~~~~math"
                lines[end] = prefix + "~~~~~~~~"
                index = end
            } else if text.hasPrefix(":::") {
                let words = String(text.drop { $0 == ":" }).trimmed
                if let callout = Self.callout(words) {
                    callouts[index + 1] = callout
                    open = open + [index]
                } else if words.isEmpty, let opener = open.popLast() {
                    lines[opener] = Self.split(lines[opener]).prefix + Self.marker
                    lines[index] = prefix + Self.marker
                }
            } else if !text.contains("`"),
                case let parts = lines[index].split(separator: "$$", omittingEmptySubsequences: false),
                parts.count > 1, parts.count % 2 == 1
            {
                // Maths within a line becomes code, which keeps its backslashes and stars. Prices and ratings have neither.
                lines[index] = parts.enumerated().map {
                    $0 % 2 == 0
                        ? String($1) : $1.contains { "\\_^*".contains($0) } ? "`$$\($1)$$`" : "$$\($1)$$"
                }.joined()
            }
        }
    }

    /// The indent and the quote markers of a line, and the rest.
    private static func split(_ line: String) -> (prefix: String, text: String) {
        let count = line.utf8.prefix { $0 == " " || $0 == "\t" || $0 == ">" }.count
        return line.withBytes { ($0[0..<count].string, $0[count..<$0.count].string.trimmed) }
    }

    private static func isInList(_ lines: [String], before index: Int) -> Bool {
        let first = lines[..<index].suffix(200).last { $0.utf8.first?.isWhitespace == false }?.utf8.first ?? 0
        return first.isDigit || "-*+".utf8.contains(first)
    }

    /// Docusaurus writes `note[Title]` or `note Title`, MyST `{note}`, and pandoc `{.note}`.
    private static func callout(_ words: String) -> (kind: String, title: String?)? {
        let start = words.drop { "{. ".contains($0) }
        let name = start.prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
        guard let kind = name.split(separator: "-").last else { return nil }
        var title = String(start.dropFirst(name.count).drop { $0 == "}" }).trimmed
        if title.hasPrefix("["), title.hasSuffix("]") { title = String(title.dropFirst().dropLast()) }
        return (kind.lowercased(), title.isEmpty ? nil : title)
    }
}
