import RichTextModel

/// The attribute `markdown`, with which kramdown and MkDocs read Markdown right after a tag, where GFM needs a blank line.
struct MarkdownInHTML: MarkdownConvention {
    /// The elements that only group their content, so that nothing is lost with their tags.
    private static let wrappers: [String] = ["div", "figure", "section", "article", "aside", "center"]

    func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        guard line.text.hasPrefix("<"), line.text.hasSuffix(">"), !line.text.dropFirst().contains("<"),
            !document[line.index + 1].text.isEmpty
        else { return false }
        let words = String(line.text.dropFirst().dropLast()).arguments
        let readsMarkdown = words.contains("markdown") || (words[named: "markdown"] ?? "0") != "0"
        guard readsMarkdown, Self.wrappers.contains(words[0]) else { return false }
        document.remove([line.index])
        document.outdent(after: line.index, to: line.prefix)
        return true
    }
}
