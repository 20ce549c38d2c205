import RichTextModel

/// What all formats need to know about the shape of a tree, and how to mend one that breaks the schema.
enum Structure {
    /// How many blocks after an embed are looked at to decide whether it floats.
    private static let lookahead: Int = 6

    @inline(__always)
    static func isBlock(_ node: RichTextNode) -> Bool {
        switch node {
        case .paragraph, .heading, .list, .blockquote, .horizontalRule, .table, .embeddedBlock: true
        case .unknown(let node): node.text == nil
        default: false
        }
    }

    static func areBlocks(_ nodes: [RichTextNode]) -> Bool {
        nodes.indices.allSatisfy { nodes.kind(at: $0).isBlock || isBlock(nodes[$0]) }
    }

    /// Whether the nodes are all inline, and the first has words without marks: what most paragraphs hold.
    @inline(__always)
    static func isPlain(_ nodes: [RichTextNode]) -> Bool {
        nodes.startsWithUnmarkedText
            && nodes.indices.dropFirst().allSatisfy { nodes.kind(at: $0) == .text || nodes[$0].isInline }
    }

    @inline(__always)
    static func areInline(_ nodes: [RichTextNode]) -> Bool {
        nodes.indices.allSatisfy { nodes.kind(at: $0) == .text || nodes[$0].isInline }
    }

    /// Whether the node can stand only in a list or a table.
    static func isPart(_ node: RichTextNode) -> Bool {
        switch node {
        case .listItem, .tableRow, .tableCell: true
        default: false
        }
    }

    static func isEmptyText(_ node: RichTextNode) -> Bool {
        if case .text(let text) = node { text.value.isEmpty } else { false }
    }

    /// Whether the node is a paragraph of nothing but white space.
    static func isBlank(_ node: RichTextNode) -> Bool {
        guard case .paragraph(let paragraph) = node else { return false }
        return paragraph.content.allSatisfy {
            if case .text(let text) = $0 { text.value.utf8.allSatisfy(\.isWhitespace) } else { false }
        }
    }

    /// The bytes of running text before the next block that would rather start below a float.
    static func flowingText(in nodes: ArraySlice<RichTextNode>) -> Int {
        func size(_ node: RichTextNode) -> Int {
            if case .text(let text) = node {
                text.value.utf8.count
            } else {
                node.content.reduce(16) { $0 + size($1) }
            }
        }
        let flowing = nodes.prefix(lookahead).prefix { node in
            switch node {
            case .paragraph(let paragraph): CodeView(paragraph) == nil
            case .list, .blockquote: true
            default: false
            }
        }
        // More than fills the side of any float changes nothing.
        return flowing.reduce(0) { $0 > 2_000 ? $0 : $0 + size($1) }
    }

    /// How many of a batch's nodes render the same whatever the next batch holds.
    static func settledCount(of nodes: [RichTextNode]) -> Int {
        var count = nodes.count
        if let embed = nodes.suffix(lookahead).lastIndex(where: { $0.target != nil }) { count = embed }
        while count > 0, !isBlock(nodes[count - 1]) || isBlank(nodes[count - 1]) { count -= 1 }
        return count
    }

    // MARK: Mending

    /// Gives each run of nodes that are not blocks the parent that it lacks.
    static func blocks(_ nodes: [RichTextNode]) -> [RichTextNode] {
        enum Need { case nothing, paragraph, list, table }
        func need(_ node: RichTextNode) -> Need {
            switch node {
            case .listItem: .list
            case .tableRow, .tableCell: .table
            default: isBlock(node) ? .nothing : .paragraph
            }
        }
        return runs(of: nodes, by: need).flatMap { need, run -> [RichTextNode] in
            switch need {
            case .nothing: run
            case .paragraph: [.paragraph(run)]
            case .list: [.list(ListNode(isOrdered: false, run))]
            case .table: [.table(TableNode(run))]
            }
        }
    }

    static func items(_ nodes: [RichTextNode]) -> [RichTextNode] {
        if nodes.indices.allSatisfy({ nodes.kind(at: $0) == .item }) { return nodes }
        return wrapping(
            nodes, unless: { if case .listItem = $0 { true } else { false } },
            in: { .listItem(ListItemNode($0)) })
    }

