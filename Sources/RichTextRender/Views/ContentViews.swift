import RichTextModel

/// A short text, such as a title or a caption.
public struct TextView: BlockView {
    /// What a text is for, which each format shows in its own way.
    public enum Role: Sendable, Hashable {
        case body, title, caption
        /// Stands in for something that is missing.
        case placeholder
    }

    /// The inline nodes.
    public var content: [RichTextNode]
    /// What the text is for.
    public var role: Role

    /// Creates a view of plain text.
    public init(_ text: String, role: Role = .body) { self.init([.text(text)], role: role) }

    /// Creates a view of inline nodes, which can have marks and links.
    public init(_ content: [RichTextNode], role: Role = .body) {
        self.content = content
        self.role = role
    }

    /// The primitive itself.
    public var body: ViewGroup { return ViewGroup(elements: [.text(self)]) }

    /// The content with the role as a mark, for formats that have nothing else.
    var markedContent: [RichTextNode] {
        guard role != .body else { return content }
        let mark: Mark = role == .title ? .bold : .italic
        func marked(_ node: RichTextNode) -> RichTextNode {
            switch node {
            case .text(let text):
                .text(text.value, marks: text.marks.contains(mark) ? text.marks : [mark] + text.marks)
            case .hyperlink(let link): .link(to: link.uri, link.content.map(marked))
            case .resourceHyperlink(let link): .link(to: link.target, link.content.map(marked))
            default: node
            }
        }
        return content.map(marked)
    }
}

/// Code, with its spacing kept.
public struct CodeView: BlockView {
    /// The code, without line breaks at its end.
    public let code: String
    /// The name of its language, reduced to the characters that such names have.
    public let language: String?

    /// Creates a view of code.
    public init(_ code: String, language: String? = nil) {
        self.code = String(
            decoding: code.utf8.dropLast(code.utf8.reversed().prefix(while: \.isNewline).count), as: UTF8.self)
        let name =
            language?.trimmed.utf8.prefix { $0.isAlphanumeric || "+#-_.".utf8.contains($0) } ?? "".utf8[...]
        self.language = name.isEmpty ? nil : String(decoding: name, as: UTF8.self)
    }

    /// The code of a paragraph that has a newline, and whose texts are all marked as code and nothing else.
    init?(_ paragraph: ParagraphNode) {
        guard paragraph.content.every(Structure.isCode), case let code = paragraph.content.plainText,
            code.hasNewline
        else { return nil }
        self.init(code, language: paragraph.language)
    }

    /// The primitive itself.
    public var body: ViewGroup { return ViewGroup(elements: [.code(self)]) }
}

/// A document within a view, rendered by the same renderer as the one around it.
public struct RichTextView: BlockView {
    let document: RichTextDocument

    /// Creates a view of a document.
    public init(_ document: RichTextDocument) { self.document = document }

    /// Creates a view of some blocks.
    public init(_ blocks: [RichTextNode]) { document = RichTextDocument(blocks) }

    /// The primitive itself.
    public var body: ViewGroup { return ViewGroup(elements: [.richText(self)]) }
}

/// Markup that is written exactly as given, with a fallback for the formats that it has none for.
///
/// Nothing in the markup is escaped, so never build it from content without escaping that yourself.
public struct RawView: BlockView {
    /// The markup for HTML.
    public let html: String?
    /// The markup for Markdown.
    public let markdown: String?
    /// What the other formats show.
    public let fallback: ViewGroup

    /// Creates a view of markup.
    public init(html: String? = nil, markdown: String? = nil, @BlockViewBuilder fallback: () -> ViewGroup) {
        self.html = html
        self.markdown = markdown
        self.fallback = fallback()
    }

    /// The primitive itself.
    public var body: ViewGroup { return ViewGroup(elements: [.raw(self)]) }
}
