import RichTextModel
import RichTextRender

/// Text with `${name}` in it. Each value is escaped for the place where it stands, so that it stays text.
struct Template: Sendable {
    enum Language { case address, html, markdown, fileName }

    private struct Placeholder {
        let name: String
        let place: TemplatePlace
    }

    /// The text around the placeholders: one piece more than there are of those.
    private let literals: [String]
    private let placeholders: [Placeholder]
    private let language: Language

    var names: [String] { placeholders.map(\.name) }

    init(_ source: String, in language: Language, key: String) throws(SettingError) {
        var (literals, placeholders) = ([""], [Placeholder]())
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
                throw SettingError(
                    key,
                    "${\(String(name))} stands where no value is safe: put it in text or in a quoted attribute, outside scripts"
                )
            }
            placeholders.append(Placeholder(name: String(name).trimmed, place: place))
            literals.append("")
            rest = rest[name.endIndex...].dropFirst()
        }
        (self.literals, self.placeholders, self.language) = (literals, placeholders, language)
    }

    /// The text, and the addresses in it that values had a part in. Those have yet to pass the policy.
    func filled(with value: (String) -> String) -> (text: String, addresses: [String]) {
        let values = placeholders.map { value($0.name) }
        // The template's own fences grow until no value can close them.
        let longestRun =
            zip(placeholders, values).filter(\.0.place.isCode).map {
                $0.1.withBytes(MarkdownEscaping.longestBacktickRun)
            }.max() ?? 0
        var (text, addresses) = (Self.lengthening(literals[0], by: longestRun), [String]())
        for (index, placeholder) in placeholders.enumerated() {
            var escaped = escape(values[index], for: placeholder.place, padsCode: longestRun > 0)
            if case .address(let before, let isInTag) = placeholder.place {
                if before.isEmpty {
                    addresses.append(escaped + literals[index + 1].prefix { !"\"') ".contains($0) })
                }
                if isInTag {
                    escaped = HTMLTarget.escape(escaped)
                } else if language == .markdown {
                    escaped = MarkdownEscaping.destination(escaped)
                }
            }
            text += escaped + Self.lengthening(literals[index + 1], by: longestRun)
        }
        return (text, addresses)
    }

    private func escape(_ value: String, for place: TemplatePlace, padsCode: Bool) -> String {
        func isUnreserved(_ byte: UInt8) -> Bool { byte.isAlphanumeric || "-._~".utf8.contains(byte) }
        switch place {
        case .text:
            return language == .html
                ? HTMLTarget.escape(value)
                : language == .markdown ? MarkdownTarget.escape(value) : FileName.component(value)
        case .attribute: return HTMLTarget.escape(value)
        case .style:
            return value.unicodeScalars.map {
                $0.isASCII && (isUnreserved(UInt8($0.value)) || "#% ,".unicodeScalars.contains($0))
                    ? String($0) : "\\\(String($0.value, radix: 16)) "
            }.joined()
        case .codeSpan:
            return padsCode ? " \(ControlCharacters.neutralized(value)) " : ControlCharacters.neutralized(value)
        case .codeBlock: return value.lines.map(ControlCharacters.neutralized).joined(separator: "\n")
        case .shortcode(let isQuoted):
            return value.percentEncoded {
                isUnreserved($0) || $0 == "/" || $0 == ":"
                    || (isQuoted && ($0 >= 0x80 || " ,!?=&".utf8.contains($0)))
            }
        case .address(let before, _) where before.isEmpty:
            let address = value.hasPrefix("//") ? "https:" + value : value
            return ControlCharacters.neutralized(address).trimmed.percentEncoded { $0 != " " }
        case .address(let before, _):
            // A slug such as `guides/setup` keeps its slashes, where they can only make the path longer.
            let isInPath =
                !before.contains("?") && !before.contains("#")
                && before.utf8.count { $0 == "/" } > (before.contains("//") ? 2 : 0)
            let isPlainPath = value.pieces(separatedBy: "/").allSatisfy { !$0.isEmpty && !$0.hasPrefix(".") }
            // Browsers read a part of dots as a step up even where it is encoded once.
            if value.allSatisfy({ $0 == "." }) { return String(repeating: "%252E", count: value.count) }
            return value.percentEncoded { isUnreserved($0) || ($0 == "/" && isInPath && isPlainPath) }
        }
    }

    private static func lengthening(_ literal: String, by count: Int) -> String {
        guard count > 0 else { return literal }
        return zip(" " + literal, literal).map {
            $1 == "`" && $0 != "`" ? String(repeating: "`", count: count + 1) : String($1)
        }.joined()
    }
}
