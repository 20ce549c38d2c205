import RichTextModel

extension RichTextRenderer<MarkdownTarget> {
    /// A renderer whose Markdown `LosslessMarkdownReader` reads back as the same document, for editing it as text.
    ///
    /// It asks no providers, applies no policy to addresses, and needs resources only for the titles that it shows
    /// beside ids. docs/editing.md describes the format.
    package static func losslessFlavor() -> Self {
        var renderer = Self()
        renderer.configuration.rendersAsWritten = true
        renderer.target.inline.hasExactAddresses = true
        renderer.override(\.documentRenderer) { document, context, _ in
            if !document.data.isEmpty { context.writeJSON(JSONValue(RichTextDocument(data: document.data))) }
            document.forEachBatch { blocks in
                context.writeExactly(blocks, in: "document")
                return context.drain?(&context.target.output) != false
            }
        }
        return renderer
    }
}

extension RenderContext<MarkdownTarget> {
    fileprivate mutating func writeJSON(_ value: JSONValue) {
        target.write(rawBlock: "```richtext\n\(value.json)\n```")
    }

    /// A block that Markdown can't hold exactly is written as its JSON.
    fileprivate mutating func writeExactly(_ blocks: [RichTextNode], in parent: String) {
        for block in blocks {
            let isAllowed = Structure.isParagraph(block) || block.isAllowed(in: parent)
            if !isAllowed || !block.data.isEmpty || depth > 20 || !writeIfPossible(block) {
                writeJSON(block.jsonValue)
            }
        }
    }

    private mutating func writeIfPossible(_ node: RichTextNode) -> Bool {
        depth += 1
        defer { depth -= 1 }
        switch node {
        case .paragraph(let paragraph):
            guard let inlines = ExactInlines(paragraph.content) else { return false }
            if inlines.isEmpty {
                target.write(rawBlock: "<br>")
            } else if let code = inlines.fencedCode {
                let fence = String(
                    repeating: "`", count: max(3, code.withBytes(MarkdownEscaping.longestBacktickRun) + 1))
                target.write(rawBlock: "\(fence)\n\(code)\n\(fence)")
            } else {
                block(.paragraph) { inlines.write(in: &$0, isParagraph: true) }
            }
        case .heading(let heading):
            guard let inlines = ExactInlines(heading.content) else { return false }
            block(.heading(level: heading.level)) { inlines.write(in: &$0, isParagraph: false) }
        case .list(let list): return writeIfPossible(list)
        case .blockquote(let quote) where !quote.content.isEmpty:
            block(.quote) { $0.writeExactly(quote.content, in: "blockquote") }
        // Dashes could be taken for front matter, or with the dash of an item for a longer rule.
        case .horizontalRule(let rule) where rule.content.isEmpty:
            target.write(rawBlock: environment.list == nil ? "***" : "___")
        case .embeddedBlock(let embed) where embed.content.isEmpty && embed.target.address != nil:
            target.write(rawBlock: exactEmbed(embed.target))
        case .table(let table): return writeIfPossible(table)
        default: return false
        }
        return true
    }

    private mutating func writeIfPossible(_ list: ListNode) -> Bool {
        guard !list.content.isEmpty,
            list.content.every({
                if case .listItem(let item) = $0 { item.data.isEmpty && !item.content.isEmpty } else { false }
            })
        else { return false }
        let outer = exchange(
            &environment.list,
            with: RenderEnvironment.ListPosition(
                isOrdered: list.isOrdered, depth: 0, depthOfKind: 0, count: list.content.count, start: 1))
        block(.list) { context in
            for item in list.content {
                context.environment.list?.index += 1
                context.block(.listItem) { $0.writeExactly(item.content, in: "list-item") }
            }
        }
        environment.list = outer
        return true
    }

    private mutating func writeIfPossible(_ table: TableNode) -> Bool {
        var rows: [[TableCellNode]] = []
        for node in table.content {
            guard case .tableRow(let row) = node, row.data.isEmpty, !row.content.isEmpty else { return false }
            rows.append(row.content.compactMap { if case .tableCell(let cell) = $0 { cell } else { nil } })
            func isExact(_ cell: TableCellNode) -> Bool {
                !cell.content.isEmpty
                    && cell.data.allSatisfy { ["colspan", "rowspan"].contains($0.key) && $0.value.int != nil }
            }
            guard rows[rows.count - 1].count(where: isExact) == row.content.count else { return false }
        }
        guard !rows.isEmpty else { return false }
        if !writeWithPipes(rows) { writeAsHTML(rows) }
        return true
    }

    /// Pipes hold a grid of single paragraphs, whose only header cells are a whole first row.
    private mutating func writeWithPipes(_ rows: [[TableCellNode]]) -> Bool {
        let hasHeader = rows[0][0].isHeader
        var texts: [[ExactInlines]] = []
        for (index, row) in rows.enumerated() {
            texts.append(
                row.compactMap { cell in
                    guard cell.isHeader == (hasHeader && index == 0), cell.data.isEmpty,
                        cell.content.count == 1, case .paragraph(let paragraph) = cell.content[0],
                        paragraph.data.isEmpty
                    else { return nil }
                    return ExactInlines(paragraph.content)
                })
            guard texts[index].count == row.count, row.count == rows[0].count, row.count <= 100 else {
                return false
            }
        }
        // An empty header row stands for none.
        guard !hasHeader || !texts[0].allSatisfy(\.isEmpty) else { return false }
        block(.table()) { context in
            for (row, texts) in zip(rows, texts) {
                context.block(.tableRow) { context in
                    for (cell, text) in zip(row, texts) {
                        context.block(.tableCell(like: cell)) { text.write(in: &$0, isParagraph: false) }
                    }
                }
            }
        }
        return true
    }

    /// Blank lines inside the cells let them hold Markdown.
    private mutating func writeAsHTML(_ rows: [[TableCellNode]]) {
        var tags = "<table>\n"
        for row in rows {
            tags += "<tr>"
            for cell in row {
                let name = cell.isHeader ? "th" : "td"
                target.write(
                    rawBlock: tags + "<\(name)\(cell.data.map { " \($0.key)=\"\($0.value.json)\"" }.joined())>")
                writeExactly(cell.content, in: "table-cell")
                tags = "</\(name)>"
            }
            tags += "</tr>\n"
        }
        target.write(rawBlock: tags + "</table>")
    }

    /// The title only helps the reader, so whatever would need escaping is dropped from it.
    func exactEmbed(_ link: ResourceLink, note: String = "") -> String {
        var title = resources.resolve(link, locale: environment.locale)?.title ?? ""
        if title.utf8.count > 80 { title = String(title.prefix(80)) }
        let words = title.withBytes { bytes in
            var words = ByteBuffer()
            var index = 0
            while case let stop = words.append(
                bytes, from: index,
                until: {
                    $0.controlOrNonASCII || $0.within("[", "`") || $0.within("{", "\u{7F}") || $0 == "*"
                        || $0 == "<" || $0 == "&"
                }), stop < bytes.count
            {
                let (scalar, length) = bytes.scalar(at: stop)
                index = stop + length
                if scalar == 0x5E || scalar >= 0x80 && !ExactInlines.needsEntity(scalar) {
                    words.append(bytes[stop..<index])
                }
            }
            return words.string
        }
        return "![\(words)](\(ExactInlines.destination(link.address ?? ""))\(note))"
    }
}
