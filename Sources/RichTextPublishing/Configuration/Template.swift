import RichTextModel
import RichTextRender

/// Text with `${name}` in it. Each value is escaped for the place where it stands, so that it stays text.
struct Template: Sendable {
    enum Language { case address, html, markdown, fileName }

    private struct Placeholder {
        let name: String
        let place: TemplatePlace
    }

    /// A template with its values in place.
    struct Filled {
        /// The rich text that is rendered in between, each with the text that comes before it.
        var sections: [(before: String, document: RichTextDocument)] = []
        /// The text after the last of those, which is all of it where there are none.
        var text: String
        /// The addresses that values had a part in. They have yet to pass the policy.
        var addresses: [String] = []
        /// Whether a value in code holds what a site generator would act on.
        var hasTemplateInCode: Bool = false
    }

    /// The text around the placeholders: one piece more than there are of those.
    private let literals: [String]
    private let placeholders: [Placeholder]
    private let language: Language
    /// An element that the template opens and doesn't close.
    let openElement: String?

    var names: [String] { placeholders.map(\.name) }

    init(_ source: String, in language: Language, key: String) throws(SettingError) {
        var literals = [""]
        var placeholders: [Placeholder] = []
        var scanner = TemplateScanner(language: language)
        var rest = source.unicodeScalars[...]
        while let scalar = rest.popFirst() {
            guard scalar == "$", rest.first == "{" else {
                literals[literals.count - 1].unicodeScalars.append(scalar)
                scanner.pass(scalar)
                continue
            }
            let name = rest.dropFirst().prefix { $0 != "}" }
            guard name.endIndex < rest.endIndex, !name.isEmpty else {
                throw SettingError(key, "a ${ has no name or no closing }")
            }
            guard let place = scanner.passPlaceholder() else {
                let advice = "put it in text or in a quoted attribute, outside scripts"
                throw SettingError(key, "${\(String(name))} stands where no value is safe: \(advice)")
            }
            placeholders.append(Placeholder(name: String(name).trimmed, place: place))
            literals.append("")
            rest = rest[name.endIndex...].dropFirst()
        }
        self.literals = literals
        self.placeholders = placeholders
        self.language = language
        openElement = scanner.openElement
    }

    /// `documents` gives the rich text for a name, which is used in place of its words where blocks can stand.
    func filled(with value: (String) -> String, documents: (String) -> RichTextDocument? = { _ in nil })
        -> Filled
    {
        let values = placeholders.map { value($0.name) }
        // The template's own fences grow until no value can close them.
        let code = zip(placeholders, values).compactMap { $0.place.isCode ? $1 : nil }
        let longestRun = code.map { $0.withBytes(MarkdownEscaping.longestBacktickRun) }.max() ?? 0
        var result = Filled(text: Self.lengthening(literals[0], by: longestRun))
        result.hasTemplateInCode = code.contains { $0.withBytes(MarkdownEscaping.hasTemplateSyntax) }
        for (index, placeholder) in placeholders.enumerated() {
            var following = Self.lengthening(literals[index + 1], by: longestRun)
            if holdsBlocks(at: index), let document = documents(placeholder.name) {
                result.sections.append((exchange(&result.text, with: following), document))
                continue
            }
            var value = values[index]
            if case .address(let before, _) = placeholder.place, !before.isEmpty, before.withoutQuery == before
            {
                // A slug may bring its own slashes. Two in a row at the start of an address would name a host.
                if result.text.hasSuffix("/"), value.hasPrefix("/"), !value.hasPrefix("//") {
                    value.removeFirst()
                }
                if following.hasPrefix("/"), (result.text + value).hasSuffix("/") { following.removeFirst() }
            }
            var escaped = escape(value, for: placeholder.place, padsCode: longestRun > 0)
            if case .address(let before, let isInTag) = placeholder.place {
                if before.isEmpty {
                    result.addresses.append(escaped + following.prefix { !"\"') ".contains($0) })
                }
                if isInTag {
                    escaped = HTMLTarget.escape(escaped)
                } else if language == .markdown {
                    escaped = MarkdownEscaping.destination(escaped)
                }
            }
            result.text += escaped + following
        }
        return result
    }

    /// In HTML, blocks can stand wherever text does. In Markdown, they need a line of their own.
    private func holdsBlocks(at index: Int) -> Bool {
        guard placeholders[index].place == .text else { return false }
        let before = literals[index].utf8.last
        let after = literals[index + 1].utf8.first
        let startsLine = before?.isNewline ?? (index == 0)
        let endsLine = after?.isNewline ?? (index == placeholders.count - 1)
        return language == .html || (startsLine && endsLine)
    }

    private func escape(_ value: String, for place: TemplatePlace, padsCode: Bool) -> String {
        switch place {
        case .text where language == .markdown: return MarkdownTarget.escape(value)
        case .text where language == .fileName: return FileName.component(value)
        case .text, .attribute: return HTMLTarget.escape(value)
        case .style: return value.unicodeScalars.map(Self.escapedForCSS).joined()
        case .codeSpan:
            return padsCode ? " \(ControlCharacters.neutralized(value)) " : ControlCharacters.neutralized(value)
        case .codeBlock: return value.lines.map(ControlCharacters.neutralized).joined(separator: "\n")
        case .shortcode(let isQuoted):
            return value.percentEncoded {
                $0.isUnreserved || $0 == "/" || $0 == ":"
                    || (isQuoted && ($0 >= 0x80 || " ,!?=&".utf8.contains($0)))
            }
        case .address(let before, _) where before.isEmpty:
            return ControlCharacters.neutralized(value.withScheme).trimmed.percentEncoded { $0 != " " }
        case .address(let before, _): return Self.escape(value, inAddressAfter: before)
        }
    }

    private static func escapedForCSS(_ scalar: Unicode.Scalar) -> String {
        let isPlain =
            scalar.isASCII && (UInt8(scalar.value).isUnreserved || "#% ,".unicodeScalars.contains(scalar))
        return isPlain ? String(scalar) : "\\\(String(scalar.value, radix: 16)) "
    }

    private static func escape(_ value: String, inAddressAfter before: String) -> String {
        // Browsers read a part of dots as a step up even where it is encoded once.
        if !value.isEmpty, value.allSatisfy({ $0 == "." }) {
            return String(repeating: "%252E", count: value.count)
        }
        // A slug such as `guides/setup` keeps its slashes, where they can only make the path longer.
        let isPastHost = before.utf8.count { $0 == "/" } > (before.contains("//") ? 2 : 0)
        let startsPath = value.hasPrefix("/") && !before.hasSuffix("/") && !before.hasSuffix(":")
        let isInPath = (isPastHost || startsPath) && before.withoutQuery == before
        let hasDoubleSlash = value.contains("//") || (value.hasPrefix("/") && !startsPath)
        let isPlainPath = !hasDoubleSlash && !value.pathParts.contains { $0.hasPrefix(".") }
        return value.percentEncoded { $0.isUnreserved || ($0 == "/" && isInPath && isPlainPath) }
    }

    private static func lengthening(_ literal: String, by count: Int) -> String {
        guard count > 0 else { return literal }
        return zip(" " + literal, literal).map {
            $1 == "`" && $0 != "`" ? String(repeating: "`", count: count + 1) : String($1)
        }.joined()
    }
}
