import RichTextModel

// The walk over the tree: it counts the depth, and sends each node on its way to its slot.
extension RenderContext {
    /// Renders nodes through the renderer's slots.
    @_specialize(where Target == HTMLTarget) @_specialize(where Target == MarkdownTarget)
    @_specialize(where Target == TerminalTarget)
    public mutating func render(_ nodes: [RichTextNode]) {
        for index in nodes.indices where failure == nil { render(nodes, at: index, numbered: index) }
    }

    /// Renders some of a node's children through the renderer's slots.
    public mutating func render(_ nodes: ArraySlice<RichTextNode>) {
        let siblings = Array(nodes)
        for index in siblings.indices where failure == nil {
            render(siblings, at: index, numbered: nodes.startIndex + index)
        }
    }

    /// Renders one node through its slot.
    public mutating func render(_ node: RichTextNode) { renderAdded([node]) }

    /// Renders what is inside a mark: the text's next mark, or else its value.
    public mutating func renderContent(of marked: MarkedText) {
        // No real text has so many marks, and each takes room on the stack.
        if marked.index + 1 < min(marked.text.storedMarks?.count ?? 0, 16) {
            enter(marked.text, markAt: marked.index + 1)
        } else {
            slots.with { $0.textRenderer.run(marked.text, in: &self) }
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
        let first = findings.count
        render(nodes)
        clearPaths(from: first)
    }

    /// Paths are put together on the way back up, so that they cost nothing where all goes well.
    @inline(__always)
    mutating func render(_ siblings: [RichTextNode], at index: Int, numbered number: Int) {
        let first = findings.count
        if tracksNodes {
            dispatchTracking(at: index, among: siblings)
        } else {
            siblings.withElement(at: index) { dispatch($0, at: index, among: siblings) }
        }
        if findings.count != first { prependToPaths(number, from: first) }
    }

    @inline(never)
    private mutating func dispatchTracking(at index: Int, among siblings: [RichTextNode]) {
        let outer = exchange(&node, with: siblings[index])
        dispatch(siblings[index], at: index, among: siblings)
        node = outer
    }

    mutating func prependToPaths(_ number: Int, from first: Int) {
        for index in first..<findings.count {
            var path = findings[index].place.path ?? NodePath()
            path.indices.insert(number, at: 0)
            findings[index].place.path = path
        }
    }

    @inline(never)
    private mutating func dispatch(_ node: RichTextNode, at index: Int, among siblings: [RichTextNode]) {
        depth &+= 1
        defer { depth &-= 1 }
        if depth > limits.nodeDepth, renderIfTooDeep(node) { return }
        switch node {
        case .text(let node): enter(node)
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
        defer { readProviderLog() }
        switch node {
        case .resourceHyperlink(let node):
            return slots.with { $0.resourceHyperlinkRenderer.run(node, in: &self) }
        case .unknown(let node) where fillHole(in: node.data): return
        case .unknown(let node): return slots.with { $0.unknownRenderer.run(node, in: &self) }
        case .horizontalRule(let node): slots.with { $0.horizontalRuleRenderer.run(node, in: &self) }
        case .embeddedInline(let node): slots.with { $0.embeddedInlineRenderer.run(node, in: &self) }
        case .embeddedBlock(let node):
            nodesAfterEmbed = following
            slots.with { $0.embeddedBlockRenderer.run(node, in: &self) }
        default: return
        }
        // These nodes should be empty. Text that is in them all the same must not be lost.
        let stray = node.content
        if mends, !stray.isEmpty, !stray.plainText.isEmpty {
            renderContent(of: UnknownNode(nodeType: "", stray))
        }
    }

    /// Renders a node past the limit as its plain text, and returns whether it did.
    @inline(never)
    private mutating func renderIfTooDeep(_ node: RichTextNode) -> Bool {
        // A text still goes to its slot. So does a row or an item, since its table or list has been opened.
        let excess = depth - limits.nodeDepth
        if node.isPart && excess <= 2 || Structure.isText(node) && excess <= 8 { return false }
        warn(
            limit: "nodeDepth", limits.nodeDepth,
            "nodes nest too deeply, and the innermost are shown as plain text")
        if excess > 8 {
            // Only a renderer that calls itself gets here, so no slot is asked again.
            write(node.plainText)
        } else if environment.isInline {
            render(.text(node.plainText))
        } else {
            renderAsWritten(ParagraphNode([.text(node.plainText)]))
        }
        return true
    }
}
