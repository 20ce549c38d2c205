import RichTextModel

/// How the text in an element looks, from its tag and its CSS.
struct TextStyle {
    /// A link, with a number that tells it from a neighbour with the same address.
    struct Link {
        let number: Int
        let uri: String
    }

    struct Heading {
        let level: Int
        let line: Int
        let id: String?
    }

    private static let marksByTag: [String: Mark] = [
        "b": .bold, "strong": .bold, "dt": .bold, "i": .italic, "em": .italic, "cite": .italic, "dfn": .italic,
        "var": .italic, "figcaption": .italic,
        "u": .underline, "ins": .underline, "code": .code, "kbd": .code, "samp": .code, "tt": .code,
        "sup": .superscript, "sub": .subscript, "s": .strikethrough, "del": .strikethrough,
        "strike": .strikethrough,
    ]
    private static let order: [Mark] = [
        .bold, .italic, .underline, .strikethrough, .superscript, .subscript, .code,
    ]

    private(set) var marks: [Mark] = []
    var link: Link?
    /// The heading that the text is in.
    var heading: Heading?
    /// The `dir` of the nearest block that has one.
    var direction: StatedDirection?
    var keepsSpaces: Bool = false
    var keepsNewlines: Bool = false
    /// Whether a whole sentence is raised or lowered, which READMEs do to make it small.
    var isSmall: Bool = false

    func marks(adding own: [Mark]) -> [Mark] {
        own.isEmpty ? marks : Self.order.filter { marks.contains($0) || own.contains($0) }
    }

    mutating func set(_ mark: Mark, _ isOn: Bool = true) {
        marks = isOn ? marks(adding: [mark]) : marks.filter { $0 != mark }
    }

    mutating func apply(_ element: Element, _ css: Declarations) {
        if let mark = Self.marksByTag[element.name] { set(mark) }

        guard !css.isEmpty else { return }

        // Editors style every heading bold and every link underlined, which says nothing about the text.
        if let weight = css["font-weight"], weight != "inherit" {
            set(.bold, (weight.hasPrefix("bold") || Int(weight) ?? 0 >= 600) && heading == nil)
        }
        if let slant = css["font-style"], slant != "inherit" {
            set(.italic, slant == "italic" || slant.hasPrefix("oblique"))
        }
        let lines = (css["text-decoration"] ?? "") + (css["text-decoration-line"] ?? "")
        if lines.contains("underline"), link == nil, element.name != "a", element.firstElement?.name != "a" {
            set(.underline)
        }
        if lines.contains("line-through") { set(.strikethrough) }
        if css["vertical-align"] == "super" {
            set(.superscript)
        } else if css["vertical-align"] == "sub" {
            set(.subscript)
        }
        if element.name == "span", let font = css["font-family"],
            ["mono", "courier", "consolas", "menlo"].contains(where: font.contains)
        {
            set(.code)
        }
        if let spacing = css["white-space"] {
            keepsNewlines = spacing.hasPrefix("pre") || spacing == "break-spaces"
            keepsSpaces = keepsNewlines && spacing != "pre-line"
        }
    }
}

/// CSS declarations, in lower case.
struct Declarations {
    private var values: [(name: String, value: String)] = []

    init(_ css: String = "") {
        guard !css.isEmpty else { return }
        values = css.lowercased().pieces(separatedBy: ";").compactMap { declaration in
            let parts = declaration.pieces(separatedBy: ":")
            return parts.count == 2 ? (parts[0].trimmed, parts[1].pieces(separatedBy: "!")[0].collapsed) : nil
        }
    }

    /// The rules of a style sheet whose selector is one class, which is how Google Docs' downloads mark text.
    static func byClass(in sheet: String) -> [String: Declarations] {
        var rules: [String: Declarations] = [:]
        for rule in sheet.pieces(separatedBy: "}") {
            let parts = rule.pieces(separatedBy: "{")
            guard parts.count == 2, case let selector = parts[0].trimmed, selector.hasPrefix(".c"),
                selector.dropFirst(2).allSatisfy(\.isNumber)
            else { continue }
            rules[String(selector.dropFirst())] = Declarations(parts[1])
        }
        return rules
    }

    var isEmpty: Bool { values.isEmpty }

    subscript(name: String) -> String? { values.last { $0.name == name }?.value }

    static func + (left: Declarations, right: Declarations) -> Declarations {
        var sum = left
        sum.values += right.values
        return sum
    }
}
