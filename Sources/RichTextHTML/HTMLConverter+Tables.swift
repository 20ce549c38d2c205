import RichTextModel

extension HTMLConverter {
    mutating func addTable(_ table: Element, _ style: TextStyle) throws(ReadingError) {
        if let cells = table.cellsOfCode { return addCode(in: cells, of: table) }
        guard !table.isOnlyForLayout else { return try visitChildren(of: table, style) }

        var rows: [RichTextNode] = []
        var footer: [RichTextNode] = []
        var alignments: [ColumnAlignment]?
        for child in table.children {
            guard case .element(let section) = child, ["thead", "tbody", "tfoot"].contains(section.name) else {
                // A caption goes above its table.
                try visit(child, in: table, style)
                continue
            }
            for row in section.elements where row.name == "tr" && isShown(row) && isShown(section) {
                let cells = row.elements.filter { ($0.name == "td" || $0.name == "th") && isShown($0) }
                guard !cells.isEmpty else { continue }
                var nodes: [RichTextNode] = []
                for cell in cells {
                    nodes.append(try self.cell(cell, isInHead: section.name == "thead", style))
                }
                if section.name == "tfoot" {
                    footer.append(.tableRow(TableRowNode(nodes)))
                } else {
                    rows.append(.tableRow(TableRowNode(nodes)))
                }
                // A header is often centred whatever its column is, so the row after it has the last word.
                if rows.count <= 2, footer.isEmpty {
                    alignments =
                        self.alignments(of: cells)
                        ?? (rows.count == 2 && !cells.contains(where: \.hasAttributes) ? alignments : nil)
                }
            }
        }
        guard !rows.isEmpty || !footer.isEmpty else { return }
        var node = TableNode(rows + footer)
        node.alignments = alignments ?? []
        add(.table(node), for: table)
    }

    private func isShown(_ element: Element) -> Bool { !isHidden(element, css(of: element)) }

    private mutating func cell(_ cell: Element, isInHead: Bool, _ outer: TextStyle) throws(ReadingError)
        -> RichTextNode
    {
        func span(_ value: String?) -> Int {
            value.flatMap { Int($0.trimmed) }.map { min($0, limits.tableSpan) } ?? 1
        }
        let columnSpan = span(cell["colspan"])
        let rowSpan = span(cell["rowspan"])
        var style = outer
        style.apply(cell, css(of: cell))
        var node = TableCellNode(
            isHeader: cell.name == "th" || isInHead, try blocks(of: cell, style).orEmptyParagraph)
        node.columnSpan = columnSpan
        node.rowSpan = rowSpan
        return .tableCell(node)
    }

    /// Nil where all are aligned left, or a cell spans columns.
    private func alignments(of cells: [Element]) -> [ColumnAlignment]? {
        let alignments = cells.map { cell in
            let stated = css(of: cell)["text-align"] ?? cell["align"]?.lowercased()
            return ColumnAlignment(named: stated ?? cell.classValue(after: "has-text-align-"))
        }
        let hasSpan = cells.contains { $0["colspan"] ?? "1" != "1" }
        return hasSpan || alignments.allSatisfy { $0 == .leading } ? nil : alignments
    }
}

extension Element {
    /// Older pages and e-mails arrange whole articles with tables, which have no header and no border.
    fileprivate var isOnlyForLayout: Bool {
        guard hasAttributes else { return false }
        if ["presentation", "none"].contains(self["role"]) { return true }
        let hasNoBorder =
            self["border"].map { $0.trimmed == "0" }
            ?? (self["cellspacing"] ?? self["cellpadding"] ?? self["width"] != nil)
        guard hasNoBorder, !elements.contains(where: { $0.name == "thead" || $0.name == "caption" }) else {
            return false
        }
        let rows = elements.flatMap(\.elements).map(\.elements)
        let cells = rows.flatMap(\.self)
        guard !cells.contains(where: { $0.name == "th" }) else { return false }
        let holdsPage = cells.contains { cell in cell.first { $0.name == "table" || $0.isHeading } != nil }
        return holdsPage || rows.allSatisfy { $0.count <= 1 }
    }
}
