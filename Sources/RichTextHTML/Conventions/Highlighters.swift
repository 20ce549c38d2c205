import RichTextModel

/// What Pygments, Rouge, Chroma, Hexo, Prism, highlight.js, VitePress and GitHub put around code.
struct Highlighters: HTMLSource {
    let selectors: String =
        "button .linenos .lineno .lnt .ln .line-numbers-rows .linenumber .line-numbers-wrapper .lang"

    func role(of element: Element, matching selector: String) -> ElementRole? {
        let isInCode = element.ancestors.prefix(5).contains { $0.name == "pre" }
        switch selector {
        case "button": return copyButton(element, isInCode: isInCode)
        // It repeats the language that its parent names.
        case ".lang": return element.parent?.codeLanguage == element.text.trimmed ? .furniture(nil) : nil
        case ".line-numbers-wrapper" where element.text.allSatisfy({ $0.isNumber || $0.isWhitespace }):
            return .furniture("the numbers of lines")
        default: return isInCode ? .furniture("the numbers of lines") : nil
        }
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
    /// The cells that hold code, if this is a table that only puts the numbers of its lines beside it.
    var cellsOfCode: [Element]? {
        let rows = elements.flatMap(\.elements).dropFirst(cellOfCodeTitle == nil ? 0 : 1)
        guard let first = rows.first?.elements, first.count == 2 else { return nil }
        let numbers = first[0].text
        let isGutter = numbers.allSatisfy { $0.isNumber || $0.isWhitespace } && first[0].name == "td"
        let isCode = first[1].first { $0.name == "pre" } != nil && rows.count == 1 && !numbers.trimmed.isEmpty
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
