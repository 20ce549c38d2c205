import RichTextModel

/// MDX's imports, exports, comments and components. Nothing in it is run.
struct MDX: MarkdownConvention {
    private struct OpenComponent {
        let name: String
        let isContainer: Bool
    }

    private static let callouts: [String] = [
        "note", "tip", "info", "warning", "caution", "danger", "callout", "admonition", "aside", "alert",
    ]

    private var open: [OpenComponent] = []
    private var comments: CloserSearch = CloserSearch()

    mutating func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        let startsBlock =
            document[line.index - 1].text.isEmpty || document.extensions.markers[line.index] != nil
        if startsBlock, line.prefix.isEmpty, line.text.hasPrefix("import ") || line.text.hasPrefix("export ") {
            document.note("MDX's imports and exports are left out", at: line)
            document.remove(line.index..<Self.endOfStatements(from: line, in: document))
            return true
        }
        if line.text.hasPrefix("{/*") {
            let closes: (String) -> Bool = { $0.contains("*/}") }
            guard
                let end = closes(line.text)
                    ? line.index : comments.next(after: line, in: document, where: closes),
                document[end].text.hasSuffix("*/}")
            else { return false }
            document.note("a comment is left out", at: line)
            document.remove(line.index...end)
            return true
        }
        if let name = open.last?.name, line.text == "</\(name)>" {
            document.replace(line, with: open.removeLast().isContainer ? .close : .blocks([]))
            return true
        }
        return rewriteComponent(line, in: &document)
    }

    func rewriteInline(_ text: String, of line: MarkdownLine, in document: inout MarkdownLines) -> String? {
        let uncommented = text.replacingSpans(from: "{/*", to: "*/}") { comment, _, _ in
            let isID = line.text.hasPrefix("#") && comment.trimmed.hasPrefix("#")
            if isID { document.extensions.headingIDs[line.number] = String(comment.trimmed.dropFirst()) }
            return ""
        }
        // A component without content would vanish as HTML.
        let escaped = (uncommented ?? text).replacingSpans(from: "<", to: "/>") { tag, _, _ in
            tag.first?.isUppercase ?? false && !tag.contains("<") ? "\\<\(tag)/>" : nil
        }
        return escaped ?? uncommented
    }

    /// Statements end at a blank line outside any brackets.
    private static func endOfStatements(from line: MarkdownLine, in document: MarkdownLines) -> Int {
        var depth = 0
        var firstBlank: Int?
        for index in document.lines.indices[line.index...].prefix(5 * MarkdownLines.longestTag) {
            let bytes = document.lines[index].utf8
            if document[index].text.isEmpty {
                if depth <= 0 { return index }
                firstBlank = firstBlank ?? index
            }
            depth += bytes.count { "({[".utf8.contains($0) } - bytes.count { ")}]".utf8.contains($0) }
        }
        let end = min(line.index + 5 * MarkdownLines.longestTag, document.lines.count)
        return depth <= 0 ? end : firstBlank ?? end
    }

    /// A tag that has its lines to itself.
    private mutating func rewriteComponent(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        guard line.text.hasPrefix("<"), line.text.dropFirst().first?.isUppercase ?? false,
            let (tag, indices) = document.text(from: line, endingWith: ">"), !tag.contains("</")
        else { return false }
        let isEmpty = tag.hasSuffix("/>")
        let words = String(tag.dropFirst().dropLast(isEmpty ? 2 : 1)).arguments
        let name = words[0]
        document.remove(indices)
        if isEmpty {
            let source = words[named: "src"].flatMap { $0.hasPrefix("{") ? nil : $0 }
            let isPicture = ["Image", "Img", "Picture", "Figure"].contains(name)
            let picture = source.map {
                RichTextNode.embed(ResourceLink(.picture(url: $0, description: words[named: "alt"] ?? "")))
            }
            let caption = words[named: "caption"].map { RichTextNode.paragraph([.text($0, marks: [.italic])]) }
            let blocks =
                isPicture && picture != nil
                ? [picture, caption].compactMap(\.self) : [.paragraph([.text(tag)])]
            document.replace(line, with: .blocks(blocks))
            return true
        }

        let title = words[named: "title"] ?? words[named: "label"]
        let isCallout = Self.callouts.contains(name.lowercased())
        if isCallout {
            let isGeneral = ["Callout", "Admonition", "Aside", "Alert"].contains(name)
            let kind = words[named: "type"] ?? (isGeneral ? "note" : name.lowercased())
            document.replace(line, with: .open(.callout(kind, label: title, [])))
        } else {
            document.note("rich text has no component \(name), so only its content is kept", at: line)
            let heading = title.map { RichTextNode.text($0, marks: [.bold]) }
            let linked = heading.map { heading in
                words[named: "href"].map { .link(to: $0, [heading]) } ?? heading
            }
            document.replace(line, with: .blocks(linked.map { [.paragraph([$0])] } ?? []))
        }
        open.append(OpenComponent(name: name, isContainer: isCallout))
        Self.outdent(after: indices.upperBound, to: line.prefix, in: &document)
        return true
    }

    /// MDX has no indented code, so the content of a component may be indented at will.
    private static func outdent(after index: Int, to prefix: String, in document: inout MarkdownLines) {
        let rest = document.lines.indices[(index + 1)...]
        guard let first = rest.first(where: { !document[$0].text.isEmpty }) else { return }
        let indent = document.lines[first].prefix { $0 == " " || $0 == "\t" }
        guard indent.count > prefix.count, indent.hasPrefix(prefix) else { return }
        for index in rest where !document.lines[index].trimmed.isEmpty {
            guard document.lines[index].hasPrefix(indent) else { return }
            document.lines[index] = prefix + document.lines[index].dropFirst(indent.count)
        }
    }
}
