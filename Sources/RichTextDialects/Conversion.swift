import RichTextModel

/// One CMS's form of rich text.
protocol Dialect: Sendable {
    var name: String { get }
    /// Whether the value is a whole document, and doesn't just look a little like one.
    func recognises(_ value: JSONValue) -> Bool
    func content(of document: JSONValue, _ conversion: Conversion) -> [RichTextNode]
}

/// The work on one document: its depth, its findings, and the blocks that all dialects build alike.
final class Conversion {
    private let dialect: any Dialect
    private let limits: Limits
    private var depth: Int = 0
    private(set) var findings: [Finding] = []
    private(set) var error: ReadingError?
    var hasHeadingIDs: Bool = false

    init(_ dialect: any Dialect, limits: Limits) {
        self.dialect = dialect
        self.limits = limits
    }

    func document(of value: JSONValue) -> RichTextDocument {
        var document = RichTextDocument(dialect.content(of: value, self).asBlocks)
        if hasHeadingIDs { document.redirectLinksToHeadingIDs() }
        return document
    }

    /// Converts each element of a list, one level further down.
    func nodes(_ list: JSONValue?, _ convert: (JSONValue) -> [RichTextNode]) -> [RichTextNode] {
        guard allows(levels: 1) else { return [] }
        depth += 1
        defer { depth -= 1 }
        return (list?.array ?? []).flatMap(convert).joiningLinks
    }

    /// Whether nodes may nest that much further. If not, the document is refused.
    func allows(levels: Int) -> Bool {
        // Items and cells gain a paragraph, and text may gain a link.
        if levels > limits.nodeDepth - depth - 3 {
            error = .limit("nodeDepth", limits.nodeDepth, "nodes nest too deeply")
        }
        return error == nil
    }

    /// The marks for these names. One that rich text lacks, such as a colour, is left out with a note.
    func marks(_ names: [String]) -> [Mark] {
        let aliases: [String: Mark] = [
            "strong": .bold, "em": .italic, "emphasis": .italic, "strike": .strikethrough,
            "strike-through": .strikethrough, "sub": .subscript, "sup": .superscript,
        ]
        return names.compactMap { name in
            let mark = aliases[name] ?? Mark(name: name)
            guard case .custom = mark else { return mark }
            let finding = Finding(
                .markupSimplified, "rich text has no mark \"\(name)\", so its text is plain", severity: .note)
            if findings.last != finding { findings.append(finding) }
            return nil
        }.uniqued()
    }

    /// A node of a type that the dialect doesn't define, with all the text that it has.
    func unknown(_ type: String?, text: String?, _ content: [RichTextNode]) -> [RichTextNode] {
        let content = (text.map { [RichTextNode.text($0)] } ?? []) + content
        return [.unknown(UnknownNode(nodeType: "\(dialect.name):\(type ?? "untyped")", content))]
    }

    /// A custom block as an entry that its link carries, or as the pictures that are all it holds.
    func block(ofType type: String, _ fields: JSONObject, isInline: Bool = false) -> [RichTextNode] {
        let reader = FieldReader { [self] in
            dialect.recognises($0) && allows(levels: 1) ? document(of: $0) : nil
        }
        let block = reader.block(ofType: type, fields)
        guard !isInline else { return [.inlineEmbed(ResourceLink(block))] }
        return Self.pictures(in: block) ?? [.embed(ResourceLink(block))]
    }

    /// DatoCMS has no node for a picture, and Payload's templates use none.
    private static func pictures(in block: Resource) -> [RichTextNode]? {
        let content = block.fields.filter { !["caption", "blockName"].contains($0.key) }
        guard content.count == 1, !block.holdsAllLocales else { return nil }
        let links = content[0].value.links
        guard !links.isEmpty, links.allSatisfy({ $0.resolved?.pictureParts != nil }) else { return nil }
        return links.map(RichTextNode.embed)
            + (block["caption"]?.document?.content ?? RichTextNode.caption(block["caption"]?.string))
    }
}
