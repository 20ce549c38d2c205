import RichTextModel

/// Quill writes every list flat, and from version 2 on as `<ol>`.
struct Quill: HTMLSource {
    let selectors: String = "li .ql-code-block-container .ql-formula"

    func role(of element: Element, matching selector: String) -> ElementRole? {
        switch selector {
        case "li": return item(element)
        case ".ql-formula": return element["data-value"].map { .maths($0, isBlock: false) }
        default:
            let lines = element.elements.filter { $0.has(class: "ql-code-block") }
            let language = lines.first?["data-language"].flatMap { $0 == "plain" ? nil : $0 }
            return .code(lines.map(\.text).joined(separator: "\n"), language: language)
        }
    }

    private func item(_ item: Element) -> ElementRole? {
        let level = item.classValue(after: "ql-indent-").flatMap { Int($0) }
        let checked = item["data-checked"] ?? item.parent?["data-checked"]
        let kind = item["data-list"] ?? checked.map { $0 == "true" ? "checked" : "unchecked" }
        guard kind != nil || level != nil else { return nil }
        let isOrdered = kind.map { $0 == "ordered" } ?? (item.parent?.name == "ol")
        return .item(
            level: max(level ?? 0, 0), isOrdered: isOrdered,
            isChecked: ["checked": true, "unchecked": false][kind])
    }
}

/// Word Online says with ARIA what a paragraph is, and wraps each item in a list of its own.
struct WordOnline: HTMLSource {
    let selectors: String = "li p div .EOP"

    func role(of element: Element, matching selector: String) -> ElementRole? {
        switch selector {
        case ".EOP": return .furniture(nil)
        case "li":
            guard let level = element["data-aria-level"].flatMap({ Int($0) }) else { return nil }
            let start = element.parent?["start"].flatMap { Int($0) } ?? 1
            return .item(level: max(level, 1) - 1, isOrdered: element.parent?.name == "ol", start: start)
        default:
            guard element["role"] == "heading" else { return nil }
            return .heading(level: min(max(element["aria-level"].flatMap { Int($0) } ?? 2, 1), 6))
        }
    }
}
