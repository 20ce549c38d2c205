import RichTextModel

extension FrontMatter {
    /// Whether a text starts as front matter does, which saves splitting most texts into lines.
    static func mayStart(_ text: String) -> Bool {
        guard let first = text.utf8.first(where: { $0 != " " && $0 != "\t" }) else { return false }
        return "-+{".utf8.contains(first)
    }

    /// Finds and parses the block at the top of a file.
    init?(atTopOf lines: [String], limits: Limits) {
        let found: FrontMatter? =
            switch lines.first?.trimmed {
            case "---": Self.yaml(in: lines, limits: limits)
            case "+++": Self.toml(in: lines, limits: limits)
            case let line? where line.hasPrefix("{"): Self.json(in: lines)
            default: nil
            }
        guard let found else { return nil }
        self = found
    }

    /// The block at the top of a file's bytes, if they are text and have one.
    init?(of bytes: ByteBuffer) {
        guard let text = try? SourceInput(name: "", buffer: bytes).text() else { return nil }
        self.init(atTopOf: text.lines, limits: Limits())
    }

    /// How many lines of the file the block takes.
    var lineCount: Int { text.utf8.count { $0 == "\n" } }

    /// Between two `---`, anything that doesn't start with a key is Markdown: a rule, a paragraph and a rule.
    private static func yaml(in lines: [String], limits: Limits) -> FrontMatter? {
        guard let written = block(in: lines, closedBy: ["---", "..."]) else { return nil }
        let block = written.map(PlainYAML.withPlainSpaceAfterKey)
        let first = block.lazy.map(\.trimmed).first { !$0.isEmpty && !$0.hasPrefix("#") }
        // Jekyll needs the fences even where a page has nothing to say in them.
        if block.isEmpty, lines.count > 3 { return FrontMatter(text: "---\n---\n", members: []) }
        guard let first, PlainYAML.key(of: first) != nil || first == "{" else { return nil }

        let text = fenced(block, by: "---")
        do {
            let members = try YAMLReader.members(
                of: block.joined(separator: "\n") + "\n", firstLine: 2, limits: limits)
            return FrontMatter(text: text, members: members)
        } catch {
            return FrontMatter(text: text, members: PlainYAML.members(of: block), fault: error)
        }
    }

    private static func toml(in lines: [String], limits: Limits) -> FrontMatter? {
        guard let block = block(in: lines, closedBy: ["+++"]) else { return nil }
        var parser = TOMLParser(block.joined(separator: "\n"), firstLine: 2, limits: limits)
        let (members, fault) = parser.members()
        return FrontMatter(text: fenced(block, by: "+++"), members: members, fault: fault)
    }

    /// JSON has no fences, so an object counts only if it has a key that pages have.
    private static func json(in lines: [String]) -> FrontMatter? {
        let isOneLine = lines[0].trimmed.hasSuffix("}")
        guard let last = isOneLine ? 0 : lines.firstIndex(where: { $0.hasPrefix("}") }) else { return nil }
        let text = lines[...last].joined(separator: "\n") + "\n"
        guard let object = (try? JSONValue(json: text))?.object,
            ["title", "date", "draft", "slug", "description", "tags"].contains(where: { object[$0] != nil })
        else { return nil }
        var line = 0
        let members = object.map { key, value in
            line = lines[line...last].firstIndex { $0.trimmed.hasPrefix(JSONValue(key).json) } ?? line
            return Member(key: key, value: FrontValue(value), line: line + 1)
        }
        return FrontMatter(text: text, members: members)
    }

    /// The lines after the first, up to a fence that isn't indented.
    private static func block(in lines: [String], closedBy fences: [String]) -> [String]? {
        let end = lines.dropFirst().firstIndex { line in
            fences.contains { line.utf8.starts(with: $0.utf8) && line.trimmed == $0 }
        }
        return end.map { Array(lines[1..<$0]) }
    }

    private static func fenced(_ block: [String], by fence: String) -> String {
        ([fence] + block + [fence]).joined(separator: "\n") + "\n"
    }
}
