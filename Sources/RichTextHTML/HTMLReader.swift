import RichTextModel

/// Reads HTML as a browser shows it: a whole page, or what WordPress, Google Docs and Word write.
///
/// Nothing is ever fetched. To get rich text that Contentful accepts, add `SchemaConformance`.
public struct HTMLReader: SourceFormat {
    /// The name `html`.
    public let name: String = "html"
    /// The extensions of web pages.
    public let suffixes: [String] = ["html", "htm", "xhtml"]
    /// Reads only the first element that matches: a tag, `#id`, `.class`, or several of those joined.
    public var selector: String?

    /// Creates the reader.
    public init(selector: String? = nil) { self.selector = selector }

    /// The limit `htmlBytes`.
    public func maximumBytes(within limits: Limits) -> Int { limits.htmlBytes }

    /// Adds the input as one document, with the page's `<title>` and `lang`.
    public func read(_ input: SourceInput, into collector: inout SourceCollector) throws(ReadingError) {
        let limits = collector.limits
        guard input.buffer.count <= limits.htmlBytes else {
            throw .limit("htmlBytes", limits.htmlBytes, "the HTML is too large")
        }
        let tree = try HTMLTree(input.text(), limits: limits)
        var root = tree.body
        if let selector {
            let wanted = try Selector(selector)
            guard let match = tree.root.first(where: wanted.matches) else {
                throw ReadingError(.noRichText, "no element matches \(selector)")
            }
            root = match
        }
        var converter = HTMLConverter(tree, limits: limits)
        let language = (tree.root["lang"] ?? tree.body["lang"] ?? tree.root["xml:lang"])?.trimmed
        var content = RichTextDocument(try converter.convert(root).orEmptyParagraph)
        if converter.hasHeadingIDs { content.redirectLinksToHeadingIDs() }
        var document = SourceDocument(content, locale: language.flatMap { $0.isEmpty ? nil : $0 })
        document.title = tree.root.first { $0.name == "title" }.map(\.text.collapsed).flatMap {
            $0.isEmpty ? nil : $0
        }
        document.robots =
            tree.root.first { $0.name == "meta" && $0["name"]?.lowercased() == "robots" }?["content"]
        collector.add(document)
        for finding in converter.findings { collector.report(finding) }
    }

    /// Reads HTML with the nodes of another format in it.
    package func read(_ pieces: [HTMLPiece], limits: Limits) throws(ReadingError) -> (
        blocks: [RichTextNode], findings: [Finding]
    ) {
        var html = "<!DOCTYPE html><body>"
        var nodes: [RichTextNode?] = []
        var firstLine: Int?
        var line = 0
        for piece in pieces {
            switch piece {
            case .node(let node):
                // A comment stays where it is put, even in a table.
                html += "<!--\(HTMLConverter.placeholder)\(nodes.count)-->"
                nodes.append(node)
            case .markup(let markup, let start):
                if firstLine == nil, start > 0 {
                    firstLine = start
                    line = start
                }
                if start > line { html += "<!--\(String(repeating: "\n", count: start - line))-->" }
                html += markup
                line = max(line, start) + markup.utf8.count { $0 == "\n" }
            }
        }
        let offset = (firstLine ?? 1) - 1
        do {
            let tree = try HTMLTree(html, limits: limits)
            var converter = HTMLConverter(tree, limits: limits, lineOffset: offset, nodes: nodes)
            return (try converter.convert(tree.body), converter.findings)
        } catch {
            throw ReadingError(error.kind, error.message, line: error.line.map { $0 + offset })
        }
    }

}

/// A part of a run of blocks, or of a line of text, in which HTML and Markdown alternate.
package enum HTMLPiece: Sendable {
    /// HTML, with the line that it starts on, or 0. Its elements may end in later pieces.
    case markup(String, line: Int)
    /// What Markdown's reader has made a node of already.
    case node(RichTextNode)
}

/// A tag, ids and classes that an element must all have.
private struct Selector {
    private var parts: [(kind: Character, name: String)] = [(" ", "")]

    init(_ text: String) throws(ReadingError) {
        for character in text.trimmed {
            if character == "#" || character == "." {
                parts.append((character, ""))
            } else if character.isLetter || character.isNumber || "-_".contains(character) {
                parts[parts.count - 1].name.append(character)
            } else {
                throw ReadingError(.malformed, "the selector \"\(text)\" is more than a tag, #id or .class")
            }
        }
    }

    func matches(_ element: Element) -> Bool {
        parts.allSatisfy { kind, name in
            kind == "#"
                ? element["id"] == name
                : kind == "."
                    ? element.classes.contains(name) : name.isEmpty || element.name == name.lowercased()
        }
    }
}
