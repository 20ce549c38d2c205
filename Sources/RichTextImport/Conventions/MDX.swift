import RichTextModel

/// MDX's imports, exports, comments and components. Nothing in it is run.
struct MDX: MarkdownConvention {
    private struct OpenComponent {
        let name: String
        let isContainer: Bool
    }

    private var open: [OpenComponent] = []
    private var comments: CloserSearch = CloserSearch()
    private var pictures: MDXPictures = MDXPictures()

    mutating func rewriteBlock(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        let startsBlock =
            document[line.index - 1].text.isEmpty || document.extensions.markers[line.index] != nil
        let keyword = line.text.prefix { !$0.isWhitespace }
        if startsBlock, line.prefix.isEmpty, ["import", "export"].contains(keyword), keyword != line.text {
            document.note("MDX's imports and exports are left out", at: line)
            let statements = line.index..<Self.endOfStatements(from: line, in: document)
            for index in statements { pictures.note(statement: document[index].text) }
            document.remove(statements)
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
        return rewriteComponent(line, in: &document) || rewriteCalloutOfOneLine(line, in: &document)
    }

    func rewriteInline(_ text: String, of line: MarkdownLine, in document: inout MarkdownLines) -> String? {
        let uncommented = text.replacingSpans(from: "{/*", to: "*/}") { comment, _, _ in
            let isID = line.text.hasPrefix("#") && comment.trimmed.hasPrefix("#")
            if isID { document.extensions.headingIDs[line.number] = String(comment.trimmed.dropFirst()) }
            return ""
        }
        let resolved = pictures.resolved(in: uncommented ?? text) ?? uncommented
        // A component without content would vanish as HTML.
        let escaped = (resolved ?? text).replacingSpans(from: "<", to: "/>") { tag, _, _ in
            tag.first?.isUppercase ?? false && !tag.contains("<") ? "\\<\(tag)/>" : nil
        }
        let rewritten = escaped ?? resolved
        return rewriteTags(in: rewritten ?? text, of: line) ?? rewritten
    }

    /// A component within a line keeps its title and its link, which HTML would drop with its tags.
    private func rewriteTags(in text: String, of line: MarkdownLine) -> String? {
        guard text.contains("<") else { return nil }
        // The closing tag may be in another piece of the line, after a code span.
        let tags = line.text.spans(from: "<", to: ">")
        let closed = Set(tags.filter { $0.hasPrefix("/") }.map { String($0.dropFirst()) })
        let labelled = tags.compactMap(MDXTag.init).filter { $0.title ?? $0.address != nil }
        let kept = closed.intersection(labelled.map(\.name))
        guard !kept.isEmpty else { return nil }
        return text.replacingSpans(from: "<", to: ">") { inside, _, _ in
            if inside.hasPrefix("/") { return kept.contains(String(inside.dropFirst())) ? "</a>" : nil }
            guard let tag = MDXTag(inside), kept.contains(tag.name) else { return nil }
            let href = tag.address.map { " href=\"\($0.replacing("\"", with: "%22"))\"" } ?? ""
            return "<a\(href)>" + (tag.title.map { "<b>\($0.withEscapedPunctuation)</b> " } ?? "")
        }
    }

    /// Markdown has no marker within a line, so the line becomes a quote. That takes blank lines around it.
    private func rewriteCalloutOfOneLine(_ line: MarkdownLine, in document: inout MarkdownLines) -> Bool {
        guard line.text.hasPrefix("<"), let end = line.text.firstIndex(of: ">"),
            let tag = MDXTag(String(line.text[..<end].dropFirst())), let callout = tag.callout,
            document[line.index - 1].text.isEmpty, document[line.index + 1].text.isEmpty
        else { return false }
        let rest = line.text[end...].dropFirst()
        let closer = "</\(tag.name)>"
        guard rest.firstRange(of: closer)?.upperBound == rest.endIndex else { return false }
        document.replace(line, with: "> " + String(rest.dropLast(closer.count)).trimmed)
        document.extensions.quotes[line.number] = callout
        return true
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
        let inside = String(tag.dropFirst().dropLast(isEmpty ? 2 : 1))
        guard let component = MDXTag(pictures.resolved(in: inside) ?? inside) else { return false }
        document.remove(indices)
        if isEmpty {
            document.replace(line, with: .blocks(component.picture ?? [.paragraph([.text(tag)])]))
            return true
        }

        if let callout = component.callout {
            document.replace(line, with: .open(callout))
        } else {
            document.note("rich text has no component \(component.name), so only its content is kept", at: line)
            document.replace(line, with: .blocks(component.heading.map { [$0] } ?? []))
        }
        open.append(OpenComponent(name: component.name, isContainer: component.callout != nil))
        // MDX has no indented code, so the content of a component may be indented at will.
        document.outdent(after: indices.upperBound, to: line.prefix)
        return true
    }
}

extension String {
    fileprivate var withEscapedPunctuation: String {
        unicodeScalars.map { $0.isASCII && UInt8($0.value).isPunctuation ? "\\\($0)" : "\($0)" }.joined()
    }
}
