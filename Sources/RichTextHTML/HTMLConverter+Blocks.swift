import RichTextModel

// Lists, quotes, code and disclosures.

extension HTMLConverter {
    @inline(never)
    mutating func visitBlock(_ element: Element, _ style: TextStyle, _ css: Declarations) throws(ReadingError) {
        switch element.name {
        case "hr": add(.rule, for: element)
        case "pre", "listing", "xmp": addCode(element)
        case "blockquote": add(.blockquote(try blocks(of: element, style).orEmptyParagraph), for: element)
        case "ul", "ol", "menu", "dir": try addList(element, style)
        case "li":
            let list = ListNode(isOrdered: element.parent?.name == "ol", [])
            flow.add(items: [try item(element, style)], to: list, level: 0)
        case "table": try addTable(element, style)
        case "details": try addDisclosure(element, style)
        case "p" where css["mso-list"]?.contains("level") ?? false:
            try addWordItem(element, style, css["mso-list"] ?? "")
        case "a":
            var style = style
            style.link = element["href"].flatMap { link(to: $0, from: element) } ?? style.link
            try visitChildren(of: element, style)
        default: if !addLeaf(element, style) { try visitChildren(of: element, style) }
        }
    }

    mutating func add(_ block: RichTextNode, for element: Element) {
        flow.add(block: block.starting(onLine: line(of: element)))
    }

    // MARK: Lists

    private mutating func addList(_ element: Element, _ style: TextStyle) throws(ReadingError) {
        let saysLevels = element.elements.contains {
            if case .item? = HTMLSources.role(of: $0) { true } else { false }
        }
        guard !saysLevels else { return try visitChildren(of: element, style) }
        var items: [RichTextNode] = []
        var statedNumbers: [Int: Int] = [:]
        for child in element.children {
            if case .element(let inner) = child, inner.name == "li" {
                guard !isHidden(inner, css(of: inner)) else { continue }
                statedNumbers[items.count] = inner["value"].flatMap { Int32($0.trimmed) }.map(Int.init)
                items.append(try item(inner, style))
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
        if list.isOrdered { list.numbering = element["type"].flatMap(ListNode.Numbering.init) }
        // Google Docs' downloads write each level as a list of its own, and name the level in a class.
        let level = element.classes.first { $0.hasPrefix("lst-kix") }?.suffix(after: "-").flatMap { Int($0) }
        for part in list.isOrdered ? runs(of: list, element, statedNumbers: statedNumbers) : [list] {
            if let level {
                flow.add(items: part.content, to: part, level: level)
            } else {
                flow.add(block: .list(part))
            }
        }
    }

    /// A list can only count up by one, so a new one starts wherever `value` or `reversed` breaks the count.
    private func runs(of list: ListNode, _ element: Element, statedNumbers: [Int: Int]) -> [ListNode] {
        let step = element["reversed"] == nil ? 1 : -1
        var number =
            element["start"].flatMap { Int32($0.trimmed) }.map(Int.init) ?? (step == 1 ? 1 : list.content.count)
        var runs: [ListNode] = []
        for (index, item) in list.content.enumerated() {
            let own = statedNumbers[index] ?? number
            if runs.isEmpty || own != number || step < 0 {
                runs.append(ListNode(isOrdered: true, [], data: list.data))
                runs[runs.count - 1].start = own
            }
            runs[runs.count - 1].content.append(item)
            number = own + step
        }
        return runs
    }

    private mutating func item(_ element: Element, _ style: TextStyle) throws(ReadingError) -> RichTextNode {
        let outer = exchange(
            &checkbox, with: element["role"] == "checkbox" ? element["aria-checked"] == "true" : nil)
        defer { checkbox = outer }
        var style = style
        style.direction = StatedDirection(of: element) ?? style.direction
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
        let isOrdered =
            marker.first?.isNumber ?? false || (marker.count > 1 && ".)".contains(marker.last ?? " "))
        var list = ListNode(isOrdered: isOrdered, start: Int(marker.dropLast()) ?? 1)
        if list.start != 1 { list.data[Annotation.line] = JSONValue(line(of: element)) }
        flow.add(items: [.listItem(ListItemNode(content.orEmptyParagraph))], to: list, level: max(level - 1, 0))
    }

    // MARK: Code and disclosures

    private mutating func addCode(_ element: Element) {
        let inner = element.child(named: "code")
        if let table = (inner ?? element).firstElement, table.name == "table", let cells = table.cellsOfCode {
            return addCode(in: cells, of: table)
        }
        let content = element.codeBelowBar
        if content != nil {
            note("rich text has no use for the bar above code, so that is left out", at: element)
        }
        var code = ""
        appendCode(in: content ?? element, to: &code)
        guard !code.trimmed.isEmpty else { return }
        let candidates = [content ?? inner, element].compactMap(\.self) + element.ancestors.prefix(2)
        add(.code(code, language: candidates.lazy.compactMap(\.codeLanguage).first), for: element)
    }

    /// The code in a table whose first column numbers its lines.
    mutating func addCode(in cells: [Element], of table: Element) {
        note("rich text has no use for the numbers of lines, so that is left out", at: table)
        addTitleOfCode(table.cellOfCodeTitle?.text.collapsed, for: table)
        var code = ""
        for cell in cells {
            appendCode(in: cell.first { $0.name == "pre" } ?? cell, to: &code)
            if !code.hasSuffix("\n") || cell.text.isEmpty { code += "\n" }
        }
        let inner = cells[0].first { $0.codeLanguage != nil }
        let candidates = [inner, table].compactMap(\.self) + table.ancestors.prefix(5)
        add(.code(code, language: candidates.lazy.compactMap(\.codeLanguage).first), for: table)
    }

    /// Highlighters put each line in an element of its own, or end it with `<br>`.
    private mutating func appendCode(in element: Element, to code: inout String) {
        for child in element.children {
            switch child {
            case .text(let text): code += text
            case .comment(let comment):
                code += placeholderIndex(comment).flatMap { takeNode(at: $0) }?.plainText ?? ""
            case .element(let inner):
                let css = css(of: inner)
                guard !isHidden(inner, css) else { continue }
                if case .furniture(let name)? = HTMLSources.role(of: inner) {
                    leaveOut(inner, named: name)
                    continue
                }
                // With inline styles, a line's number is what can't be selected.
                guard css["user-select"] != "none" else { continue }
                appendCode(in: inner, to: &code)
                let isLine = ["div", "p", "li", "pre"].contains(inner.name)
                let isInLine = !code.isEmpty && code.utf8.last != UInt8(ascii: "\n")
                if inner.name == "br" || (isLine && isInLine) { code += "\n" }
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
                title = try converter.blocks(of: summary, style).asOneLine
            }
        }
        add(
            .disclosure(
                title: title.flatMap { $0.isEmpty ? nil : $0 } ?? ["Details"], isOpen: element["open"] != nil,
                content), for: element)
    }
}
