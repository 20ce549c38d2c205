import RichTextModel

/// Obsidian's callouts with titles, and its wiki links.
struct Obsidian: MarkdownConvention {
    /// GitHub has these too, without titles.
    private static let alerts: [String] = ["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"]

    func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        guard line.text.hasPrefix("[!"), line.prefix.trimmed.hasSuffix(">") else { return false }
        let kind = line.text.dropFirst(2).prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
        let rest = line.text.dropFirst(2 + kind.count)
        let depth = line.prefix.count { $0 == ">" }
        let isFirst = document[line.index - 1].prefix.count { $0 == ">" } < depth
        guard !kind.isEmpty, isFirst, rest.hasPrefix("]"), !rest.hasPrefix("]("), !rest.hasPrefix("][") else {
            return false
        }

        let fold = rest.dropFirst().first.flatMap { "+-".contains($0) ? $0 : nil }
        let title = String(rest.dropFirst(fold == nil ? 1 : 2)).trimmed
        let isOnlyLine = !document[line.index + 1].prefix.contains(">")
        if Self.alerts.contains(kind.uppercased()), fold == nil, title.isEmpty || isOnlyLine { return false }
        let callout = RichTextNode.callout(kind.lowercased(), label: title.isEmpty ? nil : title, [])
        let container = fold.map {
            RichTextNode.disclosure(title: [.text(callout.plainText)], isOpen: $0 == "+", [])
        }
        document.openQuote(at: line, prefix: line.prefix, as: container ?? callout)
        return true
    }

    func rewriteInline(_ text: String, of line: MarkdownLine, in document: inout MarkdownLines) -> String? {
        guard text.withBytes({ $0.contains("[[") }), !line.text.hasPrefix("<") else { return nil }
        func isLink(_ inside: String, _ before: UInt8, _ after: UInt8) -> Bool {
            let isName =
                inside == inside.trimmed && inside.contains(where: \.isLetter)
                && !inside.contains { "[]\"".contains($0) }
            let isMarkdown = "([]".utf8.contains(after) || before == "[" || before.isAlphanumeric
            return isName && !isMarkdown && !inside.contains("TOC")
                && !document.definedLabels.contains(inside.lowercased().filter { $0 != " " })
        }
        let embedded = text.replacingSpans(from: "![[", to: "]]") {
            isLink($0, $1, $2) ? Self.link($0, isEmbed: true) : nil
        }
        let linked = (embedded ?? text).replacingSpans(from: "[[", to: "]]") {
            isLink($0, $1, $2) ? Self.link($0, isEmbed: false) : nil
        }
        return linked ?? embedded
    }

    /// `Page#Heading|words`, or `picture.png|300`. In a table, the bar has a backslash before it.
    private static func link(_ inside: String, isEmbed: Bool) -> String {
        let parts = inside.replacing("\\|", with: "|").pieces(separatedBy: "|")
        let target = parts[0].pieces(separatedBy: "#")
        let type = AssetFile.mediaType(ofFile: target[0])
        if isEmbed, type?.hasPrefix("image/") ?? false {
            let description = parts.dropFirst().first { !$0.allSatisfy { $0.isNumber || $0 == "x" } }
            return "![\(description ?? "")](\(target[0].asDestination))"
        }
        let file =
            target[0].isEmpty || type != nil || target[0].hasSuffix(".md") ? target[0] : target[0] + ".md"
        var anchors = Anchors()
        let heading = target.dropFirst().last.flatMap { $0.hasPrefix("^") ? nil : "#" + anchors.next(for: $0) }
        let words = parts.count > 1 ? parts[1] : target.filter { !$0.isEmpty }.joined(separator: " › ")
        return "[\(words)](\(file.asDestination)\(heading ?? ""))"
    }
}
