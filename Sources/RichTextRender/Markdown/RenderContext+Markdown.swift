import RichTextModel

extension RenderContext<MarkdownTarget> {
    /// Writes a block around what `content` writes. In a cell, where Markdown has no blocks, it is HTML.
    public mutating func block(_ block: MarkdownBlock, _ content: (inout Self) throws -> Void) {
        target.endParagraph()
        let isInCell = !target.tables.isEmpty
        let list = environment.list
        if case .list = block.kind, list?.numbering != nil {
            warn(.contentLeftOut, "Markdown numbers every list in digits, and this one had letters")
        }
        switch block.kind {
        case _ where target.isInHeading:
            attempt(content)
            target.endParagraph()
        case .paragraph where isInCell && !environment.isOnlyParagraph: inCell("p", content)
        case .heading(let level) where isInCell: inCell("h\(min(max(level, 1), 6))", content)
        case .quote where isInCell: inCell("blockquote", content)
        case .list where isInCell: inCell(list?.isOrdered == true ? "ol" : "ul", content)
        case .item where isInCell: inCell("li", content)
        case .paragraph:
            attempt(content)
            target.endParagraph()
        case .heading(let level):
            target.isInHeading = true
            attempt(content)
            target.isInHeading = false
            target.endHeading(level: level)
        case .quote: contain(.quote, content)
        case .list:
            contain(.list(isOrdered: list?.isOrdered ?? false, startsAtOne: list?.start ?? 1 == 1), content)
        case .item: contain(.item(number: list.flatMap { $0.isOrdered ? max($0.number, 0) : nil }), content)
        case .table(let isHTML):
            // Once a table is HTML, nothing in it is read as Markdown.
            target.tables.append(MarkdownTable(isHTML: isHTML || target.tables.last?.isHTML == true))
            attempt(content)
            target.endParagraph()
            var table = target.tables.removeLast()
            table.endStrayText()
            if !table.isEmpty { target.write(rawBlock: isHTML || isInCell ? table.html : table.pipes) }
        case .row:
            if isInCell { target.tables[target.tables.count - 1].beginRow() }
            attempt(content)
        case .cell(let cell):
            attempt(content)
            target.endParagraph()
            if isInCell { target.tables[target.tables.count - 1].endCell(like: cell) }
        }
    }

    /// Applies one of the seven marks to what `content` writes.
    public mutating func marked(_ mark: Mark, _ content: (inout Self) throws -> Void) {
        let outer = target.inline.style
        target.inline.style.formUnion(InlineStyle(mark))
        attempt(content)
        target.inline.style = outer
    }

    /// Links what `content` writes. An address that isn't allowed leaves the words alone.
    public mutating func link(to uri: String, _ content: (inout Self) throws -> Void) {
        guard target.inline.link == nil, let address = address(uri) else { return attempt(content) }
        target.inline.beginLink(to: address)
        attempt(content)
        target.inline.link = nil
    }

    private mutating func contain(_ container: BlockWriter.Container, _ content: (inout Self) throws -> Void) {
        let outer = target.blocks.open(container)
        attempt(content)
        target.endParagraph()
        target.blocks.close(container, returningTo: outer, in: &target.output.bytes)
    }

    private mutating func inCell(_ tag: String, _ content: (inout Self) throws -> Void) {
        target.writeInCell("<\(tag)>")
        attempt(content)
        target.writeInCell("</\(tag)>")
    }
}
