import RichTextModel

/// Syntax that one kind of tool adds to Markdown. It is rewritten, line for line, as syntax that cmark-gfm knows.
protocol MarkdownConvention {
    /// Rewrites what starts at the line, and returns false if nothing does. The line is then looked at again.
    mutating func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool
    /// Rewrites a piece of a line that holds no code. Nil leaves it as it is.
    func rewriteInline(_ text: String, of line: MarkdownLine, in document: inout MarkdownLines) -> String?
    /// Rewrites a whole line after the other two, also where it is code.
    mutating func finish(lineAt index: Int, in document: inout MarkdownLines)
}

extension MarkdownConvention {
    func rewriteBlock(_: MarkdownLine, in _: inout MarkdownLines) -> Bool { false }
    func rewriteInline(_: String, of _: MarkdownLine, in _: inout MarkdownLines) -> String? { nil }
    func finish(lineAt _: Int, in _: inout MarkdownLines) {}
}

/// What the rewritten lines stand for, by their numbers.
struct Extensions {
    /// Takes the place of a line that Markdown has no syntax for. As a comment, it can interrupt a paragraph.
    static let marker: String = "<!--:::-->"

    enum Marker {
        case open(RichTextNode)
        case close
        case blocks([RichTextNode])
    }

    var markers: [Int: Marker] = [:]
    /// What the first and the last line of a block of maths held beside the `$$`.
    var maths: [Int: (first: String, last: String)] = [:]
    /// The callout or the disclosure that a quote stands for.
    var quotes: [Int: RichTextNode] = [:]
    var headingIDs: [Int: String] = [:]
    var findings: [Finding] = []

    init() {}

    /// A quick test that rules out nearly all plain Markdown.
    static func mayOccur(in text: ByteView) -> Bool {
        var index = -1
        while true {
            index = text.find(from: index + 1) {
                $0 == "$" || $0 == "{" || $0 == "[" || $0 == "\\" || $0 == "=" || $0 == ":" || $0 == "!"
                    || $0 == "?" || $0 == ">" || $0 == "%"
            }
            guard index < text.count else { return false }
            let next = text[index + 1]
            switch text[index].ascii {
            case "=" where text.has(" markdown", at: index - 9): return true
            case ">": if text.has(" markdown", at: index - 9) { return true }
            case "%": if next == "%" { return true }
            case "$": if !next.isWhitespace { return true }
            case "{": if "{%:#. ".utf8.contains(next) { return true }
            case "[": if next == "[" || next == "!" { return true }
            case "\\": if next == "(" || (next == "[" && text[index + 2] <= 0x20) { return true }
            default: if next == text[index], text[index + 2] == next, text[index + 3] != "=" { return true }
            }
        }
    }

    init(rewriting lines: inout [String], isMDX: Bool, isPost: Bool, isFile: Bool) {
        var document = MarkdownLines(exchange(&lines, with: []))
        var conventions: [any MarkdownConvention] = [
            Maths(), ColonBlocks(), MkDocs(), Obsidian(), Hugo(), Jekyll(isPost: isPost), AttributeLists(),
            MarkdownInHTML(),
        ]
        if isMDX { conventions.insert(MDX(), at: 0) }
        if isFile { conventions.insert(ObsidianComments(), at: 0) }
        var literal = LiteralBlocks()
        for index in document.lines.indices {
            guard
                isMDX || document.lines[index].withBytes({ literal.mayChange(at: $0) || Self.mayOccur(in: $0) })
            else { continue }
            document.rewrite(lineAt: index, with: &conventions, outside: &literal, allowsIndents: isMDX)
            for position in conventions.indices { conventions[position].finish(lineAt: index, in: &document) }
        }
        lines = document.lines
        self = document.extensions
    }
}

extension MarkdownLines {
    fileprivate mutating func rewrite(
        lineAt index: Int, with conventions: inout [any MarkdownConvention],
        outside literal: inout LiteralBlocks, allowsIndents: Bool
    ) {
        var line = self[index]
        guard literal.isOpen || allowsIndents || !isIndentedCode(line) else { return }
        if !literal.isOpen {
            for position in conventions.indices where conventions[position].rewriteBlock(line, in: &self) {
                line = self[index]
            }
        }
        guard !literal.holds(line) else { return }
        for convention in conventions {
            let text = lines[index]
            lines[index] = text.rewritingOutsideCode { convention.rewriteInline($0, of: line, in: &self) }
        }
    }
}

/// Follows the blocks whose lines are taken as they are: fenced code, and HTML such as `<pre>`.
private struct LiteralBlocks {
    private var fence: Substring?
    private var closingTag: String?

    var isOpen: Bool { fence != nil || closingTag != nil }

    func mayChange(at line: ByteView) -> Bool {
        line.contains("```") || line.contains("~~~") || line.find("<") < line.count
    }

    /// Whether the line is part of such a block.
    mutating func holds(_ line: MarkdownLine) -> Bool {
        // A fence can start on the line of an item's marker.
        let text = fence == nil ? line.text.drop { "-*+.) ".contains($0) || $0.isNumber } : line.text[...]
        let run = text.prefix { $0 == text.first && ($0 == "`" || $0 == "~") }
        if let opener = fence {
            if run.hasPrefix(opener), run.count == text.count { fence = nil }
            return true
        }
        if closingTag == nil, text.hasPrefix("<") {
            closingTag = ["pre", "script", "style", "textarea"].first { text.dropFirst().hasPrefix($0) }.map {
                "</\($0)>"
            }
        }
        if let tag = closingTag {
            if text.contains(tag) { closingTag = nil }
            return true
        }
        if run.count >= 3, !text.dropFirst(run.count).contains("`") { fence = run }
        return fence != nil
    }
}
