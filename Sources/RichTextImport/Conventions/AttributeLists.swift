import RichTextModel

/// Attributes in braces: kramdown's `{: .notice}`, and the `{#id}` that most generators read after a heading.
struct AttributeLists: MarkdownConvention {
    func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        guard line.text.hasSuffix("}"), let start = line.text.lastIndex(of: "{") else { return false }
        let before = String(line.text[..<start])
        guard !before.hasSuffix("\\"),
            let words = Self.attributes(in: String(line.text[start...].dropFirst().dropLast()))
        else { return false }
        let id = words.first { $0.hasPrefix("#") }.map { String($0.dropFirst()) }

        if before.isEmpty {
            let previous = document[line.index - 1]
            if previous.text.hasPrefix("#") { document.extensions.headingIDs[previous.number] = id }
            // kramdown puts the table of contents in place of the list before this.
            let isContents = words == ["toc"] && ["* ", "- ", "1. "].contains(where: previous.text.hasPrefix)
            document.remove(isContents ? [previous.index, line.index] : [line.index])
        } else {
            let next = document[line.index + 1].text
            let isUnderlined =
                next.count > 1 && (next.allSatisfy { $0 == "=" } || next.allSatisfy { $0 == "-" })
            guard line.text.hasPrefix("#") || isUnderlined, before.hasSuffix(" ") else { return false }
            document.extensions.headingIDs[line.number] = id
            document.replace(line, with: before.trimmed)
        }
        if id == nil || words.count > 1 { document.note(Self.message, at: line) }
        return true
    }

    func rewriteInline(_ text: String, of line: MarkdownLine, in document: inout MarkdownLines) -> String? {
        let rewritten = text.replacingSpans(from: "{", to: "}") { inside, before, _ in
            let followsSpan = ")]*_".utf8.contains(before) || (before == 0 && inside.hasPrefix(":"))
            return followsSpan && Self.attributes(in: inside) != nil ? "" : nil
        }
        if rewritten != nil { document.note(Self.message, at: line) }
        return rewritten
    }

    private static let message: String = "rich text has no attributes, so those in braces are left out"

    /// Nil unless every word is an id, a class or has a value, so that `{x}` and `{.5}` stay text.
    private static func attributes(in text: String) -> [String]? {
        let isKramdown = text.hasPrefix(":") && !text.hasPrefix("::")
        let words = String(text.dropFirst(isKramdown ? 1 : 0)).arguments
        func isAttribute(_ word: String) -> Bool {
            let name = word.drop { $0 == "#" || $0 == "." }.prefix { $0 != "=" }
            let isName =
                name.first?.isLetter ?? false
                && name.allSatisfy { $0.isLetter || $0.isNumber || "-_.:".contains($0) }
            let hasValue = name.count > 2 && word.dropFirst(name.count).hasPrefix("=")
            return isName
                && (word.hasPrefix("#") || word.hasPrefix(".") || hasValue || (isKramdown && word == "toc"))
        }
        return !words.isEmpty && words.allSatisfy(isAttribute) ? words : nil
    }
}
