import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Reads HTML as a browser shows it: a whole page, or what WordPress, Google Docs and Word write.
///
///     var pipeline = Pipeline(format: MarkdownFormat())
///     pipeline.sourceFormats = [ContentfulReader(), MarkdownReader(html: HTMLReader()), HTMLReader()]
///
/// Nothing is ever fetched. To get rich text that Contentful accepts, add `SchemaConformance`.
public struct HTMLReader: SourceFormat, HTMLFragmentReader {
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
        let tree = try HTMLTree(Self.text(of: input), limits: limits)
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
    public func read(_ pieces: [HTMLPiece], limits: Limits) throws(ReadingError) -> (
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

    /// Valid UTF-8 is taken as that whatever the page declares, since converting a file leaves its declaration.
    private static func text(of input: SourceInput) throws(ReadingError) -> String {
        do { return try input.text() } catch {
            let head = input.buffer.withBytes { $0[0..<min($0.count, 4096)].string.lowercased() }
            guard let start = (head.firstRange(of: "charset=") ?? head.firstRange(of: "encoding="))?.upperBound
            else { throw error }
            let label = String(
                head[start...].drop { "\"' ".contains($0) }.prefix {
                    $0.isASCII && ($0.isLetter || $0.isNumber || "-_".contains($0))
                })
            guard !label.isEmpty, !label.hasPrefix("utf") else { throw error }

            // Browsers read all of these as Windows-1252. Linux's Foundation knows only the Latin-1 part of it.
            let isWestern = ["windows-1252", "cp1252", "iso-8859-1", "latin1", "us-ascii"].contains(label)
            let western: String.Encoding =
                input.bytes.contains { (0x80..<0xA0).contains($0) } ? .windowsCP1252 : .isoLatin1
            let encoding = isWestern ? western : label == "macintosh" ? .macOSRoman : nil
            if let text = encoding.flatMap({ String(bytes: input.bytes, encoding: $0) }) { return text }
            let advice = "convert it with iconv -f \(isWestern ? "windows-1252" : label) -t utf-8"
            throw ReadingError(
                .malformed, "the page is in \(label), which can't be read here; \(advice)", line: error.line)
        }
    }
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
