import RichTextModel

/// Callouts between lines of colons, as Docusaurus, VitePress, MyST and pandoc write them.
struct ColonBlocks: MarkdownConvention {
    /// An opening line is rewritten only once it has been closed.
    private var open: [(line: MarkdownLine, callout: RichTextNode)] = []

    mutating func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        guard line.text.hasPrefix(":::") else { return false }
        let words = String(line.text.drop { $0 == ":" }).trimmed
        if let callout = Self.callout(words) { open.append((line, callout)) }
        guard words.isEmpty, let opener = open.popLast() else { return false }
        document.replace(opener.line, with: .open(opener.callout))
        document.replace(line, with: .close)
        return true
    }

    /// Docusaurus writes `note[Title]` or `note Title`, MyST `{note}`, and pandoc `{.note}`.
    private static func callout(_ words: String) -> RichTextNode? {
        let start = words.drop { "{. ".contains($0) }
        let name = start.prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
        guard let kind = name.split(separator: "-").last else { return nil }
        var title = String(start.dropFirst(name.count).drop { $0 == "}" }).trimmed
        if title.hasPrefix("["), title.hasSuffix("]") { title = String(title.dropFirst().dropLast()) }
        var callout = BlockquoteNode(callout: kind.lowercased(), label: title.isEmpty ? nil : title, [])
        callout.hasColons = true
        return .blockquote(callout)
    }
}
