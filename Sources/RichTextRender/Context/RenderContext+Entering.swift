import RichTextModel

// What happens before a node goes to its slot: its children are mended, and the environment is set.
extension RenderContext {
    // MARK: Text blocks

    @inline(__always)
    mutating func enter(_ text: TextNode) {
        if text.storedMarks != nil, configuration.marksAsContentful {
            enterReversed(text)
        } else if text.storedMarks == nil || text.pooled.isEmpty {
            slots.with { $0.textRenderer.run(text, in: &self) }
        } else {
            enter(text, markAt: 0)
        }
    }

    @inline(never)
    private mutating func enterReversed(_ text: TextNode) {
        var text = text
        text.marks.reverse()
        enter(text, markAt: 0)
    }

    @inline(never)
    mutating func enter(_ text: TextNode, markAt index: Int) {
        slots.with { $0.markRenderer.run(MarkedText(text: text, index: index), in: &self) }
    }

    @inline(__always)
    mutating func enter(_ paragraph: ParagraphNode) {
        let isUsual = Structure.areInline(paragraph.content) && !paragraph.content.every(Structure.isCode)
        if !isUsual, renderIfUnusual(paragraph) { return }
        renderAsWritten(paragraph)
    }

    /// Sends a paragraph to its slot, whatever it holds.
    @inline(__always)
    mutating func renderAsWritten(_ paragraph: ParagraphNode) {
        let wasInline = exchange(&environment.isInline, with: true)
        slots.with { $0.paragraphRenderer.run(paragraph, in: &self) }
        environment.isInline = wasInline
    }

    /// Renders a paragraph that has blocks in it or is a code block, and returns whether it was one.
    @inline(never)
    private mutating func renderIfUnusual(_ paragraph: ParagraphNode) -> Bool {
        guard mends || configuration.filledSlots.contains(.code) else { return false }
        if mends, !Structure.areInline(paragraph.content) {
            let wasOnly = exchange(&environment.isOnlyParagraph, with: false)
            renderAdded(Structure.split(.paragraph(paragraph)))
            environment.isOnlyParagraph = wasOnly
            return true
        }
        guard !environment.isInTable, let code = CodeView(paragraph) else { return false }
        slots.with { $0.codeRenderer.run(code, in: &self) }
        return true
    }

    @inline(never)
    mutating func enter(_ heading: HeadingNode) {
        if mends, !Structure.areInline(heading.content) {
            return renderAdded(Structure.split(.heading(heading)))
        }
        if !exchange(&standsForHeading, with: false) {
            let text = title(of: heading)
            preferences.headingTitles.append((heading.level, text))
            if configuration.headingAnchors { environment.headingAnchor = anchors.next(for: text) }
        }
        let wasInline = exchange(&environment.isInline, with: true)
        slots.with { $0.headingRenderer.run(heading, in: &self) }
        environment.isInline = wasInline
        environment.headingAnchor = nil
    }

    /// The id that a heading had in its source, where that is free. Links from other pages may still use it.
    mutating func claimOwnID(of heading: HeadingNode) -> String? {
        guard environment.headingAnchor != nil, let id = heading.ownID,
            anchors.claim(id)
        else { return nil }
        return id
    }

    private func title(of heading: HeadingNode) -> String {
        guard heading.content.contains(where: { $0.target != nil }) else { return heading.content.plainText }
        return heading.content.reduce(into: "") { title, node in
            guard case .embeddedInline(let embed) = node else {
                title += node.plainText
                return
            }
            title += resources.resolve(embed.target, locale: environment.locale)?.title?.prefix(256) ?? ""
        }
    }

    @inline(never)
    mutating func enter(_ link: HyperlinkNode) {
        guard !(mends && environment.isInLink) else { return render(link.content) }
        if mends, !link.uri.isEmpty, link.content.every(Structure.isEmptyText) {
            return enter(HyperlinkNode(uri: link.uri, [.text(link.uri)], data: link.data))
        }
        let wasInLink = exchange(&environment.isInLink, with: true)
        slots.with { $0.hyperlinkRenderer.run(link, in: &self) }
        environment.isInLink = wasInLink
    }

    // MARK: Containers

    @inline(never)
    mutating func enter(_ list: ListNode) {
        var list = list
        if mends { list.content = Structure.items(list.content) }
        let outer = environment.list
        let outerCounts = openLists
        environment.list = RenderEnvironment.ListPosition(
            isOrdered: list.isOrdered, depth: openLists.ordered + openLists.unordered,
            depthOfKind: list.isOrdered ? openLists.ordered : openLists.unordered, count: list.content.count,
            start: min(max(list.start, 0), 99_999_999),
            numbering: list.numbering)
        if list.isOrdered { openLists.ordered += 1 } else { openLists.unordered += 1 }
        slots.with { $0.listRenderer.run(list, in: &self) }
        environment.list = outer
        openLists = outerCounts
    }

    @inline(never)
    mutating func enter(_ item: consuming ListItemNode) {
        environment.list?.index += 1
        let wasOnly = prepareBlocks(&item.content, isTight: true)
        slots.with { $0.listItemRenderer.run(item, in: &self) }
        environment.isOnlyParagraph = wasOnly
    }

    @inline(never)
    mutating func enter(_ quote: BlockquoteNode) {
        var quote = quote
        let wasOnly = prepareBlocks(&quote.content, isTight: false)
        environment.quoteDepth += 1
        slots.with { $0.blockquoteRenderer.run(quote, in: &self) }
        environment.quoteDepth -= 1
        environment.isOnlyParagraph = wasOnly
    }

    @inline(never)
    mutating func enter(_ table: TableNode) {
        var table = table
        if mends {
            table.content = Structure.rows(table.content)
            guard applyLimits(to: &table) else {
                return renderAdded(table.content.flatMap(\.content).flatMap { Structure.blocks($0.content) })
            }
        }
        let wasInTable = exchange(&environment.isInTable, with: true)
        slots.with { $0.tableRenderer.run(table, in: &self) }
        environment.isInTable = wasInTable
    }

    @inline(never)
    mutating func enter(_ row: TableRowNode) {
        slots.with { $0.tableRowRenderer.run(row, in: &self) }
    }

    @inline(never)
    mutating func enter(_ cell: consuming TableCellNode) {
        let wasOnly = prepareBlocks(&cell.content, isTight: true)
        slots.with { $0.tableCellRenderer.run(cell, in: &self) }
        environment.isOnlyParagraph = wasOnly
    }

    /// Mends the children of a container and sets `isOnlyParagraph` for them. Returns its former value.
    private mutating func prepareBlocks(_ content: inout [RichTextNode], isTight: Bool) -> Bool {
        if mends, !content.every(Structure.isBlock) { content = Structure.blocks(content) }
        while mends, content.count > 1, content.withElement(at: content.count - 1, Structure.isBlank) {
            content.removeLast()
        }
        let paragraphs = content.indices.count { content.withElement(at: $0, Structure.isParagraph) }
        return exchange(&environment.isOnlyParagraph, with: isTight && paragraphs == 1)
    }

    /// Cuts spans down to the table's size and the limit. Returns false if the table is too large to set.
    private mutating func applyLimits(to table: inout TableNode) -> Bool {
        guard table.content.reduce(0, { $0 + $1.content.count }) <= limits.tableCells else {
            warn(
                limit: "tableCells", limits.tableCells, "a table has too many cells, and is shown as paragraphs"
            )
            return false
        }
        if !Structure.boundSpans(of: &table, to: limits.tableSpan) {
            warn(limit: "tableSpan", limits.tableSpan, "a cell spans too far, and is cut down")
        }
        return true
    }
}
