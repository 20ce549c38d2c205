import RichTextModel

// Lists, quotes, tables, code and disclosures.

extension HTMLConverter {
    @inline(never)
    mutating func visitBlock(_ element: Element, _ style: TextStyle, _ css: Declarations) throws(ReadingError) {
        switch element.name {
        case "hr": add(.rule, for: element)
        case "pre", "listing", "xmp": addCode(element)
        case "blockquote": add(.blockquote(try blocks(of: element, style).orEmptyParagraph), for: element)
        case "ul", "ol", "menu", "dir": try addList(element, style)
        case "li": flow.add(items: [try item(element, style)], to: ListNode(isOrdered: false, []), level: 0)
        case "table" where element["role"] != "presentation": try addTable(element, style)
        case "details": try addDisclosure(element, style)
        case "p" where css["mso-list"]?.contains("level") == true:
            try addWordItem(element, style, css["mso-list"] ?? "")
        case "a":
            var style = style
            style.link = element["href"].flatMap { link(to: $0, from: element) } ?? style.link
            try visitChildren(of: element, style)
        default: if !addLeaf(element, style) { try visitChildren(of: element, style) }
        }
    }

    private mutating func add(_ block: RichTextNode, for element: Element) {
        flow.add(block: block.starting(onLine: line(of: element)))
    }

    // MARK: Lists

    private mutating func addList(_ element: Element, _ style: TextStyle) throws(ReadingError) {
        var items: [RichTextNode] = []
        for child in element.children {
            if case .element(let inner) = child, inner.name == "li" {
                if !isHidden(inner, css(of: inner)) { items.append(try item(inner, style)) }
                continue
            }
            // Anything else, such as a list directly in a list, belongs to the item before it.
            let strays = try blocks(in: element) { converter throws(ReadingError) in
                try converter.visit(child, in: element, style)
            }
            if items.isEmpty, !strays.isEmpty {
                items = [.listItem(ListItemNode(strays))]
            } else if !strays.isEmpty {
                items[items.count - 1].content += strays
            }
        }
        guard !items.isEmpty else { return }

        var list = ListNode(
            isOrdered: element.name == "ol", items, data: [Annotation.line: JSONValue(line(of: element))])
        if list.isOrdered, let start = element["start"].flatMap({ Int($0.trimmed) }), start != 1 {
            list.data[Annotation.start] = JSONValue(start)
        }
        // Google Docs' downloads write each level as a list of its own, and name the level in a class.
        guard
            let level = element.classes.first(where: { $0.hasPrefix("lst-kix") })?.suffix(after: "-").flatMap({
                Int($0)
            })
        else { return flow.add(block: .list(list)) }
        flow.add(items: items, to: list, level: level)
    }

    private mutating func item(_ element: Element, _ style: TextStyle) throws(ReadingError) -> RichTextNode {
        let outer = exchange(
            &checkbox, with: element["role"] == "checkbox" ? element["aria-checked"] == "true" : nil)
        defer { checkbox = outer }
        let content = try blocks(of: element, style)
        return checkbox.map { .task(isChecked: $0, content) }
            ?? .listItem(ListItemNode(content.orEmptyParagraph))
    }

    /// Word writes an item as a paragraph with its level in its style, and its marker as text.
    private mutating func addWordItem(_ element: Element, _ style: TextStyle, _ position: String)
        throws(ReadingError)
    {
        wordMarker = ""
        let content = try blocks(of: element, style)
        let level =
            position.split(separator: " ").first { $0.hasPrefix("level") }.flatMap { Int($0.dropFirst(5)) } ?? 1
        let marker = wordMarker.filter { !$0.isWhitespace }
        var list = ListNode(
            isOrdered: marker.first?.isNumber == true
                || (marker.count > 1 && ".)".contains(marker.last ?? " ")), [])
        if let start = Int(marker.dropLast()), start != 1 {
            list.data = [Annotation.start: JSONValue(start), Annotation.line: JSONValue(line(of: element))]
        }
        flow.add(items: [.listItem(ListItemNode(content.orEmptyParagraph))], to: list, level: max(level - 1, 0))
    }

    // MARK: Tables

