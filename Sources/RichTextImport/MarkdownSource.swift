import RichTextModel

/// Markdown that is known to be valid text and safe to parse, with its front matter blanked out.
struct MarkdownSource {
    /// The lines, without their line endings.
    let lines: [String]
    /// What its blocks count towards `markdownPieces`.
    let pieces: Int

    init(_ input: SourceInput, limits: Limits) throws(ReadingError) {
        guard input.buffer.count <= limits.markdownBytes else {
            throw .limit("markdownBytes", limits.markdownBytes, "the Markdown is too large")
        }
        var lines = try input.text().lines
        if lines.last == "" { lines.removeLast() }
        if let end = Self.frontMatterEnd(in: lines) {
            lines.replaceSubrange(...end, with: repeatElement("", count: end + 1))
        }
        var guardrail = Guardrail(limits: limits)
        for (index, line) in lines.enumerated() {
            if let error = line.withBytes({ guardrail.check($0, number: index + 1) }) { throw error }
        }
        (self.lines, pieces) = (lines, guardrail.pieces)
    }

    /// Front matter is a closed block at the top whose first line is `key:`. Anything else is a rule.
    private static func frontMatterEnd(in lines: [String]) -> Int? {
        guard lines.count > 2, lines[0].trimmed == "---" else { return nil }
        let key = lines[1].utf8.prefix { $0.isAlphanumeric || $0 >= 0x80 || "_-.\"'$".utf8.contains($0) }
        let rest = lines[1].utf8.dropFirst(key.count)
        guard !key.isEmpty, rest.first == UInt8(ascii: ":"), rest.dropFirst().first?.isWhitespace ?? true else {
            return nil
        }
        return lines.indices.dropFirst(2).first {
            ["---", "..."].contains(lines[$0].trimmed) && lines[$0].first != " "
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
