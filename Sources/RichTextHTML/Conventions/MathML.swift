import RichTextModel

extension Element {
    private static let accents: [String: String] = [
        "¯": "bar", "‾": "bar", "―": "overline", "^": "hat", "ˆ": "hat", "~": "tilde", "˜": "tilde", "˙": "dot",
        "¨": "ddot", "→": "vec", "\u{20D7}": "vec",
    ]

    /// MathML as TeX, as far as that takes to keep its meaning.
    var tex: String {
        guard !name.hasPrefix("annotation") else { return "" }
        let parts = elements.map(\.tex)
        guard !parts.isEmpty else { return text.trimmed }
        let groups = parts.map { $0.count == 1 ? $0 : "{\($0)}" }
        if name == "mover", parts.count == 2, let accent = Self.accents[parts[1]] {
            return "\\\(accent){\(parts[0])}"
        }
        switch (name, parts.count) {
        case ("msup", 2), ("mover", 2): return "\(groups[0])^\(groups[1])"
        case ("msub", 2), ("munder", 2): return "\(groups[0])_\(groups[1])"
        case ("msubsup", 3), ("munderover", 3): return "\(groups[0])_\(groups[1])^\(groups[2])"
        case ("mmultiscripts", _): return scripts(groups)
        case ("mfrac", 2) where hasNoBar: return "{\(parts[0]) \\atop \(parts[1])}"
        case ("mfrac", 2): return "\\frac{\(parts[0])}{\(parts[1])}"
        case ("mroot", 2): return "\\sqrt[\(parts[1])]{\(parts[0])}"
        case ("msqrt", _): return "\\sqrt{\(parts.joined())}"
        case ("mfenced", _):
            return (self["open"] ?? "(") + parts.joined(separator: ",") + (self["close"] ?? ")")
        case ("mtable", _): return "\\begin{matrix}\(parts.joined(separator: " \\\\ "))\\end{matrix}"
        case ("mtr", _): return parts.joined(separator: " & ")
        default: return parts.joined()
        }
    }

    /// A fraction without its bar is how MathML writes "n choose k".
    private var hasNoBar: Bool {
        self["linethickness"].flatMap { Double($0.prefix { $0.isNumber || $0 == "." }) } == 0
    }

    /// The base is followed by pairs of a subscript and a superscript. Those after `mprescripts` stand before it.
    private func scripts(_ groups: [String]) -> String {
        func joined(_ scripts: ArraySlice<String>) -> String {
            scripts.enumerated().filter { $1 != "{}" }.map { ($0.isMultiple(of: 2) ? "_" : "^") + $1 }.joined()
        }
        let divider = max(elements.firstIndex { $0.name == "mprescripts" } ?? groups.count, 1)
        let before = joined(groups.dropFirst(divider + 1))
        return (before.isEmpty ? "" : "{}" + before) + groups[0] + joined(groups[1..<divider])
    }
}
