/// What follows the backticks that open code: its language, and the title that MkDocs, Docusaurus and Nextra show.
struct FenceInfo {
    let language: String
    let title: String?

    init(_ text: String) {
        // pandoc and MkDocs write `{ .python }`, and R Markdown `{r}`.
        let isInBraces = text.hasPrefix("{")
        let start = isInBraces ? text.drop { "{ .".contains($0) } : text[...]
        let first = start.prefix { !$0.isWhitespace && !"{},".contains($0) }
        let isOption = first.contains("=\"") || first.hasPrefix("title=")
        let isAttribute = isInBraces && (first.contains("=") || first.first?.isLetter != true)
        language = isOption || isAttribute ? "" : String(first)

        let options = isInBraces && text.hasSuffix("}") ? String(text.dropFirst().dropLast()) : text
        let words = options.contains("=") ? options.arguments : []
        title = (words[named: "title"] ?? words[named: "filename"]).flatMap { $0.isEmpty ? nil : $0 }
    }
}
