import RichTextModel

/// KaTeX, MathJax and Wikipedia write a formula several times: as TeX, as MathML and as what is drawn.
struct Formulas: HTMLSource {
    let selectors: String = """
        \(HTMLGuardrail.mathTag) mjx-container .katex .katex-display .mwe-math-element script .math .arithmatex
        .MathJax_Preview .MathJax .MathJax_Display .MathJax_SVG .MathJax_SVG_Display .MathJax_CHTML .MJXc-display
        """

    func role(of element: Element, matching selector: String) -> ElementRole? {
        switch selector {
        case "script":
            guard let type = element["type"], type.hasPrefix("math/tex") else { return nil }
            return .maths(element.text, isBlock: type.contains("display"))
        case ".math", ".arithmatex": return delimited(element)
        default:
            // MathJax 2 keeps the TeX in a script after what it draws.
            let isDrawn =
                selector.hasPrefix(".M")
                && element.followingElements.prefix(2).contains { $0["type"]?.hasPrefix("math/tex") ?? false }
            return isDrawn ? .furniture(nil) : formula(element)
        }
    }

    private func formula(_ element: Element) -> ElementRole? {
        guard let math = element.first(where: { $0.name == HTMLGuardrail.mathTag }) else { return nil }
        let annotation = math.first { $0.name == "annotation" && $0["encoding"]?.contains("tex") ?? false }
        let isBlock = math["display"] == "block" || element.has(class: "katex-display")
        return .maths(annotation?.text ?? math["alttext"] ?? tex(of: math), isBlock: isBlock)
    }

    /// Sphinx, pandoc and MkDocs leave the TeX for a script to draw.
    private func delimited(_ element: Element) -> ElementRole? {
        let text = element.text.trimmed
        guard element.elements.isEmpty, text.hasPrefix("\\(") || text.hasPrefix("\\[") else { return nil }
        return .maths(String(text.dropFirst(2).dropLast(2)), isBlock: text.hasPrefix("\\["))
    }

    /// MathML as TeX, as far as that takes to keep its meaning.
    private func tex(of element: Element) -> String {
        guard !element.name.hasPrefix("annotation") else { return "" }
        let parts = element.elements.map(tex)
        guard !parts.isEmpty else { return element.text.trimmed }
        let groups = parts.map { $0.count == 1 ? $0 : "{\($0)}" }
        switch (element.name, parts.count) {
        case ("msup", 2), ("mover", 2): return "\(groups[0])^\(groups[1])"
        case ("msub", 2), ("munder", 2): return "\(groups[0])_\(groups[1])"
        case ("msubsup", 3), ("munderover", 3): return "\(groups[0])_\(groups[1])^\(groups[2])"
        case ("mfrac", 2): return "\\frac{\(parts[0])}{\(parts[1])}"
        case ("mroot", 2): return "\\sqrt[\(parts[1])]{\(parts[0])}"
        case ("msqrt", _): return "\\sqrt{\(parts.joined())}"
        case ("mfenced", _): return "(\(parts.joined(separator: ",")))"
        case ("mtable", _): return "\\begin{matrix}\(parts.joined(separator: " \\\\ "))\\end{matrix}"
        case ("mtr", _): return parts.joined(separator: " & ")
        default: return parts.joined()
        }
    }
}
