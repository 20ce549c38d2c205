import RichTextModel

// From the value of a field to the blocks that a diff compares.

extension Block {
    /// The blocks of rich text or of any other value.
    static func all(in value: JSONValue) -> [Block] {
        guard let document = value.document else {
            return lines(of: value).map { Block(label: "", spans: [Span(text: $0)]) }
        }
        var content = Structure.blocks(document.content)
        // Contentful's editor keeps an empty paragraph at the end.
        while let last = content.last, Structure.isBlank(last) { content.removeLast() }
        let blocks = content.flatMap(blocks(of:))
        guard !document.data.isEmpty else { return blocks }
        return [Block(label: note(on: document.data), spans: [])] + blocks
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

    /// What a node has in `data`, as part of a label. It is empty or ends in a space.
    private static func note(on data: JSONObject) -> String {
        let members = data.filter { $0.key != Annotation.line }.sorted { $0.key < $1.key }
        guard !members.isEmpty else { return "" }
        let descriptions = members.map { "\($0.key) \(lines(of: $0.value).joined(separator: " "))" }
        return "‹\(descriptions.joined(separator: ", "))› "
    }

    // MARK: Blocks

    private static func blocks(of node: RichTextNode) -> [Block] {
        let note = note(on: node.data)
        switch node {
        case .paragraph where node.content.every(Structure.isCode) && node.plainText.hasNewline:
            var lines = node.plainText.lines
            if lines.last == "" { lines.removeLast() }
            let blocks = lines.map { Block(label: "", spans: [Span(text: $0)]) }
            return prefixing(blocks, first: "│ " + note, others: "│ ")
        case .paragraph: return [Block(label: note, spans: spans(of: node.content))]
        case .heading(let heading):
            let label = String(repeating: "#", count: heading.level) + " " + note
            return [Block(label: label, spans: spans(of: node.content), isHeading: true)]
        case .list(let list):
            // Numbers would make every later item differ once one is added.
            let marker = list.isOrdered ? "1. " : "• "
            var items = node.content.flatMap { prefixing(blocks(of: $0), first: marker, others: "  ") }
            if !items.isEmpty { items[0].label += note }
            return items
        case .blockquote: return prefixing(blocks(inside: node), first: "> " + note, others: "> ")
        case .horizontalRule: return [Block(label: note, spans: [Span(text: "———", styles: ["rule"])])]
        case .tableRow:
            let cells = node.content.flatMap(spans(ofCell:))
            return [Block(label: "| " + note, spans: cells.filter { !$0.text.isEmpty })]
        case .embeddedBlock(let embed): return blocks(ofEmbed: embed.target, note: note)
        case .unknown where !Structure.areInline(node.content):
            return prefixing(blocks(inside: node), first: "‹\(node.nodeType)› " + note, others: "  ")
        case .table, .listItem, .tableCell: return prefixing(blocks(inside: node), first: note, others: "")
        default: return [Block(label: "", spans: spans(of: [node]))]
        }
    }

    /// A container without children still gets a block, so that adding one is a change.
    private static func blocks(inside node: RichTextNode) -> [Block] {
        let blocks = node.content.flatMap(blocks(of:))
        return blocks.isEmpty ? [Block(label: "", spans: [])] : blocks
    }

    private static func prefixing(_ blocks: [Block], first: String, others: String) -> [Block] {
        blocks.enumerated().map { index, block in block.prefixed(by: index == 0 ? first : others) }
    }

    private static func blocks(ofEmbed target: ResourceLink, note: String) -> [Block] {
        // A custom block of another CMS has its fields in the document itself.
        guard let block = target.resolved, block.isCustomBlock else {
            return [Block(label: note, spans: [span(for: target)])]
        }
        let fields = block.fields.flatMap { name, value in all(in: value).map { $0.prefixed(by: "  \(name): ") }
        }
        return [Block(label: "", spans: [span(for: target)])] + fields
    }

    // MARK: Spans

    private static func spans(ofCell cell: RichTextNode) -> [Span] {
        let paragraphs = Structure.blocks(cell.content).flatMap(blocks(of:)).map {
            [Span(text: $0.label)] + $0.spans
        }
        let content = [Span(text: note(on: cell.data))] + paragraphs.joined(separator: [Span(text: " ¶ ")])
        let styles = cell.nodeType == "table-header-cell" ? ["header"] : []
        return content.map { Span(text: $0.text, styles: styles + $0.styles) } + [Span(text: " | ")]
    }

    private static func spans(of nodes: [RichTextNode], styles outer: [String] = []) -> [Span] {
        nodes.joiningTexts.flatMap { node -> [Span] in
            let note = node.data.isEmpty ? "" : note(on: node.data).trimmed
            let styles = note.isEmpty ? outer : outer + [note]
            func content(styled style: String) -> [Span] {
                let spans = spans(of: node.content, styles: styles + [style])
                return spans.isEmpty ? [Span(text: "∅", styles: styles + [style])] : spans
            }
            switch node {
            case .text(let text): return [Span(text: text.value, styles: text.marks.map(\.name) + styles)]
            case .hyperlink(let link): return content(styled: "→ " + link.uri)
            case .resourceHyperlink(let link): return content(styled: "→ \(link.target)")
            case .embeddedInline(let embed), .embeddedBlock(let embed): return [span(for: embed.target)]
            case .unknown(let unknown) where unknown.text != nil:
                return [Span(text: node.plainText, styles: styles + [node.nodeType])]
            default: return content(styled: node.nodeType)
            }
        }
    }

    private static func span(for target: ResourceLink) -> Span {
        if let picture = target.resolved?.pictureParts {
            return Span(text: "⟦picture \(picture.url) \(picture.description)⟧")
        }
        guard let block = target.resolved, block.isCustomBlock else { return Span(text: "⟦\(target)⟧") }
        let name = [block.contentType, block.title].compactMap(\.self).joined(separator: " ")
        return Span(text: "⟦\(name)⟧")
    }
}
