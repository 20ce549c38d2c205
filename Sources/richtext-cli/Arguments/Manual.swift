/// The help and the manual page, which say the same.
enum Manual {
    private static let summary: String = "Render Contentful rich text to the terminal, HTML and Markdown"

    private static let input: String = """
        The input can be a bare document, JSON Lines, a response of the REST or GraphQL APIs, an export, any \
        other JSON with documents in it, or Markdown. Several files are one pool of entries and assets.
        """

    private static let examples: KeyValuePairs<String, String> = [
        "Read an API response": "curl -s \"$URL\" | richtext",
        "Turn one entry into a web page": "richtext entries.json --entry ID --standalone -o page.html",
        "Turn an export into Markdown files": "richtext export.json --standalone --out-dir content",
        "Turn Markdown into rich text": "richtext post.md --to json",
    ]

    private static let statuses: KeyValuePairs<String, String> = [
        "0": "Success", "1": "Bad input, a failed write, a violation, or a warning under --strict",
        "2": "A wrong call",
    ]

    private static func usage(_ command: Command) -> String {
        ["richtext", command.name, command.synopsis].filter { !$0.isEmpty }.joined(separator: " ")
    }

    static var help: String {
        var lines = [summary + ".", "", "Usage:"] + Command.all.map { entry(usage($0), $0.help, column: 41) }
        lines += ["", entry("", input, column: 0)]
        for (title, options) in Option.sections {
            lines +=
                ["", title + ":"]
                + options.map { entry(($0.short == nil ? "    " : "") + $0.synopsis, $0.help, column: 28) }
        }
        lines += ["", "Examples:"] + examples.flatMap { ["  # " + $0.key, "  " + $0.value] }
        lines += ["", "Exit status:"] + statuses.map { entry($0.key, $0.value, column: 5) }
        return lines.joined(separator: "\n") + "\n"
    }

    /// A term, and its words wrapped to 80 columns from `column` on.
    private static func entry(_ term: String, _ words: String, column: Int) -> String {
        var lines = [term.isEmpty ? "" : "  " + term]
        if lines[0].count + 2 > column, column > 0 { lines.append("") }
        for word in words.split(separator: " ") {
            if lines[lines.count - 1].count + word.count >= 80 { lines.append("") }
            let length = lines[lines.count - 1].count
            lines[lines.count - 1] +=
                String(repeating: " ", count: length <= column ? column - length : 1) + word
        }
        return lines.joined(separator: "\n")
    }

    static var roff: String {
        func escaped(_ text: String) -> String {
            text.map { ["-": "\\-", "\\": "\\e", "'": "\\(aq"][$0] ?? String($0) }.joined()
        }
        func item(_ term: String, _ words: String) -> String {
            ".TP\n\\fB\(escaped(term))\\fR\n\(escaped(words))."
        }
        var lines = [
            ".TH RICHTEXT 1 \"\" \"richtext \(Program.version)\"", ".SH NAME", "richtext \\- " + summary,
            ".SH SYNOPSIS",
        ]
        lines +=
            Command.all.map { item(usage($0), $0.help) } + [".SH DESCRIPTION", escaped(input), ".SH OPTIONS"]
        for (title, options) in Option.sections {
            lines += [".SS " + title] + options.map { item($0.synopsis, $0.help) }
        }
        lines +=
            [".SH EXAMPLES"] + examples.map { item($0.value, $0.key) } + [".SH EXIT STATUS"]
            + statuses.map { item($0.key, $0.value) }
        return lines.joined(separator: "\n") + "\n"
    }
}
