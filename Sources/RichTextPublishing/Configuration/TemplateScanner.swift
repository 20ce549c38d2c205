import RichTextModel

/// The kind of place where a placeholder stands.
enum TemplatePlace: Sendable, Equatable {
    case text, attribute, style, codeSpan, codeBlock
    /// In an address, after the text `before`. With none before it, the value is the address.
    case address(before: String, isInTag: Bool)
    /// In a site generator's `{{ … }}` or `{% … %}`, which knows no backslashes or entities.
    case shortcode(isQuoted: Bool)

    var isCode: Bool { self == .codeSpan || self == .codeBlock }
}

/// Follows the literal text of a template just far enough to know what kind of place it has reached.
struct TemplateScanner {
    private enum State: Equatable {
        case text, tag, script
        case value(quote: Unicode.Scalar, attribute: String)
        case destination
        case shortcode(isQuoted: Bool)
        case code(fence: Int)
    }

    /// The elements that need no closing tag.
    private static let selfEnding: Set<String> = [
        "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr",
        "p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "option",
    ]

    private let language: Template.Language
    private var openElements: [String] = []
    private var state: State = .text
    /// The text since the state began, in lower case.
    private var seen: String = ""
    private var tagName: String = ""
    private var backticks: Int = 0

    init(language: Template.Language) {
        self.language = language
        if language == .address { state = .destination }
    }

    /// The outermost element whose tag or content has not ended.
    var openElement: String? {
        switch state {
        case .tag, .value: openElements.first ?? (tagName.isEmpty ? seen : tagName)
        default: openElements.first
        }
    }

    private mutating func close(_ name: String) {
        if let index = openElements.lastIndex(of: name) { openElements.remove(at: index) }
    }

    private mutating func enter(_ next: State) {
        state = next
        seen = ""
    }

    mutating func pass(_ scalar: Unicode.Scalar) {
        guard language == .html || language == .markdown else { return seen.unicodeScalars.append(scalar) }
        if language == .markdown, scalar == "`" {
            backticks += 1
            return
        }
        endBackticks()
        let last = seen.unicodeScalars.last
        seen += String(scalar).lowercased()
        switch state {
        case .text where last == "<" && scalar.properties.isAlphabetic:
            state = .tag
            seen = String(scalar).lowercased()
            tagName = ""
        case .text where scalar == ">":
            close(seen.dropLast().split(separator: "</").last.map { String($0).trimmed } ?? "")
        case .text where language == .markdown && last == "]" && (scalar == "(" || scalar == ":"):
            enter(.destination)
        case .text where language == .markdown && last == "{" && (scalar == "{" || scalar == "%"):
            enter(.shortcode(isQuoted: false))
        case .tag:
            if tagName.isEmpty, scalar == " " || scalar == ">" || scalar == "\n" {
                tagName = String(seen.dropLast())
            }
            // An autolink looks like a tag too.
            if scalar == ">", last != "/", !Self.selfEnding.contains(tagName),
                tagName.utf8.allSatisfy({ $0.isAlphanumeric || $0 == "-" })
            {
                openElements.append(tagName)
            }
            if scalar == ">" { enter(tagName == "script" || tagName == "style" ? .script : .text) }
            guard scalar == "\"" || scalar == "'" else { return }
            let name = seen.dropLast().split { $0.isWhitespace || $0 == "=" }.last ?? ""
            enter(.value(quote: scalar, attribute: String(name)))
        case .value(let quote, _) where scalar == quote: enter(.tag)
        case .script where seen.hasSuffix("</" + tagName):
            close(tagName)
            enter(.text)
        case .destination where seen == " " || seen == "<": seen = ""
        case .destination where scalar == ")" || scalar == " " || scalar == "\n": enter(.text)
        case .shortcode(let isQuoted) where scalar == "\"": state = .shortcode(isQuoted: !isQuoted)
        case .shortcode(isQuoted: false) where scalar == "}" && (last == "}" || last == "%"): enter(.text)
        default: break
        }
    }

    private mutating func endBackticks() {
        let count = exchange(&backticks, with: 0)
        if count > 0, state == .text {
            enter(.code(fence: count))
        } else if count > 0, state == .code(fence: count) {
            enter(.text)
        }
    }

    /// The place of a placeholder that comes next, or nil if no escaping makes a value safe there.
    mutating func passPlaceholder() -> TemplatePlace? {
        endBackticks()
        defer { seen += "x" }
        switch state {
        case .text where seen.hasSuffix("<") || seen.hasSuffix("</"): return nil
        case .text: return .text
        case .tag, .script: return nil
        case .destination: return .address(before: seen, isInTag: false)
        case .shortcode(let isQuoted): return .shortcode(isQuoted: isQuoted)
        case .code(let fence):
            return fence < 3 ? .codeSpan : seen.hasNewline ? .codeBlock : .shortcode(isQuoted: false)
        case .value(_, let name)
        where name.hasPrefix("on") || name == "srcdoc" || seen.trimmed.hasPrefix("javascript:"): return nil
        case .value(_, let name):
            return AddressPolicy.attributes.contains(name)
                ? .address(before: seen.trimmed, isInTag: true) : name == "style" ? .style : .attribute
        }
    }
}
