import RichTextModel

// The walk over the tree: each node goes to its slot, with the environment set for it.
extension RenderContext {
    /// Renders nodes through the renderer's slots.
    @_specialize(where Target == HTMLTarget) @_specialize(where Target == MarkdownTarget)
    @_specialize(where Target == TerminalTarget)
    public mutating func render(_ nodes: [RichTextNode]) {
        for index in nodes.indices { render(nodes, at: index, numbered: index) }
    }

    /// Renders some of a node's children through the renderer's slots.
    public mutating func render(_ nodes: ArraySlice<RichTextNode>) {
        let siblings = Array(nodes)
        for index in siblings.indices { render(siblings, at: index, numbered: nodes.startIndex + index) }
    }

    /// Renders one node through its slot.
    public mutating func render(_ node: RichTextNode) { renderAdded([node]) }

    /// Renders what is inside a mark: the text's next mark, or else its value.
    public mutating func renderContent(of marked: MarkedText) {
        // No real text has so many marks, and each takes room on the stack.
        if marked.index + 1 < min(marked.text.storedMarks?.count ?? 0, 16) {
            enter(marked.text, markAt: marked.index + 1)
        } else {
            slots.with { $0.textRenderer.render(marked.text, in: &self) }
        }
    }

    /// Renders the text and children of an unknown node, as inline nodes or as blocks, whichever fits here.
    public mutating func renderContent(of node: UnknownNode) {
        let content = node.text.map { [.text($0)] + node.content } ?? node.content
        let wasOnly = exchange(&environment.isOnlyParagraph, with: false)
        if environment.isInline || content.every(Structure.isBlock) {
            render(content)
        } else {
            renderAdded(Structure.blocks(content))
        }
        environment.isOnlyParagraph = wasOnly
    }

    /// Renders nodes that are not the document's own, so that no path leads into them.
    mutating func renderAdded(_ nodes: [RichTextNode]) {
        let first = diagnostics.count
        render(nodes)
        clearPaths(from: first)
    }

    /// Paths are put together on the way back up, so that they cost nothing where all goes well.
    @inline(__always)
    mutating func render(_ siblings: [RichTextNode], at index: Int, numbered number: Int) {
        let first = diagnostics.count
        siblings.withElement(at: index) { dispatch($0, at: index, among: siblings) }
        if diagnostics.count != first { prependToPaths(number, from: first) }
    }

    mutating func prependToPaths(_ number: Int, from first: Int) {
        for index in first..<diagnostics.count { diagnostics[index].path.indices.insert(number, at: 0) }
    }

    @inline(never)
    private mutating func dispatch(_ node: RichTextNode, at index: Int, among siblings: [RichTextNode]) {
        switch node {
        case .text(let text): return enter(text)
        default: break
        }
        depth &+= 1
        defer { depth &-= 1 }
        // A row or an item still goes to its slot, since its table or list has been opened.
        guard depth <= limits.nodeDepth || (depth <= limits.nodeDepth + 2 && node.isPart) else {
            return renderFlat(node)
        }
        switch node {
        case .paragraph(let node): enter(node)
        case .heading(let node): enter(node)
        case .list(let node): enter(node)
        case .listItem(let node): enter(node)
        case .blockquote(let node): enter(node)
        case .table(let node): enter(node)
        case .tableRow(let node): enter(node)
        case .tableCell(let node): enter(node)
        case .hyperlink(let node): enter(node)
        default: dispatchRarer(node, before: siblings[(index + 1)...])
        }
    }

    @inline(never)
    private mutating func dispatchRarer(_ node: RichTextNode, before following: ArraySlice<RichTextNode>) {
        switch node {
        case .resourceHyperlink(let node):
            return slots.with { $0.resourceHyperlinkRenderer.render(node, in: &self) }
        case .unknown(let node): return slots.with { $0.unknownRenderer.render(node, in: &self) }
        case .horizontalRule(let node): slots.with { $0.horizontalRuleRenderer.render(node, in: &self) }
        case .embeddedInline(let node): slots.with { $0.embeddedInlineRenderer.render(node, in: &self) }
        case .embeddedBlock(let node):
            nodesAfterEmbed = following
            slots.with { $0.embeddedBlockRenderer.render(node, in: &self) }
        default: return
        }
        // These nodes should be empty. Text that is in them all the same must not be lost.
        let stray = node.content
        if mends, !stray.isEmpty, !stray.plainText.isEmpty {
            renderContent(of: UnknownNode(nodeType: "", stray))
        }
    }

    @inline(never)
    private mutating func renderFlat(_ node: RichTextNode) {
        warn(
            limit: "nodeDepth", limits.nodeDepth,
            "nodes nest too deeply, and the innermost are shown as plain text")
        let text = RichTextNode.text(node.plainText)
        if environment.isInline {
            render(text)
        } else {
            slots.with { $0.paragraphRenderer.render(ParagraphNode([text]), in: &self) }
        }
    }

    // MARK: Text blocks

