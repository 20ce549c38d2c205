import RichTextModel
import RichTextRender

// Nothing can be escaped in code, so a span or a block that holds a value is written anew, with a fence that fits.
extension MarkdownFiller {
    /// `literal` is the code as the parser gave it, with the tokens in it.
    mutating func fillCodeSpan(_ literal: String, tokens: [Int], isInCell: Bool) {
        guard !fillWithStandIns(tokens) else { return }
        let code = skeleton.withValues(literal).lines.joined(separator: " ")
        let fence = String(repeating: "`", count: code.withBytes(MarkdownEscaping.longestBacktickRun) + 1)
        let hasSignAtEnd = [code.utf8.first, code.utf8.last].contains(UInt8(ascii: "`"))
        let isBetweenSpaces = code.hasPrefix(" ") && code.hasSuffix(" ") && !code.trimmed.isEmpty
        let padding = hasSignAtEnd || isBetweenSpaces ? " " : ""
        let fitsFence = fence.count <= MarkdownEscaping.longestSpanFence && !(isInCell && code.includes("\\|"))

        var written = fence + padding + (isInCell ? code.swapping("|", for: "\\|") : code) + padding + fence
        if needsInertCode(tokens) || !fitsFence { written = MarkdownEscaping.inertCode(code, isBlock: false) }
        // Without anything between them, the backticks would be text.
        skeleton.replace(range(ofSpan: literal), with: code.isEmpty ? "" : written)
    }

    /// `lineStart` is the start of the block's first line.
    mutating func fillCodeBlock(_ literal: String, tokens: [Int], startingAt lineStart: Int) {
        guard !fillWithStandIns(tokens) else { return }
        let block = sourceBlock(of: literal, startingAt: lineStart, firstToken: tokens[0])
        let code = String(skeleton.withValues(literal).unicodeScalars.dropLast())
        guard !needsInertCode(tokens) else {
            let inert = MarkdownEscaping.inertCode(code + "\n", isBlock: true, language: block.info.words.first)
            return skeleton.replace(block.range, with: inert)
        }
        let sign = Character(block.fence.utf8.first?.ascii ?? "`")
        let longestRun = code.split { $0 != sign }.map(\.count).max() ?? 0
        let fence = String(repeating: sign, count: max(block.fence.count, longestRun + 1, 3))
        let prefix = Self.continuation(after: skeleton.text(in: lineStart..<block.range.lowerBound))
        let lines = [fence + block.info] + code.lines + [fence]
        skeleton.replace(block.range, with: lines.joined(separator: "\n" + prefix))
    }

    /// Returns false where the reader takes no stand-ins.
    private mutating func fillWithStandIns(_ tokens: [Int]) -> Bool {
        filled.formUnion(tokens)
        guard case .caller(let standIn) = reader else { return false }
        for number in tokens { set(number, to: standIn(skeleton.values[number].text)) }
        return true
    }

    private mutating func needsInertCode(_ tokens: [Int]) -> Bool {
        let values = tokens.map { skeleton.values[$0].text }.joined()
        guard values.withBytes(MarkdownEscaping.hasTemplateSyntax) else { return false }
        if case .generator = reader { return true }
        hasTemplateInCode = true
        return false
    }

    // MARK: Finding code in the source

    /// A span's fences are the first backticks on each side of its tokens that aren't a part of its code.
    private func range(ofSpan literal: String) -> Range<Int> {
        let (tokens, rest) = skeleton.split(literal)
        func edge(from offset: Int, by step: Int, passing code: String) -> Int {
            var remaining = code.utf8.count { $0 == "`" }
            var index = offset
            while remaining > 0 || skeleton.bytes[index] != "`", (0..<skeleton.bytes.count).contains(index) {
                if skeleton.bytes[index] == "`" { remaining -= 1 }
                index += step
            }
            while skeleton.bytes[index + step] == "`" { index += step }
            return index
        }
        let start = edge(from: skeleton.tokens[tokens[0].number].lowerBound, by: -1, passing: tokens[0].before)
        let last = edge(from: skeleton.tokens[tokens[tokens.count - 1].number].upperBound, by: 1, passing: rest)
        return max(start, 0)..<min(last + 1, skeleton.bytes.count)
    }

    /// The bytes of a block from its fence or its indent on. An indented block has an empty fence.
    private func sourceBlock(of literal: String, startingAt lineStart: Int, firstToken: Int)
        -> (range: Range<Int>, fence: String, info: String)
    {
        let bytes = skeleton.bytes
        let codeLines = literal.pieces(separatedBy: "\n").dropLast()
        let first = skeleton.line(at: lineStart)
        func line(after count: Int) -> Range<Int> {
            (0..<count).reduce(first) { line, _ in skeleton.line(at: min(line.upperBound + 1, bytes.count)) }
        }

        // The first token is on the same line in both, unless a fence comes first in the source.
        let linesBeforeToken = skeleton.split(literal).tokens[0].before.utf8.count { $0 == "\n" }
        if line(after: linesBeforeToken).contains(skeleton.tokens[firstToken].lowerBound) {
            let codeStart = max(first.upperBound - codeLines[0].utf8.count, first.lowerBound)
            let indent = bytes[codeStart - 1] == "\t" ? 1 : 4
            return (
                max(codeStart - indent, first.lowerBound)..<line(after: codeLines.count - 1).upperBound, "", ""
            )
        }
        let start = first.first { bytes[$0] == "`" || bytes[$0] == "~" } ?? first.lowerBound
        let infoStart = (start..<first.upperBound).first { bytes[$0] != bytes[start] } ?? first.upperBound
        let fence = skeleton.text(in: start..<infoStart)
        let (infoTokens, infoRest) = skeleton.split(skeleton.text(in: infoStart..<first.upperBound))
        let info =
            infoTokens.map { $0.before + (skeleton.replacement(ofToken: $0.number) ?? "") }.joined() + infoRest
        let closer = line(after: codeLines.count + 1)
        let isClosed = skeleton.text(in: closer).trimmed.hasSuffix(fence)
        return (start..<(isClosed ? closer : line(after: codeLines.count)).upperBound, fence, info)
    }
}
