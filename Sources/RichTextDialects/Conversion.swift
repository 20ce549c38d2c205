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

    init(_ dialect: any Dialect, limits: Limits) {
        self.dialect = dialect
        self.limits = limits
    }

    func document(of value: JSONValue) -> RichTextDocument {
        RichTextDocument(dialect.content(of: value, self).asBlocks)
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

    /// A custom block as an entry that its link carries. Rich text anywhere in it becomes a field of the entry.
    func block(ofType type: String, _ value: JSONValue?, without keys: [String] = []) -> ResourceLink {
        var documents = JSONObject()
        func plain(_ value: JSONValue, name: String) -> JSONValue? {
            if dialect.recognises(value) {
                documents[name] = JSONValue(document(of: value))
                return nil
            }
            if let elements = value.array {
                return JSONValue(elements.enumerated().compactMap { plain($1, name: "\(name)_\($0)") })
            }
            return value.plainObject.map {
                JSONValue(
                    JSONObject(
                        $0.compactMap { key, value in plain(value, name: "\(name)_\(key)").map { (key, $0) } }))
            } ?? value
        }
        let members = (value?.plainObject ?? [:]).filter {
            !$0.key.hasPrefix("_") && !keys.contains($0.key) && !$0.value.isNull
        }
        let fields = members.compactMap { key, value in plain(value, name: key).map { (key, $0) } }
        // A block's own key is unique only within its list, and the same content should be the same entry.
        var entry = Resource(
            .entry, id: "block-" + String(FNV1a.of(type + JSONValue(JSONObject(members)).json), radix: 36),
            contentType: type, fields: JSONObject(fields + documents.map { ($0.key, $0.value) }))
        entry.system = ["type": "Block"]
        return ResourceLink(entry)
    }
}
