/// What follows the backticks that open code: its language, and the title that MkDocs, Docusaurus and Nextra show.
struct FenceInfo {
    let language: String
    let title: String?

    init(_ text: String) {
        let first = text.prefix { !$0.isWhitespace && $0 != "{" && $0 != "," }
        language = first.contains("=\"") || first.hasPrefix("title=") ? "" : String(first)
        let words = text.contains("=") ? text.arguments : []
        title = (words[named: "title"] ?? words[named: "filename"]).flatMap { $0.isEmpty ? nil : $0 }
    }
}