    /// The children of a table as rows of cells.
    static func rows(_ nodes: [RichTextNode]) -> [RichTextNode] {
        func isCell(_ node: RichTextNode) -> Bool { if case .tableCell = node { true } else { false } }
        var rows = wrapping(
            nodes, unless: { if case .tableRow = $0 { true } else { false } },
            in: { .tableRow(TableRowNode($0)) })
        for index in rows.indices where !rows[index].content.allSatisfy(isCell) {
            rows[index].content = wrapping(rows[index].content, unless: isCell) {
                .tableCell(TableCellNode($0))
            }
        }
        return rows
    }

    /// Splits a paragraph or a heading around the blocks in it.
    static func split(_ block: RichTextNode) -> [RichTextNode] {
        runs(of: block.content.flatMap(hoisted), by: \.isInline).flatMap { isInline, run -> [RichTextNode] in
            guard isInline else { return blocks(run) }
            var part = block
            part.content = run
            return run.allSatisfy(isEmptyText) ? [] : [part]
        }
    }

    /// Turns an inline node around blocks into blocks around it.
    private static func hoisted(_ node: RichTextNode) -> [RichTextNode] {
        guard !node.isInline else { return [node] }
        var shell = node
        switch node {
        case .hyperlink, .resourceHyperlink:
            func linked(_ child: RichTextNode) -> RichTextNode {
                var (link, block) = (node, child)
                link.content = [child]
                if child.isInline { return link }
                block.content = child.content.map(linked)
                return block
            }
            return node.content.flatMap(hoisted).map(linked)
        case .embeddedInline:
            shell.content = []
            return [shell] + node.content.flatMap(hoisted)
        case .unknown(var unknown):
            guard let text = unknown.text.take() else { return [node] }
            return [.text(text), .unknown(unknown)]
        default:
            return [node]
        }
    }

    /// Ends each `rowspan` with the table. Returns false if a span had to be cut to `limit` as well.
    static func boundSpans(of table: inout TableNode, to limit: Int) -> Bool {
        var isWithinLimit = true
        for row in table.content.indices where table.content[row].content.contains(where: { !$0.data.isEmpty })
        {
            var spare = limit - 1
            let rowsLeft = table.content.count - row
            table.content[row].content = table.content[row].content.map { node in
                guard case .tableCell(var cell) = node, !cell.data.isEmpty else { return node }
                if cell.columnSpan - 1 > spare || cell.rowSpan > limit { isWithinLimit = false }
                cell.columnSpan = min(cell.columnSpan, spare + 1)
                cell.rowSpan = min(cell.rowSpan, limit, rowsLeft)
                spare -= cell.columnSpan - 1
                return .tableCell(cell)
            }
        }
        return isWithinLimit
    }

    private static func wrapping(
        _ nodes: [RichTextNode], unless fits: (RichTextNode) -> Bool,
        in parent: ([RichTextNode]) -> RichTextNode
    ) -> [RichTextNode] {
        if nodes.allSatisfy(fits) { return nodes }
        return runs(of: nodes.filter { !isEmptyText($0) }, by: fits).flatMap { $0 ? $1 : [parent($1)] }
    }

    private static func runs<Key: Equatable>(of nodes: [RichTextNode], by key: (RichTextNode) -> Key) -> [(
        Key, [RichTextNode]
    )] {
        var runs: [(Key, [RichTextNode])] = []
        for node in nodes {
            let key = key(node)
            if runs.last?.0 == key { runs[runs.count - 1].1.append(node) } else { runs.append((key, [node])) }
        }
        return runs
    }
}

extension TableNode {

    /// How many rows at the top hold header cells alone, and span no row below them.
    public var headerRowCount: Int {
        var (count, reach) = (0, 0)
        for (index, row) in content.enumerated() {
            for node in row.content {
                guard case .tableCell(let cell) = node, cell.isHeader else { return count }
                reach = max(reach, index + cell.rowSpan)
            }
            if reach == index + 1 { count = reach }
        }
        return count
    }
}