    @inline(__always)
    private mutating func enter(_ text: TextNode) {
        if text.storedMarks == nil || text.pooled.isEmpty {
            slots.with { $0.textRenderer.render(text, in: &self) }
        } else {
            enter(text, markAt: 0)
        }
    }

    @inline(never)
    private mutating func enter(_ text: TextNode, markAt index: Int) {
        slots.with { $0.markRenderer.render(MarkedText(text: text, index: index), in: &self) }
    }

    @inline(__always)
    private mutating func enter(_ paragraph: ParagraphNode) {
        let isUsual = Structure.areInline(paragraph.content) && !paragraph.content.every(Structure.isCode)
        if mends, !isUsual, renderIfUnusual(paragraph) { return }
        let wasInline = exchange(&environment.isInline, with: true)
        slots.with { $0.paragraphRenderer.render(paragraph, in: &self) }
        environment.isInline = wasInline
    }

    /// Renders a paragraph that has blocks in it or is a code block, and returns whether it was one.
    @inline(never)
    private mutating func renderIfUnusual(_ paragraph: ParagraphNode) -> Bool {
        if !Structure.areInline(paragraph.content) {
            let wasOnly = exchange(&environment.isOnlyParagraph, with: false)
            renderAdded(Structure.split(.paragraph(paragraph)))
            environment.isOnlyParagraph = wasOnly
            return true
        }
        guard !environment.isInTable, let code = CodeView(paragraph) else { return false }
        slots.with { $0.codeRenderer.render(code, in: &self) }
        return true
    }

    @inline(never)
    private mutating func enter(_ heading: HeadingNode) {
        if mends, !Structure.areInline(heading.content) {
            return renderAdded(Structure.split(.heading(heading)))
        }
        let text = title(of: heading)
        preferences.headingTitles.append((heading.level, text))
        if configuration.headingAnchors { environment.headingAnchor = anchors.next(for: text) }
        let wasInline = exchange(&environment.isInline, with: true)
        slots.with { $0.headingRenderer.render(heading, in: &self) }
        environment.isInline = wasInline
        environment.headingAnchor = nil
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
    private mutating func enter(_ link: HyperlinkNode) {
        guard !(mends && environment.isInLink) else { return render(link.content) }
        if mends, !link.uri.isEmpty, link.content.every(Structure.isEmptyText) {
            return enter(HyperlinkNode(uri: link.uri, [.text(link.uri)], data: link.data))
        }
        let wasInLink = exchange(&environment.isInLink, with: true)
        slots.with { $0.hyperlinkRenderer.render(link, in: &self) }
        environment.isInLink = wasInLink
    }

    // MARK: Containers

    @inline(never)
    private mutating func enter(_ list: ListNode) {
        var list = list
        if mends { list.content = Structure.items(list.content) }
        let (outer, outerCounts) = (environment.list, openLists)
        environment.list = RenderEnvironment.ListPosition(
            isOrdered: list.isOrdered, depth: openLists.ordered + openLists.unordered,
            depthOfKind: list.isOrdered ? openLists.ordered : openLists.unordered, count: list.content.count,
            start: min(max(list.data["start"]?.int ?? 1, 0), 99_999_999))
        if list.isOrdered { openLists.ordered += 1 } else { openLists.unordered += 1 }
        slots.with { $0.listRenderer.render(list, in: &self) }
        (environment.list, openLists) = (outer, outerCounts)
    }

    @inline(never)
    private mutating func enter(_ item: consuming ListItemNode) {
        environment.list?.index += 1
        let wasOnly = prepareBlocks(&item.content, isTight: true)
        slots.with { $0.listItemRenderer.render(item, in: &self) }
        environment.isOnlyParagraph = wasOnly
    }

    @inline(never)
    private mutating func enter(_ quote: BlockquoteNode) {
        var quote = quote
        let wasOnly = prepareBlocks(&quote.content, isTight: false)
        environment.quoteDepth += 1
        slots.with { $0.blockquoteRenderer.render(quote, in: &self) }
        environment.quoteDepth -= 1
        environment.isOnlyParagraph = wasOnly
    }

    @inline(never)
    private mutating func enter(_ table: TableNode) {
        var table = table
        if mends {
            table.content = Structure.rows(table.content)
            guard applyLimits(to: &table) else {
                return renderAdded(table.content.flatMap(\.content).flatMap { Structure.blocks($0.content) })
            }
        }
        let wasInTable = exchange(&environment.isInTable, with: true)
        slots.with { $0.tableRenderer.render(table, in: &self) }
        environment.isInTable = wasInTable
    }

    @inline(never)
    private mutating func enter(_ row: TableRowNode) {
        slots.with { $0.tableRowRenderer.render(row, in: &self) }
    }

    @inline(never)
    private mutating func enter(_ cell: consuming TableCellNode) {
        let wasOnly = prepareBlocks(&cell.content, isTight: true)
        slots.with { $0.tableCellRenderer.render(cell, in: &self) }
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
