import RichTextModel

/// What highlighters and editors of code put around it, from Pygments and Prism to CodeMirror.
struct Highlighters: HTMLSource {
    let selectors: String = """
        button .linenos .lineno .lnt .ln .line-numbers-rows .linenumber .line-numbers-wrapper .lang
        .line-number .gutter .CodeMirror-gutter-wrapper .CodeMirror-measure .CodeMirror-code .cm-gutters .cm-content
        """

    func role(of element: Element, matching selector: String) -> ElementRole? {
        let isInCode = element.ancestors.prefix(5).contains { $0.name == "pre" }
        switch selector {
        case "button": return copyButton(element, isInCode: isInCode)
        // It repeats the language that its parent names.
        case ".lang": return element.parent?.codeLanguage == element.text.trimmed ? .furniture(nil) : nil
        case ".line-numbers-wrapper", ".CodeMirror-gutter-wrapper", ".cm-gutters":
            return element.holdsOnlyNumbers ? .furniture("the numbers of lines") : nil
        // A whole line can have these classes too.
        case ".line-number", ".gutter":
            return isInCode && element.holdsOnlyNumbers ? .furniture("the numbers of lines") : nil
        // It holds sample letters, by which the editor measures its font.
        case ".CodeMirror-measure": return .furniture(nil)
        case ".CodeMirror-code", ".cm-content": return editedCode(element)
        default: return isInCode ? .furniture("the numbers of lines") : nil
        }
    }

    /// CodeMirror has an element for each line, with a space of no width in an empty one.
    private func editedCode(_ element: Element) -> ElementRole? {
        let lines = element.elements.compactMap { row in
            row.first { $0.has(class: "CodeMirror-line") || $0.has(class: "cm-line") }
        }
        guard !lines.isEmpty, lines.count == element.elements.count else { return nil }
        let code = lines.map { $0.text == "\u{200B}" ? "" : $0.text }.joined(separator: "\n")
        return .code(code, language: element.codeLanguage)
    }

    private func copyButton(_ element: Element, isInCode: Bool) -> ElementRole? {
        let labels = [element["aria-label"], element["title"], element.text].compactMap {
            $0?.trimmed.lowercased()
        }
        let copies =
            labels.contains { $0.hasPrefix("copy") } || element["class"]?.lowercased().contains("copy") ?? false
        let isBesideCode = element.ancestors.prefix(3).contains { ancestor in
            ancestor.children.prefix(9).contains { $0.element?.name == "pre" }
        }
        return copies && (isInCode || isBesideCode) ? .furniture("a button that copies code") : nil
    }
}

extension Element {
    fileprivate var holdsOnlyNumbers: Bool { text.allSatisfy { $0.isNumber || $0.isWhitespace } }

    /// The code in a `pre` that has a bar with the language and a button above it, as chat tools write it.
    var codeBelowBar: Element? {
        var parts = elements
        while parts.count == 1, parts[0].name == "div" { parts = parts[0].elements }
        let bar = parts.prefix { $0.first { $0.name == "code" } == nil }
        let hasButton = bar.contains { $0.first { $0.name == "button" } != nil }
        return hasButton && bar.count == parts.count - 1 ? first { $0.name == "code" } : nil
    }

    /// The cells that hold code, if this is a table that only puts the numbers of its lines beside it.
    var cellsOfCode: [Element]? {
        let rows = elements.flatMap(\.elements).dropFirst(cellOfCodeTitle == nil ? 0 : 1)
        guard let first = rows.first?.elements, first.count == 2 else { return nil }
        let isGutter = first[0].name == "td" && first[0].holdsOnlyNumbers
        let isMarkedAsCode = first[0].has(class: "gutter") && first[1].has(class: "code")
        let holdsCode = isMarkedAsCode || first[1].first { $0.name == "pre" } != nil
        let isCode = holdsCode && rows.count == 1 && !first[0].text.trimmed.isEmpty
        let isLine = first[1].classes.contains { ["blob-code", "hljs-ln-code"].contains($0) }
        return isGutter && (isCode || isLine) ? rows.compactMap(\.elements.last) : nil
    }

    /// The cell that names the file, in the first row of such a table.
    var cellOfCodeTitle: Element? {
        firstElement?.firstElement?.firstElement.flatMap {
            $0.name == "th" && $0.has(class: "filename") ? $0 : nil
        }
    }

    /// The language of code, as highlighters and site generators name it on `code`, `pre` or an element around those.
    var codeLanguage: String? {
        guard hasAttributes else { return nil }
        if let name = self["data-language"] ?? self["data-lang"] ?? (name == "pre" ? self["lang"] : nil) {
            return name.trimmed
        }
        let classes = classes
        let markers = ["brush:", "sourceCode"] + (name == "figure" ? ["highlight"] : [])
        if let marker = classes.firstIndex(where: markers.contains), marker + 1 < classes.count {
            return classes[marker + 1].pieces(separatedBy: ";")[0]
        }
        for prefix in ["language-", "lang-", "highlight-source-", "highlight-", "brush:"] {
            if let name = classValue(after: prefix), !["", "default", "none"].contains(name) {
                return String(name.prefix { $0 != ";" })
            }
        }
        return nil
    }
}
