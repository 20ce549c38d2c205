import RichTextLiquid
import RichTextModel
import RichTextRender

/// Text with `${name}` in it, which is a short way to write a Liquid template that only puts in values.
struct Placeholders: Sendable {
    /// The elements that need no closing tag.
    private static let selfEnding: Set<String> = [
        "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr",
        "p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "option",
    ]

    private(set) var names: [String] = []
    /// The text around the placeholders: one piece more than there are of those.
    private var literals: [String] = [""]
    let language: Language
    /// Each `${name}` is the variable of that name, which `EntryScope` gives.
    let template: Template

    init(_ source: String, in language: Language, key: String) throws(SettingError) {
        var rest = source.unicodeScalars[...]
        while let scalar = rest.popFirst() {
            guard scalar == "$", rest.first == "{" else {
                literals[literals.count - 1].unicodeScalars.append(scalar)
                continue
            }
            let name = rest.dropFirst().prefix { $0 != "}" }
            guard name.endIndex < rest.endIndex, !name.isEmpty else {
                throw SettingError(key, "a ${ has no name or no closing }")
            }
            names.append(String(name).trimmed)
            literals.append("")
            rest = rest[name.endIndex...].dropFirst()
        }
        self.language = language
        template = Template(literals: literals, between: names, file: key)
        try checkPlaces(key: key)
    }

    /// A placeholder where no value is safe is a mistake at once, and not only for an entry that has the value.
    private func checkPlaces(key: String) throws(SettingError) {
        var writer = EscapingWriter(language: language, policy: AddressPolicy(schemes: []))
        writer.isFragment = true
        var current = 0
        do throws(TemplateError) {
            for index in names.indices {
                current = index
                writer.write(literal: literals[index])
                try writer.write(.text("x"), line: index)
            }
            writer.write(literal: literals[names.count])
            try writer.finish()
        } catch {
            let advice = "put it in text or in a quoted attribute, outside scripts"
            throw SettingError(
                key, "${\(names[error.line ?? current])} stands where no value is safe: \(advice)")
        }
    }

    /// The text with nothing escaped, for the name of a file.
    func filled(with value: (String) -> String) -> String {
        zip(literals, names.map(value) + [""]).map { $0 + $1 }.joined()
    }

    /// In HTML, blocks can stand wherever text does. In Markdown, they need a line of their own.
    func hasRoomForBlocks(at name: String) -> Bool {
        language == .html
            || names.indices.filter { names[$0] == name }.allSatisfy { index in
                let startsLine = literals[index].utf8.last?.isNewline ?? (index == 0)
                let endsLine = literals[index + 1].utf8.first?.isNewline ?? (index == names.count - 1)
                return language == .markdown && startsLine && endsLine
            }
    }

    /// The outermost element that the text opens and doesn't close.
    var openElement: String? {
        var open: [String] = []
        var text = literals.joined(separator: "x").lowercased()
        if language == .markdown {
            let outsideCode = text.split(separator: "`").enumerated().filter {
                $0.offset.isMultiple(of: 2) != text.hasPrefix("`")
            }
            text = outsideCode.map(\.element).joined()
        }
        for tag in text.pieces(separatedBy: "<").dropFirst() {
            let isEnd = tag.hasPrefix("/")
            let name = String(
                tag.dropFirst(isEnd ? 1 : 0).prefix { !$0.isWhitespace && $0 != ">" && $0 != "/" })
            // An autolink looks like a tag too, and so may a comparison in a script.
            let isElement =
                name.first?.isLetter ?? false && name.utf8.allSatisfy { $0.isAlphanumeric || $0 == "-" }
            guard isElement else { continue }
            if isEnd, let index = open.lastIndex(of: name) { open.remove(at: index) }
            let isInCode = ["script", "style"].contains(open.last)
            let endsItself = tag.contains("/>") || (Self.selfEnding.contains(name) && tag.contains(">"))
            if !isEnd, !isInCode, !endsItself { open.append(name) }
        }
        return open.first
    }
}
