import RichTextModel

/// Obsidian's comments between `%%` and `%%`, which it shows to no reader.
struct ObsidianComments: MarkdownConvention {
    private var closers: CloserSearch = CloserSearch()

    mutating func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        guard line.text.withBytes({ $0.contains("%%") }), !line.text.hasPrefix("```") else { return false }
        var kept = ""
        var rest = line.text
        while let (before, comment) = Self.cutAtOpener(rest) {
            kept += before
            guard let after = text(afterComment: comment, from: line, in: &document) else {
                rest = "%%" + comment
                break
            }
            rest = after
        }
        let text = (kept + rest).trimmed
        guard text != line.text else { return false }
        document.note("a comment between %% and %% is left out", at: line)
        if text.isEmpty { document.remove([line.index]) } else { document.replace(line, with: text) }
        return true
    }

    /// The text before and after the first `%%` that is outside code. After a digit it is a percent sign.
    private static func cutAtOpener(_ text: String) -> (before: String, comment: String)? {
        var offset = 0
        for (index, piece) in text.piecesAroundCode.enumerated() {
            let openers = index.isMultiple(of: 2) ? piece.offsets(of: "%%") : []
            if let start = openers.first(where: { start in piece.withBytes { !$0[start - 1].isDigit } }) {
                return text.withBytes {
                    ($0[0..<offset + start].string, $0[offset + start + 2..<$0.count].string)
                }
            }
            offset += piece.utf8.count
        }
        return nil
    }

    /// What follows the comment on the same line. The later lines that it takes are emptied. Nil where it has no end.
    private mutating func text(
        afterComment comment: String, from line: MarkdownLine, in document: inout MarkdownLines
    )
        -> String?
    {
        if let rest = Self.text(afterCloserIn: comment) { return rest }
        guard let end = closers.next(after: line, in: document, where: { $0.contains("%%") }) else {
            // Obsidian hides all the rest of the note.
            guard line.text == "%%" || line.text.hasPrefix("%% ") else { return nil }
            for index in document.lines.indices.dropFirst(line.number) { document.lines[index] = "" }
            return ""
        }
        let rest = Self.text(afterCloserIn: document.lines[end])?.trimmed ?? ""
        for index in line.number...end { document.lines[index] = line.prefix }
        document.lines[end] += rest
        return ""
    }

    private static func text(afterCloserIn text: String) -> String? {
        text.offsets(of: "%%").first.map { end in text.withBytes { $0[end + 2..<$0.count].string } }
    }
}
