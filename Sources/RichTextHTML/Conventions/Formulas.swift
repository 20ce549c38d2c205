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
        guard let math = element.first(where: { $0.name == HTMLGuardrail.mathTag }) else {
            return drawing(element)
        }
        let annotation = math.first { $0.name == "annotation" && $0["encoding"]?.contains("tex") ?? false }
        let isBlock = math["display"] == "block" || element.has(class: "katex-display")
        return .maths(annotation?.text ?? math["alttext"] ?? math.tex, isBlock: isBlock)
    }

    /// MathJax draws with SVG or CSS, and can be set to leave out the MathML.
    private func drawing(_ element: Element) -> ElementRole? {
        guard element.name == "mjx-container", element.text.trimmed.isEmpty else { return nil }
        guard let tex = element.first(where: { $0["data-latex"] != nil })?["data-latex"] else {
            return .unreadable("a formula is only drawn, without its TeX or MathML, so it is left out")
        }
        return .maths(tex, isBlock: element["display"] == "true")
    }

    /// Sphinx, pandoc and MkDocs leave the TeX for a script to draw.
    private func delimited(_ element: Element) -> ElementRole? {
        let text = element.text.trimmed
        guard element.elements.isEmpty, text.hasPrefix("\\(") || text.hasPrefix("\\[") else { return nil }
        return .maths(String(text.dropFirst(2).dropLast(2)), isBlock: text.hasPrefix("\\["))
    }
}
