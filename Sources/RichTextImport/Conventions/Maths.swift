import RichTextModel

/// TeX between dollars, or between `\(` and `\)`. It becomes code, which keeps its backslashes and stars.
struct Maths: MarkdownConvention {
    private var dollars: CloserSearch = CloserSearch()
    private var brackets: CloserSearch = CloserSearch()

    mutating func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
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
        var result = text
        for convert in [Self.betweenDoubleDollars, Self.betweenDollars, Self.betweenParentheses] {
            result = result.rewritingOutsideCode(convert)
        }
        return result
    }

    /// Ratings such as $$ or $$$ have none of these characters.
    private static func betweenDoubleDollars(_ text: String) -> String? {
        text.replacingSpans(from: "$$", to: "$$") { tex, _, _ in
            tex.contains { "\\_^*".contains($0) } ? "`$$\(tex)$$`" : nil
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

    /// Prices have a space before the second dollar, or words after a number. What is plain needs no protection.
    private static func isFormula(_ tex: String) -> Bool {
        guard tex == tex.trimmed, !tex.hasSuffix("\\"), !tex.contains("**"), !tex.contains("](") else {
            return false
        }
        let words = tex.split(separator: " ")
        let hasWords = words.contains { $0.count > 2 && $0.allSatisfy(\.isLetter) }
        let hasEmphasis = words.dropFirst().contains { $0.count > 1 && "*_".contains($0.first ?? " ") }
        guard !hasEmphasis, !(hasWords && tex.utf8.first?.isDigit ?? false) else { return false }
        return tex.withBytes(\.looksLikeTeX)
    }
}
