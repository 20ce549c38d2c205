import RichTextModel

/// The Liquid that Jekyll's posts commonly hold. Any other stays as text.
struct Jekyll: MarkdownConvention {
    private var highlights: CloserSearch = CloserSearch()
    private var comments: CloserSearch = CloserSearch()
    private var rawBlocks: CloserSearch = CloserSearch()
    /// The lines between `raw` and `endraw`, in which Liquid is text.
    private var rawLines: Range<Int> = 0..<0
    /// Only a post is known to go through Liquid. In any other file, code may show these tags on purpose.
    private let isPost: Bool
    private var isInRawCode: Bool = false

    init(isPost: Bool) { self.isPost = isPost }

    mutating func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        guard !rawLines.contains(line.index), let words = Self.tag(in: line.text) else { return false }
        func closes(_ name: String) -> (String) -> Bool {
            { $0.contains(name) && Self.tag(in: String($0.drop { " \t>".contains($0) }).trimmed) == [name] }
        }
        switch words.first {
        case "highlight":
            guard let end = highlights.next(after: line, in: document, where: closes("endhighlight")) else {
                return false
            }
            for index in line.number..<end {
                document.lines[index] = Self.withoutRawTags(document.lines[index])
            }
            document.fence(from: line, to: end, language: words.dropFirst().first ?? "")
        case "comment":
            guard let end = comments.next(after: line, in: document, where: closes("endcomment")) else {
                return false
            }
            document.note("a comment of Liquid is left out", at: line)
            document.remove(line.index...end)
        case "raw":
            guard let end = rawBlocks.next(after: line, in: document, where: closes("endraw")) else {
                return false
            }
            document.remove([line.index, end])
            rawLines = line.number..<end
        default: return false
        }
        return true
    }

    func rewriteInline(_ text: String, of line: MarkdownLine, in _: inout MarkdownLines) -> String? {
        guard !rawLines.contains(line.index), text.withBytes({ $0.contains("{{") || $0.contains("{%") }) else {
            return nil
        }
        let withoutRaw = Self.withoutRawTags(text)
        guard withoutRaw == text else { return withoutRaw }
        let withValues = text.replacingSpans(from: "{{", to: "}}") { inside, _, after in
            Self.address(inside, isBeforePath: after == "/" || after == "{")
        }
        let withTags = (withValues ?? text).replacingSpans(from: "{%", to: "%}") { inside, _, _ in
            let words = inside.arguments
            guard words.count == 2 else { return nil }
            let path = words[1].drop { $0 == "/" }
            return words[0] == "post_url"
                ? (path + ".md").asDestination : words[0] == "link" ? ("/" + path).asDestination : nil
        }
        return withTags ?? withValues
    }

    /// Liquid runs before Markdown, so a post has `raw` inside its code too.
    mutating func finish(lineAt index: Int, in document: inout MarkdownLines) {
        guard isPost, !rawLines.contains(index) else { return }
        let withoutRaw = document.lines[index].replacingSpans(from: "{%", to: "%}") { inside, _, _ in
            guard inside.trimmed == (isInRawCode ? "endraw" : "raw") else { return nil }
            isInRawCode.toggle()
            return ""
        }
        if let withoutRaw { document.lines[index] = withoutRaw }
    }

    /// The words of the tag that is all of a line.
    private static func tag(in text: String) -> [String]? {
        guard text.hasPrefix("{%"), text.hasSuffix("%}"), text.ranges(of: "%}").count == 1 else { return nil }
        return String(text.dropFirst(2).dropLast(2)).arguments.filter { $0 != "-" }
    }

    private static func withoutRawTags(_ text: String) -> String {
        text.replacingSpans(from: "{%", to: "%}") { inside, _, _ in
            ["raw", "endraw"].contains(inside.trimmed) ? "" : nil
        } ?? text
    }

    /// The site's own address is left out, so that what remains leads from its root.
    private static func address(_ expression: String, isBeforePath: Bool) -> String? {
        let parts = expression.pieces(separatedBy: "|").map { $0.filter { !$0.isWhitespace } }
        if parts.count == 1 {
            return isBeforePath && ["site.baseurl", "site.url"].contains(parts[0]) ? "" : nil
        }
        let filters = ["relative_url", "absolute_url", "prepend:site.baseurl", "prepend:site.url"]
        let literal = expression.pieces(separatedBy: "|")[0].trimmed
        guard literal.unquoted != literal, parts.dropFirst().allSatisfy(filters.contains) else { return nil }
        return ("/" + literal.unquoted.drop { $0 == "/" }).asDestination
    }
}
