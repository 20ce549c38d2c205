import RichTextModel

/// The rich text of Payload's older editor, Slate. It is rewritten as that of its newer one, Lexical.
enum PayloadSlate {
    private static let blockTypes: Set<String> = [
        "p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "blockquote", "indent", "upload", "relationship",
    ]
    /// Slate has the first five of Lexical's marks, under the same names.
    private static let marks: ArraySlice<String> = Lexical.formats.prefix(5)

    /// Nil for any other value.
    static func asLexical(_ value: JSONValue) -> JSONValue? {
        guard let blocks = value.array,
            blocks.allSatisfy({ $0["children"]?.array != nil && $0["_type"] == nil }),
            blocks.contains(where: isOwnBlock)
        else { return nil }
        return ["root": ["type": "root", "children": JSONValue(blocks.map(node))]]
    }

    /// A paragraph has no type, and neither has a text.
    private static func isOwnBlock(_ block: JSONValue) -> Bool {
        if let type = block.type { return blockTypes.contains(type) }
        return block["children"]?.array?.contains { $0.type == nil && $0["text"]?.string != nil } ?? false
    }

    private static func node(_ slate: JSONValue) -> JSONValue {
        guard let children = slate["children"]?.array else {
            let bits = marks.enumerated().map { slate[$1]?.bool == true ? 1 << $0 : 0 }
            return ["type": "text", "text": slate["text"] ?? "", "format": JSONValue(bits.reduce(0, +))]
        }
        var lexical = slate.plainObject ?? [:]
        lexical["children"] = JSONValue(children.map(node))
        switch slate.type ?? "p" {
        case "p": lexical["type"] = "paragraph"
        case "blockquote": lexical["type"] = "quote"
        case "li": lexical["type"] = "listitem"
        case "indent": lexical["type"] = "layout-item"
        case "link": lexical["fields"] = JSONValue(slate.members(without: ["children"]))
        case "ul": lexical["type"] = "list"
        case "ol":
            lexical["type"] = "list"
            lexical["listType"] = "number"
        case "h1", "h2", "h3", "h4", "h5", "h6":
            lexical["type"] = "heading"
            lexical["tag"] = slate["type"]
        // Lexical has the same names for uploads and relationships, and keeps the text of what it doesn't know.
        default: break
        }
        return JSONValue(lexical)
    }
}
