import RichTextModel

/// TeX between dollars, or between `\(` and `\)`. It becomes code, which keeps its backslashes and stars.
struct Maths: MarkdownConvention {
    private var dollars: CloserSearch = CloserSearch()
    private var brackets: CloserSearch = CloserSearch()
    /// The latest lines between two blank ones that were looked at, and whether they are a table.
    private var block: (lines: Range<Int>, isTable: Bool) = (0..<0, false)

    mutating func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        if !block.lines.contains(line.index), line.text.includes("|") { findBlock(around: line, in: document) }
        if line.text == "\\[",
            let end = brackets.next(after: line, in: document, where: { $0.trimmed.hasSuffix("\\]") }),
            document[end].text == "\\]"
        {
            document.fence(from: line, to: end, language: "math")
            return true
        }
        guard line.text.hasPrefix("$$"), !line.text.dropFirst(2).contains("$$"),
            let end = dollars.next(after: line, in: document, where: { $0.contains("$$") })
        else { return false }
        let last = document[end]
        let staysInContainer = last.prefix.count >= line.prefix.count || end == line.index + 1
        guard last.text.hasSuffix("$$"), last.text.ranges(of: "$$").count == 1, staysInContainer else {
            return false
        }
        document.extensions.maths[line.number] = (
            String(line.text.dropFirst(2)).trimmed, String(last.text.dropLast(2)).trimmed
        )
        document.fence(from: line, to: end, language: "math")
        return true
    }

    func rewriteInline(_ text: String, of line: MarkdownLine, in _: inout MarkdownLines) -> String? {
        // Backticks would show in a block of HTML.
        guard !line.text.hasPrefix("<") else { return nil }
        guard block.isTable, block.lines.contains(line.index) else { return Self.withMathsAsCode(text) }
        // A formula ends with its cell.
        return text.withBytes { row in
            var result = ""
            var copied = 0
            for cell in row.cells {
                result += row[copied..<cell.lowerBound].string + Self.withMathsAsCode(row[cell].string)
                copied = cell.upperBound
            }
            return result + row[copied..<row.count].string
        }
    }

    private mutating func findBlock(around line: MarkdownLine, in document: MarkdownLines) {
        var start = line.index
        var end = line.index
        while !document[start - 1].text.isEmpty { start -= 1 }
        while !document[end].text.isEmpty { end += 1 }
        block = (start..<end, (start..<end).contains { Self.isDelimiterRow(document[$0].text) })
    }

    private static func isDelimiterRow(_ text: String) -> Bool {
        text.includes("-") && text.includes("|") && text.utf8.allSatisfy("-|: \t".utf8.contains)
    }

    private static func withMathsAsCode(_ text: String) -> String {
        [betweenDoubleDollars, betweenDollars, betweenParentheses].reduce(text) { $0.rewritingOutsideCode($1) }
    }

    /// Ratings such as $$ or $$$ have none of these characters.
    private static func betweenDoubleDollars(_ text: String) -> String? {
        text.replacingSpans(from: "$$", to: "$$") { tex, _, _ in
            tex.contains { "\\_^*".contains($0) } && !crossesMarkup(tex) ? "`$$\(tex)$$`" : nil
        }
    }

    private static func betweenDollars(_ text: String) -> String? {
        text.replacingSpans(from: "$", to: "$") { tex, before, after in
            let standsAlone =
                !before.isAlphanumeric && !after.isAlphanumeric && !"$/=".utf8.contains(before) && after != "$"
            return standsAlone && isFormula(tex) ? "`$\(tex)$`" : nil
        }
    }

    private static func betweenParentheses(_ text: String) -> String? {
        text.replacingSpans(from: "\\(", to: "\\)") { tex, _, _ in
            tex.contains { "\\^_=".contains($0) } ? "`$\(tex.trimmed)$`" : nil
        }
    }

    /// Whether the two dollars are on different sides of a link or a tag.
    private static func crossesMarkup(_ tex: String) -> Bool {
        ["](", "</", "\">"].contains(where: tex.includes)
    }

    /// Prices have a space before the second dollar, or words after a number. What is plain needs no protection.
    private static func isFormula(_ tex: String) -> Bool {
        guard tex == tex.trimmed, !tex.hasSuffix("\\"), !tex.contains("**"), !crossesMarkup(tex) else {
            return false
        }
        let words = tex.split(separator: " ")
        let hasWords = words.contains { $0.count > 2 && $0.allSatisfy(\.isLetter) }
        let hasEmphasis = words.dropFirst().contains { $0.count > 1 && "*_".contains($0.first ?? " ") }
        guard !hasEmphasis, !(hasWords && tex.utf8.first?.isDigit ?? false) else { return false }
        return tex.withBytes(\.looksLikeTeX)
    }
}
