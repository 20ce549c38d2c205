import RichTextModel

/// Hugo's built-in shortcodes. A theme's own stay as text.
struct Hugo: MarkdownConvention {
    private static let players: [String: String] = [
        "youtube": "https://www.youtube.com/watch?v=", "vimeo": "https://vimeo.com/",
        "instagram": "https://www.instagram.com/p/",
    ]

    private var highlights: CloserSearch = CloserSearch()
    private var openDetails: [(line: MarkdownLine, disclosure: RichTextNode)] = []

    mutating func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        guard line.text.hasPrefix("{{<") || line.text.hasPrefix("{{%"),
            let (text, indices) = document.text(from: line, endingWith: "}}"),
            text.ranges(of: "}}").count == 1
        else { return false }
        let words = String(text.dropFirst(3).dropLast(text.hasSuffix("/>}}") ? 4 : 3)).arguments
        switch words.first {
        case "figure":
            guard let figure = Self.figure(words) else { return false }
            document.remove(indices)
            document.replace(line, with: .blocks(figure))
        case "highlight":
            let end = highlights.next(after: line, in: document) {
                $0.contains("{{") && $0.contains("/highlight")
            }
            guard let end, indices.count == 1 else { return false }
            document.fence(from: line, to: end, language: words.dropFirst().first?.unquoted ?? "")
        case "details" where indices.count == 1:
            let title = words[named: "summary"] ?? words.dropFirst().first { $0.hasPrefix("\"") }?.unquoted
            openDetails.append(
                (
                    line,
                    .disclosure(title: [.text(title ?? "Details")], isOpen: words[named: "open"] == "true", [])
                ))
            return false
        case "/details":
            guard let opener = openDetails.popLast() else { return false }
            document.replace(opener.line, with: .open(opener.disclosure))
            document.replace(line, with: .close)
        default: return false
        }
        return true
    }

    func rewriteInline(_ text: String, of _: MarkdownLine, in _: inout MarkdownLines) -> String? {
        let angled = text.replacingSpans(from: "{{<", to: ">}}") { inside, _, _ in
            Self.markdown(for: inside.arguments)
        }
        return (angled ?? text).replacingSpans(from: "{{%", to: "%}}") { inside, _, _ in
            Self.markdown(for: inside.arguments)
        } ?? angled
    }

    private static func markdown(for words: [String]) -> String? {
        guard words.count > 1 else { return nil }
        let first = words[1].unquoted
        switch words[0] {
        case "ref", "relref": return (words[named: "path"] ?? first).asDestination
        case "figure":
            return words[named: "src"].map {
                "![\(words[named: "alt"] ?? words[named: "caption"] ?? "")](\($0.asDestination))"
            }
        case "gist" where words.count > 2:
            return "<https://gist.github.com/\(first.asDestination)/\(words[2].unquoted.asDestination)>"
        case "x", "tweet":
            guard let user = words[named: "user"], let id = words[named: "id"] else { return nil }
            return "<https://x.com/\(user.asDestination)/status/\(id.asDestination)>"
        default: return players[words[0]].map { "<\($0)\((words[named: "id"] ?? first).asDestination)>" }
        }
    }

    private static func figure(_ words: [String]) -> [RichTextNode]? {
        guard let source = words[named: "src"] else { return nil }
        let picture = ResourceLink(
            .picture(url: source, description: words[named: "alt"] ?? words[named: "caption"] ?? ""))
        var blocks: [RichTextNode] = [
            words[named: "link"].map { .paragraph([.link(to: $0, [.inlineEmbed(picture)])]) } ?? .embed(picture)
        ]
        for name in ["title", "caption", "attr"] {
            guard let text = words[named: name] else { continue }
            let node = RichTextNode.text(text, marks: [name == "title" ? .bold : .italic])
            let address = name == "attr" ? words[named: "attrlink"] : nil
            blocks.append(.paragraph([address.map { .link(to: $0, [node]) } ?? node]))
        }
        return blocks
    }
}
