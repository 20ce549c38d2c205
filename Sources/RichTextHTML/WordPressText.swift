import RichTextModel

/// What WordPress's classic editor stores in place of HTML: blank lines for paragraphs, and shortcodes.
struct WordPressText {
    /// Only the inside of a body can be a post. In a whole page, WordPress has expanded all this.
    let isActive: Bool
    /// Whether the post has text outside any paragraph with a blank line in it. Its newlines are then breaks.
    let hasBareParagraphs: Bool
    var isInCaption: Bool = false
    /// The caption of a shortcode that has it as an attribute.
    var caption: String = ""

    init(_ tree: HTMLTree) {
        isActive = tree.isFragment
        var hasWords = false
        var hasBlankLine = false
        for case .text(let text) in tree.body.children where isActive {
            hasWords = hasWords || !text.trimmed.isEmpty
            hasBlankLine = hasBlankLine || text.lines.dropFirst().dropLast().contains { $0.trimmed.isEmpty }
        }
        hasBareParagraphs = hasWords && hasBlankLine
    }
}

extension HTMLConverter {
    mutating func addWordPressText(_ text: String, in parent: Element, _ style: TextStyle) {
        var rest = text[...]
        var searched = text.startIndex
        while let open = rest[searched...].utf8.firstIndex(of: UInt8(ascii: "[")) {
            searched = text.utf8.index(after: open)
            let name = rest[searched...].prefix(12).prefix { $0.isLetter || $0 == "/" || $0 == "_" }
            guard !style.marks.contains(.code), Self.shortcodes.contains(name),
                let close = rest[searched...].prefix(2_000).firstIndex(of: "]"),
                name.endIndex == close || (rest[name.endIndex] == " " && rest[open..<close].contains("="))
            else { continue }
            addLines(rest[..<open], in: parent, style)
            let attributes = rest[name.endIndex..<close]
            rest = rest[rest.index(after: close)...]
            if name == "embed" {
                let address = rest.prefix { $0 != "[" }
                addPlayer(at: String(address), title: nil, from: parent, style)
                rest = rest[address.endIndex...]
            } else {
                apply(shortcode: name, attributes, in: parent, style)
            }
            searched = rest.startIndex
        }
        addLines(rest, in: parent, style)
    }

    private static let shortcodes: Set<Substring> = [
        "caption", "/caption", "wp_caption", "/wp_caption", "embed", "/embed", "gallery", "video", "/video",
        "audio", "/audio",
    ]

    private mutating func apply(
        shortcode name: Substring, _ attributes: Substring, in parent: Element, _ style: TextStyle
    ) {
        func value(_ key: String) -> String? {
            attributes.firstRange(of: " \(key)=\"").map {
                String(attributes[$0.upperBound...].prefix { $0 != "\"" })
            }
        }
        switch name {
        case "caption", "wp_caption":
            flow.endBlock()
            wordPress.isInCaption = true
            wordPress.caption = value("caption") ?? ""
        case "/caption", "/wp_caption":
            addLines(exchange(&wordPress.caption, with: "")[...], in: parent, style)
            flow.endBlock()
            wordPress.isInCaption = false
        case "gallery":
            note("a gallery names its pictures only by their ids in WordPress, so it is left out", at: parent)
        case "video", "audio":
            if let source = ["src", "mp4", "webm", "mp3", "ogg", "m4a"].lazy.compactMap(value).first {
                addPlayer(at: source, title: nil, from: parent, style)
            } else {
                flow.add(text: "[\(name)\(attributes)]", style)
            }
        default: break
        }
    }

    private mutating func addLines(_ text: Substring, in parent: Element, _ style: TextStyle) {
        var style = style
        if wordPress.isInCaption { style.set(.italic) }
        guard wordPress.hasBareParagraphs, parent.name == "body" || parent.name == "blockquote" else {
            return flow.add(text: String(text), style)
        }
        let lines = String(text).lines
        for (index, line) in lines.enumerated() {
            if index > 0, index < lines.count - 1, line.trimmed.isEmpty {
                flow.endBlock()
            } else if index > 0, !flow.endsInBreak {
                flow.addBreak(style)
            }
            flow.add(text: line, style)
        }
    }
}
