import RichTextModel

/// A line of a diff: a paragraph, a heading, a table's row, an embed, or a line of code or of a plain text.
struct Block: Hashable {
    /// Text with the same marks and link throughout.
    struct Span: Hashable {
        var text: String
        /// Marks by their names, and a link as `→ address`.
        var styles: [String] = []
    }

    /// What kind of block it is and what it stands in, as in `> ` or `## `.
    var label: String
    var spans: [Span]
    var isHeading: Bool = false

    /// The spans cut into words, spaces, punctuation, and single Chinese and Japanese characters.
    var words: [Span] {
        spans.flatMap { span in
            var words: [Span] = []
            var kind = 0
            for character in span.text {
                let next =
                    character == " "
                    ? 1
                    : (character.isLetter || character.isNumber)
                        && character.unicodeScalars.first?.isWrittenWithoutSpaces != true ? 2 : 0
                if exchange(&kind, with: next) == next, next != 0 {
                    words[words.count - 1].text.append(character)
                } else {
                    words.append(Span(text: String(character), styles: span.styles))
                }
            }
            return words
        }
    }

    /// Hashes of its first words, which tell cheaply whether two blocks are alike.
    var vocabulary: Set<UInt32> {
        var hashes = Set<UInt32>(minimumCapacity: 64)
        var hash = UInt32(0)
        var room = 300
        for span in spans where room > 0 {
            for scalar in span.text.unicodeScalars.prefix(room) {
                room -= 1
                if scalar != " " { hash = hash &* 31 &+ scalar.value }
                if scalar == " " || scalar.isWrittenWithoutSpaces { hashes.insert(exchange(&hash, with: 0)) }
            }
        }
        return hashes.union([hash]).subtracting([0])
    }

    /// The blocks of rich text or of any other value.
    static func all(in value: JSONValue) -> [Block] {
        guard let document = value.document else {
            return lines(of: value).map { Block(label: "", spans: [Span(text: $0)]) }
        }
        var content = Structure.blocks(document.content)
        // Contentful's editor keeps an empty paragraph at the end.
        while content.last.map(Structure.isBlank) == true { content.removeLast() }
        return (document.data.isEmpty ? [] : [Block(label: note(on: document.data), spans: [])])
            + content.flatMap(blocks)
    }

    private static func lines(of value: JSONValue) -> [String] {
        if let link = ResourceLink(field: value) { return [link.description] }
        if let elements = value.array { return elements.flatMap(lines).map { "- " + $0 } }
        if let members = value.plainObject {
            return members.sorted { $0.key < $1.key }.flatMap { key, value in
                lines(of: value).map { "\(key): \($0)" }
            }
        }
        return value.document?.content.plainText.lines ?? value.text?.lines ?? []
    }

    private static func blocks(of node: RichTextNode) -> [Block] {
        let note = note(on: node.data)
        func inner(first: String, others: String) -> [Block] {
            let blocks = node.content.flatMap(blocks)
            return (blocks.isEmpty ? [Block(label: "", spans: [])] : blocks).enumerated().map {
                Block(label: ($0 == 0 ? first + note : others) + $1.label, spans: $1.spans)
            }
        }
        switch node {
        case .paragraph where node.content.every(Structure.isCode) && node.plainText.hasNewline:
            var lines = node.plainText.lines
            if lines.last == "" { lines.removeLast() }
            return lines.enumerated().map {
                Block(label: "│ " + ($0 == 0 ? note : ""), spans: [Span(text: $1)])
            }
        case .paragraph: return [Block(label: note, spans: spans(of: node.content))]
        case .heading(let heading):
            return [
                Block(
                    label: String(repeating: "#", count: heading.level) + " " + note,
                    spans: spans(of: node.content), isHeading: true)
            ]
        case .list(let list):
            // Numbers would make every later item differ once one is added.
            var items = node.content.flatMap { item in
                blocks(of: item).enumerated().map {
                    Block(label: ($0 > 0 ? "  " : list.isOrdered ? "1. " : "• ") + $1.label, spans: $1.spans)
                }
            }
            if !items.isEmpty { items[0].label += note }
            return items
        case .blockquote: return inner(first: "> ", others: "> ")
        case .horizontalRule: return [Block(label: note, spans: [Span(text: "———", styles: ["rule"])])]
        case .tableRow:
            let cells = node.content.flatMap { cell in
                let style = cell.nodeType == "table-header-cell" ? ["header"] : []
                let paragraphs = Structure.blocks(cell.content).flatMap(blocks).map {
                    [Span(text: $0.label)] + $0.spans
                }
                let spans =
                    [Span(text: Self.note(on: cell.data))] + paragraphs.joined(separator: [Span(text: " ¶ ")])
                return spans.map { Span(text: $0.text, styles: style + $0.styles) } + [Span(text: " | ")]
            }
            return [Block(label: "| " + note, spans: cells.filter { !$0.text.isEmpty })]
        case .embeddedBlock(let embed):
            // A custom block of another CMS has its fields in the document itself.
            guard let block = embed.target.resolved, block.isCustomBlock else {
                return [Block(label: note, spans: [span(for: embed.target)])]
            }
            return [Block(label: "", spans: [span(for: embed.target)])]
                + block.fields.flatMap { name, value in
                    all(in: value).map { Block(label: "  \(name): " + $0.label, spans: $0.spans) }
                }
        case .unknown where !Structure.areInline(node.content):
            return inner(first: "‹\(node.nodeType)› ", others: "  ")
        case .table, .listItem, .tableCell: return inner(first: "", others: "")
        default: return [Block(label: "", spans: spans(of: [node]))]
        }
    }

    private static func spans(of nodes: [RichTextNode], styles: [String] = []) -> [Span] {
        nodes.joiningTexts.flatMap { node -> [Span] in
            let styles =
                node.data.isEmpty ? styles : styles + [note(on: node.data).trimmed].filter { !$0.isEmpty }
            func within(_ style: String) -> [Span] {
                let spans = spans(of: node.content, styles: styles + [style])
                return spans.isEmpty ? [Span(text: "∅", styles: styles + [style])] : spans
            }
            switch node {
            case .text(let text): return [Span(text: text.value, styles: text.marks.map(\.name) + styles)]
            case .hyperlink(let link): return within("→ " + link.uri)
            case .resourceHyperlink(let link): return within("→ \(link.target)")
            case .embeddedInline(let embed), .embeddedBlock(let embed): return [span(for: embed.target)]
            case .unknown(let unknown) where unknown.text != nil:
                return [Span(text: node.plainText, styles: styles + [node.nodeType])]
            default: return within(node.nodeType)
            }
        }
    }

    private static func span(for target: ResourceLink) -> Span {
        if let picture = target.resolved?.pictureParts {
            return Span(text: "⟦picture \(picture.url) \(picture.description)⟧", styles: [])
        }
        guard let block = target.resolved, block.isCustomBlock else { return Span(text: "⟦\(target)⟧") }
        return Span(text: "⟦\([block.contentType, block.title].compactMap(\.self).joined(separator: " "))⟧")
    }

    private static func note(on data: JSONObject) -> String {
        let members = data.filter { $0.key != Annotation.line }.sorted { $0.key < $1.key }
        return members.isEmpty
            ? ""
            : "‹"
                + members.map { "\($0.key) \(lines(of: $0.value).joined(separator: " "))" }.joined(
                    separator: ", ") + "› "
    }
}
