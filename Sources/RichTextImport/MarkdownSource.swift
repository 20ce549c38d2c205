import RichTextModel

/// Markdown that is known to be valid text and safe to parse, with its front matter blanked out.
struct MarkdownSource {
    private let text: ByteBuffer
    /// Where each line stands in `text`, without its line ending.
    private let lines: [Range<Int>]
    /// What its blocks count towards `markdownPieces`.
    let pieces: Int
    let frontMatter: FrontMatter?
    /// Whether it was asked for as lossless Markdown, or its front matter shows that it is.
    let isLossless: Bool
    let extensions: Extensions

    init(_ input: SourceInput, isLossless: Bool = false, limits: Limits)
        throws(ReadingError)
    {
        guard input.buffer.count <= limits.markdownBytes else {
            throw .limit("markdownBytes", limits.markdownBytes, "the Markdown is too large")
        }
        let original = try input.text()
        let isMDX = input.name.lowercased().hasSuffix(".mdx")
        let hasExtensions = isMDX || original.withBytes(Extensions.mayOccur)
        // Only text that must be rewritten is worth a string for each line.
        var rewritten = hasExtensions || FrontMatter.mayStart(original) ? original.lines : []
        frontMatter = FrontMatter(atTopOf: rewritten, limits: limits)
        if let count = frontMatter?.lineCount {
            rewritten.replaceSubrange(..<count, with: repeatElement("", count: count))
        }
        self.isLossless = isLossless || (frontMatter?["checksums"] != nil && frontMatter?["id"] != nil)
        if hasExtensions, !self.isLossless {
            extensions = Extensions(
                rewriting: &rewritten, isMDX: isMDX, isPost: PostPath(input.name).isAmongPosts,
                isFile: !input.isField)
        } else {
            extensions = Extensions()
        }
        let text =
            rewritten.isEmpty
            ? input.buffer.withoutByteOrderMark : ByteBuffer(rewritten.joined(separator: "\n").utf8)

        var guardrail = Guardrail(limits: limits)
        var lines: [Range<Int>] = []
        let error = text.withBytes { bytes -> ReadingError? in
            var start = 0
            while start < bytes.count {
                let end = bytes.find(from: start) { $0 == "\n" || $0 == "\r" }
                lines.append(start..<end)
                if let error = guardrail.check(bytes[start..<end], number: lines.count) { return error }
                start = end + (bytes.has("\r\n", at: end) ? 2 : 1)
            }
            return nil
        }
        if let error { throw error }
        self.text = text
        self.lines = lines
        pieces = guardrail.pieces
    }

    /// Lends a line by its number from 1. One that doesn't exist is empty.
    func withLine<Result>(_ number: Int, _ body: (ByteView) -> Result) -> Result {
        text.withBytes { body($0[lines.indices.contains(number - 1) ? lines[number - 1] : 0..<0]) }
    }

    /// Parses the text in sections, and hands each tree to `body` with the number of lines before it.
    ///
    /// A small tree stays in the processor's cache, and with more `jobs` than one, the next is parsed meanwhile. Link
    /// definitions and footnotes hold for the whole text, so with those there is only one section.
    func parse(
        isPlain: Bool = false, limits: Limits, jobs: Int = 1,
        _ body: (CMarkTree, _ linesBefore: Int) throws(ReadingError) -> Void
    ) throws(ReadingError) {
        let hasDefinitions = text.withBytes { $0.contains("]:") }
        // cmark drops a footnote that nothing refers to, so a paragraph is added that refers to all.
        let references = hasDefinitions && !isPlain ? footnoteLabels.map { "[^\($0)]" } : []
        let preamble = references.isEmpty ? "" : "x " + references.joined(separator: " ") + "\n\n"
        let sections = MarkdownSections(
            text: preamble.isEmpty ? text : ByteBuffer((preamble + text.string).utf8), lines: lines,
            isPlain: isPlain,
            size: hasDefinitions ? .max : 32 << 10, guardrail: InlineGuardrail(limits: limits, pieces: pieces),
            linesBefore: preamble.isEmpty ? 0 : -2)
        let count = text.count / sections.size + 1
        let parser = Monitor((turn: 0, sections: sections))
        var failure: ReadingError?
        Parallel.inTurns(count, threads: min(jobs, count, 2)) { turn in
            // Only the blocks of one section tell where the next starts.
            let step = parser.withLock(when: { $0.turn == turn }) { parser in
                parser.turn += 1
                return Result { () throws(ReadingError) in try parser.sections.next() }
            }
            try? step.get()?.tree.parseInlines()
            return step
        } use: { step in
            do throws(ReadingError) {
                guard let (tree, linesBefore) = try step.get() else { return false }
                if !preamble.isEmpty { tree.removeFirstBlock() }
                try body(tree, linesBefore)
            } catch {
                failure = error
            }
            return failure == nil
        }
        if let failure { throw failure }
    }

    /// The cells of a table's row that GFM drops, because the header has fewer.
    func extraCells(inLine number: Int, after columns: Int) -> [String] {
        withLine(number) { line in
            let text = line[line.find(from: 0) { !($0 == " " || $0 == "\t" || $0 == ">") }..<line.count]
            return text.cells.dropFirst(columns).map { text[$0].string.trimmed }.filter { !$0.isEmpty }
        }
    }

    var closedTags: ClosedTags { text.withBytes(ClosedTags.init) }

    /// The labels of all footnotes that seem to be defined.
    private var footnoteLabels: [String] {
        lines.indices.compactMap { index in
            withLine(index + 1) { line in
                let start = line.find(from: 0) { !($0 == " " || $0 == ">") }
                guard line.has("[^", at: start),
                    case let end = line.find(from: start, where: { $0 == "]" || $0.within("\0", " ") }),
                    line.has("]:", at: end)
                else { return nil }
                return line[start + 2..<end].string
            }
        }
    }
}

extension ByteView {
    /// The ranges of the cells, if this line is a row of a table.
    var cells: [Range<Int>] {
        var cells: [Range<Int>] = []
        var start = 0
        var index = 0
        while index <= count {
            index = find("|", from: index)
            if index == count || self[index - 1] != "\\" {
                let isOutside =
                    (start == 0 || index == count) && (start..<index).allSatisfy { self[$0].isWhitespace }
                if !isOutside { cells.append(start..<index) }
                start = index + 1
            }
            index += 1
        }
        return cells
    }
}
