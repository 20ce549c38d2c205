extension [RichTextNode] {
    /// Appends a node. A text is joined to the one before it, if they have the same marks and data.
    package mutating func appendJoiningText(_ node: RichTextNode) {
        guard !isEmpty, withElement(at: count - 1, node.continues), case .text(let text) = node,
            case .text(var last)? = last
        else { return append(node) }
        removeLast()
        last.value += text.value
        append(.text(last))
    }
}

extension RichTextNode {
    /// Whether both are texts that can be one.
    @inline(__always)
    fileprivate func continues(_ other: RichTextNode) -> Bool {
        switch (other, self) {
        case (.text(let first), .text(let second)):
            first.storedMarks == second.storedMarks && first.data == second.data
                && first.footnote == nil
        default: false
        }
    }
}

// How a tree that breaks the schema is put into a shape that renderers can rely on.
extension Structure {
    /// Gives each run of nodes that are not blocks the parent that it lacks.
    package static func blocks(_ nodes: [RichTextNode]) -> [RichTextNode] {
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

    package static func items(_ nodes: [RichTextNode]) -> [RichTextNode] {
        wrapping(
            nodes, unless: { if case .listItem = $0 { true } else { false } },
            in: { .listItem(ListItemNode($0)) })
    }

    /// The children of a table as rows of cells.
    package static func rows(_ nodes: [RichTextNode]) -> [RichTextNode] {
        func isCell(_ node: RichTextNode) -> Bool { if case .tableCell = node { true } else { false } }
        var rows = wrapping(
            nodes, unless: { if case .tableRow = $0 { true } else { false } },
            in: { .tableRow(TableRowNode($0)) })
        for index in rows.indices where !rows[index].content.every(isCell) {
            rows[index].content = wrapping(rows[index].content, unless: isCell) {
                .tableCell(TableCellNode($0))
            }
        }
        return rows
    }

    /// Splits a paragraph or a heading around the blocks in it.
    package static func split(_ block: RichTextNode) -> [RichTextNode] {
        runs(of: block.content.flatMap(hoisted), by: \.isInline).flatMap { isInline, run -> [RichTextNode] in
            guard isInline else { return blocks(run) }
            var part = block
            part.content = trimmed(run)
            return part.content.allSatisfy(isEmptyText) ? [] : [part]
        }
    }

    /// Inline nodes without the spaces that set them off from a block beside them.
    private static func trimmed(_ inlines: [RichTextNode]) -> [RichTextNode] {
        var inlines = inlines
        if case .text(var first)? = inlines.first, !first.marks.contains(.code) {
            first.value.unicodeScalars.removeFirst(first.value.utf8.prefix { $0 == " " }.count)
            inlines[0] = .text(first)
        }
        if case .text(var last)? = inlines.last, !last.marks.contains(.code) {
            last.value.unicodeScalars.removeLast(last.value.utf8.reversed().prefix { $0 == " " }.count)
            inlines[inlines.count - 1] = .text(last)
        }
        return inlines.filter { !isEmptyText($0) }
    }

    /// Turns an inline node around blocks into blocks around it.
    private static func hoisted(_ node: RichTextNode) -> [RichTextNode] {
        guard !node.isInline else { return [node] }
        var shell = node
        switch node {
        case .hyperlink, .resourceHyperlink:
            func linked(_ child: RichTextNode) -> RichTextNode {
                var link = node
                var block = child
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
    package static func boundSpans(of table: inout TableNode, to limit: Int) -> Bool {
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
        if nodes.every(fits) { return nodes }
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