    private mutating func addTable(_ table: Element, _ style: TextStyle) throws(ReadingError) {
        var rows: [RichTextNode] = []
        var footer: [RichTextNode] = []
        for child in table.children {
            guard case .element(let section) = child, ["thead", "tbody", "tfoot"].contains(section.name) else {
                // A caption goes above its table.
                try visit(child, in: table, style)
                continue
            }
            for row in section.elements
            where row.name == "tr" && !isHidden(row, css(of: row)) && !isHidden(section, css(of: section)) {
                var cells: [RichTextNode] = []
                for cell in row.elements
                where (cell.name == "td" || cell.name == "th") && !isHidden(cell, css(of: cell)) {
                    var inner = style
                    inner.apply(cell, css(of: cell))
                    var node = TableCellNode(
                        isHeader: cell.name == "th" || section.name == "thead",
                        try blocks(of: cell, inner).orEmptyParagraph)
                    node.columnSpan =
                        cell["colspan"].flatMap { Int($0.trimmed) }.map { min($0, limits.tableSpan) } ?? 1
                    node.rowSpan =
                        cell["rowspan"].flatMap { Int($0.trimmed) }.map { min($0, limits.tableSpan) } ?? 1
                    cells.append(.tableCell(node))
                }
                guard !cells.isEmpty else { continue }
                if section.name == "tfoot" {
                    footer.append(.tableRow(TableRowNode(cells)))
                } else {
                    rows.append(.tableRow(TableRowNode(cells)))
                }
            }
        }
        if !rows.isEmpty || !footer.isEmpty { add(.table(TableNode(rows + footer)), for: table) }
    }

    // MARK: Code and disclosures

    private mutating func addCode(_ element: Element) {
        var code = ""
        appendCode(in: element, to: &code)
        guard !code.trimmed.isEmpty else { return }
        let candidates = [
            element.elements.first { $0.name == "code" }, element, element.parent, element.parent?.parent,
        ]
        add(.code(code, language: candidates.lazy.compactMap { $0?.codeLanguage }.first), for: element)
    }

    /// Highlighters put each line in an element of its own, or end it with `<br>`.
    private mutating func appendCode(in element: Element, to code: inout String) {
        for child in element.children {
            switch child {
            case .text(let text): code += text
            case .comment(let comment):
                code += placeholderIndex(comment).flatMap { takeNode(at: $0) }?.plainText ?? ""
            case .element(let inner) where !isHidden(inner, css(of: inner)):
                appendCode(in: inner, to: &code)
                if inner.name == "br" || (inner.name == "div" || inner.name == "p") && code.utf8.last != 0x0A {
                    code += "\n"
                }
            case .element: break
            }
        }
    }

    private mutating func addDisclosure(_ element: Element, _ style: TextStyle) throws(ReadingError) {
        var title: [RichTextNode]?
        let content = try blocks(in: element) { converter throws(ReadingError) in
            for child in element.children {
                guard title == nil, case .element(let summary) = child, summary.name == "summary" else {
                    try converter.visit(child, in: element, style)
                    continue
                }
                title = Array(
                    try converter.blocks(of: summary, style).flatMap(Structure.paragraphs).map(\.content)
                        .joined(separator: [" "]))
            }
        }
        add(
            .disclosure(
                title: title?.isEmpty == false ? title ?? [] : ["Details"], isOpen: element["open"] != nil,
                content), for: element)
    }
}

extension Element {
    /// The language of code, as highlighters and site generators name it on `code`, `pre` or an element around those.
    fileprivate var codeLanguage: String? {
        guard hasAttributes else { return nil }
        if let name = self["data-language"] ?? self["data-lang"] ?? (name == "pre" ? self["lang"] : nil) {
            return name.trimmed
        }
        let classes = classes
        if let brush = classes.firstIndex(where: { $0 == "brush:" || $0 == "sourceCode" }),
            brush + 1 < classes.count
        {
            return classes[brush + 1].pieces(separatedBy: ";")[0]
        }
        for prefix in ["language-", "lang-", "highlight-source-", "highlight-", "brush:"] {
            if let name = classes.first(where: { $0.hasPrefix(prefix) })?.dropFirst(prefix.count),
                !["", "default", "none"].contains(name)
            {
                return String(name.prefix { $0 != ";" })
            }
        }
        return nil
    }
}
