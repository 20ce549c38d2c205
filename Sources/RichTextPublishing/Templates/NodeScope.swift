import RichTextLiquid
import RichTextModel
import RichTextRender

/// The scope of an `.md` template whose output is read as Markdown, so that any format can render it.
///
/// Neither values nor content pass the parser. A token stands for each, which is replaced in the nodes: by the
/// value's text, or by a hole for the content.
final class NodeScope<Target: RenderTarget>: RenderScope<Target>, @unchecked Sendable {
    /// They enclose a hole's number. No value can write them, since control characters are replaced.
    private static var tokenStart: Unicode.Scalar { "\u{2}" }
    private static var tokenEnd: Unicode.Scalar { "\u{3}" }

    /// They enclose the number of a value.
    private static var valueStart: Unicode.Scalar { "\u{E}" }
    private static var valueEnd: Unicode.Scalar { "\u{F}" }

    private var values: [String] = []
    private var holes: [(content: TemplateContent, words: String)] = []
    /// The holes that continue a line although they hold a paragraph.
    private var inlineHoles: Set<Int> = []

    override var language: Language { .markdown }

    override var markdownReader: MarkdownReaderKind {
        .caller { [self] text in
            values.append(text)
            return "\(Self.valueStart)\(values.count - 1)\(Self.valueEnd)"
        }
    }

    static func write(
        _ template: Template, for subject: Subject, setup: TemplateSetup,
        in context: inout RenderContext<Target>
    ) {
        var bytes = ByteBuffer()
        let scope = run(template, for: subject, setup: setup, in: &context, to: &bytes)
        let slot = scope.node?.slot
        // Only a page has front matter. Anywhere else, dashes at the top are a rule.
        let read = context.providerContext.rules.read(markdown: (slot == nil ? "" : "\n") + bytes.string)
        for finding in read.findings {
            let message = "\(template.file): \(finding.message)"
            context.report(Finding(.template, message, severity: min(finding.severity, .warning)))
        }
        let blocks = read.document.content.flatMap(scope.withHoles)
        context.render(slot?.isInline ?? false ? inlines(of: blocks) : blocks, inPlaceOf: slot) {
            number, context in
            let content = scope.holes[number].content
            guard case .document(let document, let source) = content else {
                return scope.render(content, in: &context)
            }
            context.render(document, from: source, asInlines: scope.inlineHoles.contains(number))
        }
    }

    /// Filters get the words.
    override func markup(of content: TemplateContent) -> Value { .text(words(of: content)) }

    override func append(_ content: TemplateContent, to bytes: inout ByteBuffer) -> Bool {
        bytes.append("\(Self.tokenStart)\(holes.count)\(Self.tokenEnd)")
        holes.append((content, node == nil ? "" : words(of: content)))
        return true
    }

    // MARK: From tokens to values

    private func withValues(_ text: String) -> String {
        let pieces = text.pieces(separatedBy: Self.valueStart)
        return pieces.dropFirst().reduce(into: pieces[0]) { result, piece in
            let halves = piece.pieces(separatedBy: Self.valueEnd)
            if let number = Int(halves[0]), values.indices.contains(number) { result += values[number] }
            result += halves.dropFirst().joined()
        }
    }

    private func withValues(_ data: JSONObject) -> JSONObject {
        JSONObject(data.map { ($0.key, withValues($0.value)) })
    }

    private func withValues(_ json: JSONValue) -> JSONValue {
        if let text = json.string { return JSONValue(withValues(text)) }
        if let items = json.array { return JSONValue(items.map(withValues)) }
        return json.plainObject.map { JSONValue(withValues($0)) } ?? json
    }

    // MARK: From tokens to holes

    private func withHoles(_ node: RichTextNode) -> [RichTextNode] {
        var node = node
        if !node.data.isEmpty { node.data = withValues(node.data) }
        switch node {
        case .text(let text): return withHoles(text, isAlone: false)
        case .embeddedBlock(let embed): return [.embeddedBlock(withWords(embed))]
        case .embeddedInline(let embed): return [.embeddedInline(withWords(embed))]
        case .paragraph, .heading:
            if Structure.isParagraph(node), node.content.count == 1, case .text(let text) = node.content[0] {
                node.content = withHoles(text, isAlone: text.marks.isEmpty)
            } else {
                node.content = node.content.flatMap(withHoles)
            }
            return Structure.areInline(node.content) ? [node] : Structure.split(node)
        default:
            node.content = node.content.flatMap(withHoles)
            return [node]
        }
    }

    /// `isAlone` tells that the text is all of its paragraph.
    private func withHoles(_ text: TextNode, isAlone: Bool) -> [RichTextNode] {
        var text = text
        text.value = withValues(text.value)
        let pieces = pieces(of: text.value)
        guard pieces.count > 1 else { return [.text(text)] }
        let hasOnlyHoles = isAlone && pieces.allSatisfy(\.text.trimmed.isEmpty)
        return pieces.flatMap { number, after -> [RichTextNode] in
            let rest: [RichTextNode] = after.isEmpty ? [] : [.text(after, marks: text.marks)]
            guard let number else { return rest }
            guard isInline(holes[number].content, amongWords: !hasOnlyHoles) else {
                return [Hole.block(number)] + rest
            }
            inlineHoles.insert(number)
            return [Hole.inline(number, words: holes[number].words, marks: text.marks)] + rest
        }
    }

    private func isInline(_ content: TemplateContent, amongWords: Bool) -> Bool {
        if node?.slot.isInline ?? false { return true }
        switch content {
        case .inside: return node?.slot.hasInlineContent ?? false || node?.slot == .code
        case .document(let document, _): return amongWords && document.onlyParagraph != nil
        case .reference: return amongWords
        case .next, .view: return false
        }
    }

    /// The text before the first token, and each token's number with the text after it.
    private func pieces(of text: String) -> [(number: Int?, text: String)] {
        text.pieces(separatedBy: Self.tokenStart).enumerated().map { index, piece in
            let halves = piece.pieces(separatedBy: Self.tokenEnd)
            guard index > 0, let number = Int(halves[0]), holes.indices.contains(number) else {
                return (nil, piece)
            }
            return (number, halves.dropFirst().joined())
        }
    }

    /// A picture's description can hold only words.
    private func withWords(_ embed: EmbedNode) -> EmbedNode {
        guard var picture = embed.target.resolved else { return embed }
        for (name, value) in picture.fields {
            guard let text = value.string else { continue }
            picture.fields[name] = JSONValue(
                pieces(of: withValues(text)).map { ($0.number.map { holes[$0].words } ?? "") + $0.text }
                    .joined())
        }
        var embed = embed
        embed.target = ResourceLink(picture)
        return embed
    }

    /// What blocks hold, as one line.
    private static func inlines(of nodes: [RichTextNode]) -> [RichTextNode] {
        nodes.enumerated().flatMap { index, node -> [RichTextNode] in
            if node.isInline { return [node] }
            if case .embeddedBlock(let embed) = node { return [.embeddedInline(embed)] }
            return (index > 0 ? [.text(" ")] : []) + inlines(of: node.content)
        }
    }
}
