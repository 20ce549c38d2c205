import RichTextModel

/// Markdown that is known to be valid text and safe to parse, with its front matter blanked out.
struct MarkdownSource {
    /// The lines, without their line endings.
    let lines: [String]
    /// What its blocks count towards `markdownPieces`.
    let pieces: Int
    let frontMatter: FrontMatterText?
    /// Whether it was asked for as lossless Markdown, or its front matter shows that it is.
    let isLossless: Bool
    let extensions: Extensions

    init(_ input: SourceInput, isLossless: Bool = false, limits: Limits) throws(ReadingError) {
        guard input.buffer.count <= limits.markdownBytes else {
            throw .limit("markdownBytes", limits.markdownBytes, "the Markdown is too large")
        }
        var lines = try input.text().lines
        if lines.last == "" { lines.removeLast() }
        frontMatter = FrontMatterText(atTopOf: lines)
        if let count = frontMatter?.lines.count {
            lines.replaceSubrange(..<(count + 2), with: repeatElement("", count: count + 2))
        }
        self.isLossless = isLossless || (frontMatter?["checksums"] != nil && frontMatter?["id"] != nil)
        extensions = self.isLossless ? Extensions() : Extensions(rewriting: &lines)
        var guardrail = Guardrail(limits: limits)
        for (index, line) in lines.enumerated() {
            if let error = line.withBytes({ guardrail.check($0, number: index + 1) }) { throw error }
        }
        (self.lines, pieces) = (lines, guardrail.pieces)
    }

    /// The cells of a table's row that GFM drops, because the header has fewer.
    func extraCells(inLine number: Int, after columns: Int) -> [String] {
        guard lines.indices.contains(number - 1) else { return [] }
        return lines[number - 1].withBytes { line in
            let text = line[line.find(from: 0) { !($0 == " " || $0 == "\t" || $0 == ">") }..<line.count]
            return text.cells.dropFirst(columns).map { text[$0].string.trimmed }.filter { !$0.isEmpty }
        }
    }

    /// The names of the HTML elements that have a closing tag somewhere.
    var closedTags: Set<String> {
        var names: Set<String> = []
        for line in lines {
            line.withBytes { bytes in
                var index = 0
                while case let start = bytes.find("<", from: index), start < bytes.count {
                    index = start + 1
                    guard bytes[index] == "/" else { continue }
                    repeat { index += 1 } while bytes[index].isAlphanumeric
                    names.insert(bytes[start + 2..<index].string.lowercased())
                }
            }
        }
        return names
    }

    /// The labels of all footnotes that seem to be defined.
    var footnoteLabels: [String] {
        lines.compactMap { line in
            let start = line.utf8.drop { $0 == " " || $0 == ">" }
            guard start.starts(with: "[^".utf8),
                case let label = start.dropFirst(2).prefix(while: { $0 != "]" && $0 > 0x20 }),
                start.dropFirst(2 + label.count).starts(with: "]:".utf8)
            else { return nil }
            return String(decoding: label, as: UTF8.self)
        }
    }
}

extension ByteView {
    /// The ranges of the cells, if this line is a row of a table.
    var cells: [Range<Int>] {
        var (cells, start, index) = ([Range<Int>](), 0, 0)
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
