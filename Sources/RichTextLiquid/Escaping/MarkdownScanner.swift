import RichTextModel

/// Follows Markdown just far enough to know what kind of place it has reached.
struct MarkdownScanner {
    private enum State: Equatable {
        case text, html
        case codeSpan(fence: Range<Int>)
        /// On the line of an opening fence.
        case fenceInfo(fence: Range<Int>)
        case codeBlock(fence: Range<Int>)
        case destination(start: Int)
        case linkTitle
        case shortcode(isQuoted: Bool)
        case frontMatter
    }

    /// Where the output starts.
    private let origin: Int
    private let allowsFrontMatter: Bool
    private var state: State = .text
    private var html: HTMLScanner = HTMLScanner()
    /// A line that starts with a tag begins a block of HTML, which lasts up to a blank line.
    private var isInHTMLBlock: Bool = false
    private(set) var lineStart: Int

    init(origin: Int, allowsFrontMatter: Bool) {
        self.origin = origin
        self.allowsFrontMatter = allowsFrontMatter
        lineStart = origin
    }

    /// Passes the bytes from `index` up to the next that may change the state, and returns the index after them.
    mutating func step(_ bytes: ByteView, from index: Int) -> Int {
        if index == origin, allowsFrontMatter, Self.isFrontMatterFence(bytes, at: index) {
            state = .frontMatter
        }
        if state == .html {
            let next = html.step(bytes, from: index)
            if html.isInText { state = .text }
            return next
        }
        let byte = bytes[index]
        if byte == "\n" { return endLine(bytes, at: index) }
        switch state {
        case .text: return stepInText(bytes, at: index)
        case .codeSpan(let fence) where byte == "`":
            let run = Self.run(in: bytes, at: index)
            if run.count == fence.count { state = .text }
            return run.upperBound
        case .codeBlock(let fence) where byte == bytes[fence.lowerBound]:
            let run = Self.run(in: bytes, at: index)
            if run.count >= fence.count, startsLine(index, in: bytes) { state = .text }
            return run.upperBound
        case .destination(let start) where index == start && (byte == " " || byte == "<"):
            state = .destination(start: index + 1)
        case .destination where byte == " ": state = .linkTitle
        case .destination where byte == ")" || byte == ">": state = .text
        case .linkTitle where byte == ")": state = .text
        case .shortcode(let isQuoted) where byte == "\"": state = .shortcode(isQuoted: !isQuoted)
        case .shortcode(isQuoted: false)
        where byte == "}" && (bytes[index - 1] == "}" || bytes[index - 1] == "%"):
            state = .text
        default: break
        }
        return index + 1
    }

    private mutating func stepInText(_ bytes: ByteView, at index: Int) -> Int {
        switch bytes[index].ascii {
        case "\\" where bytes[index + 1].isPunctuation: return index + 2
        case "`", "~":
            let run = Self.run(in: bytes, at: index)
            if run.count >= 3, startsLine(index, in: bytes) {
                state = .fenceInfo(fence: run)
            } else if bytes[index] == "`" {
                state = .codeSpan(fence: run)
            }
            return run.upperBound
        case "<":
            let startsTag = bytes[index + 1].isLetter || bytes[index + 1] == "/" || bytes[index + 1] == "!"
            guard startsTag || index + 1 == bytes.count else { break }
            if startsLine(index, in: bytes) { isInHTMLBlock = true }
            state = .html
            return html.step(bytes, from: index)
        case "]" where bytes[index + 1] == "(" || (bytes[index + 1] == ":" && isDefinition(bytes)):
            state = .destination(start: index + 2)
            return index + 2
        case "{" where bytes[index + 1] == "{" || bytes[index + 1] == "%":
            state = .shortcode(isQuoted: false)
            return index + 2
        default: break
        }
        return index + 1
    }

    private mutating func endLine(_ bytes: ByteView, at index: Int) -> Int {
        let isBlank = (lineStart..<index).allSatisfy { bytes[$0].isWhitespace || bytes[$0] == ">" }
        if isBlank { isInHTMLBlock = false }
        switch state {
        case .fenceInfo(let fence): state = .codeBlock(fence: fence)
        case .destination, .linkTitle: state = .text
        case .codeSpan where isBlank: state = .text
        case .frontMatter where lineStart > origin && Self.isFrontMatterFence(bytes, at: lineStart):
            state = .text
        default: break
        }
        lineStart = index + 1
        return lineStart
    }

    /// Notes that lines were written which needn't be followed.
    mutating func skip(toLineAt start: Int) { lineStart = start }

    func place(in bytes: ByteView) -> Place {
        switch state {
        case .text: isInHTMLBlock ? .markdownEntities : .markdownText
        case .html: html.place(in: bytes)
        case .codeSpan(let fence): .codeSpan(fence: fence)
        case .fenceInfo: .shortcode(isQuoted: false)
        case .codeBlock(let fence): .codeBlock(fence: fence)
        case .destination(let start): .address(start: start, isInTag: false)
        case .linkTitle: .markdownEntities
        case .shortcode(let isQuoted): .shortcode(isQuoted: isQuoted)
        case .frontMatter: .frontMatter(lineStart: lineStart)
        }
    }

    /// Where the current line's text starts, after its indent and the markers of quotes and items.
    func textStart(in bytes: ByteView) -> Int {
        var index = lineStart
        while true {
            var end = index
            while bytes[end].isDigit { end += 1 }
            let isNumber = end > index && (bytes[end] == "." || bytes[end] == ")")
            let isBullet = end == index && (bytes[end] == "-" || bytes[end] == "*" || bytes[end] == "+")
            if (isNumber || isBullet) && bytes[end + 1] == " " {
                index = end + 2
            } else if bytes[index] == " " || bytes[index] == "\t" || bytes[index] == ">" {
                index += 1
            } else {
                return index
            }
        }
    }

    private func startsLine(_ index: Int, in bytes: ByteView) -> Bool { textStart(in: bytes) == index }

    /// Whether the line starts as `[label]: address` does, and not as a footnote.
    private func isDefinition(_ bytes: ByteView) -> Bool {
        let start = textStart(in: bytes)
        return bytes[start] == "[" && bytes[start + 1] != "^"
    }

    private static func isFrontMatterFence(_ bytes: ByteView, at index: Int) -> Bool {
        bytes.has("---\n", at: index) || bytes.has("+++\n", at: index)
    }

    private static func run(in bytes: ByteView, at start: Int) -> Range<Int> {
        start..<bytes.find(from: start) { !($0 == bytes[start].ascii) }
    }
}
