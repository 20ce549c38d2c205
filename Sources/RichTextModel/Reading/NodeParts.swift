/// The keys of a node, gathered in any order. Bytes, JSON values and `Codable` all become nodes this way.
struct NodeParts {
    enum Key {
        case nodeType, data, content, value, marks
        /// The list in a wrapper of .NET's, which stands where `content` should.
        case wrappedContent

        init?(_ name: String) {
            switch name {
            case "nodeType", "NodeType", "node_type": self = .nodeType
            case "data", "Data": self = .data
            case "content", "Content": self = .content
            case "value", "Value": self = .value
            case "marks", "Marks": self = .marks
            case "$values": self = .wrappedContent
            default: return nil
            }
        }
    }

    var type: String = ""
    var data: JSONObject = JSONObject()
    var content: [RichTextNode] = []
    var value: String?
    var marks: [Mark] = []

    /// Sets any key but `content`, and makes the best of a value of the wrong type.
    mutating func set(_ key: Key, to json: JSONValue) {
        switch key {
        case .nodeType: type = json.text ?? ""
        case .data:
            data = json.object ?? JSONObject()
            // .NET names the class of each object.
            data["$type"] = nil
        case .value: value = json.isNull ? nil : json.text ?? json.json
        case .marks: marks = (json.listElements ?? [json]).compactMap(Mark.init)
        case .content, .wrappedContent: break
        }
    }

    /// The type that a wrapper is read as, until its parent takes its content.
    static let wrapperType: String = "$values"

    var document: RichTextDocument? { type == "document" ? RichTextDocument(content, data: data) : nil }

    func node() -> RichTextNode {
        if value == nil, let known = knownNode(content) { return known }
        if type == "text", content.isEmpty { return .text(TextNode(value ?? "", marks: marks, data: data)) }
        let text = value.map { TextNode($0, marks: marks) }
        let children = text.map { $0.value.isEmpty ? content : [.text($0)] + content } ?? content
        if let known = knownNode(children) { return known }
        if type.isEmpty, let text, content.isEmpty { return .text(text) }
        return .unknown(UnknownNode(nodeType: type, text: text, content, data: data))
    }

    private func knownNode(_ content: [RichTextNode]) -> RichTextNode? {
        func without(_ key: String) -> JSONObject {
            guard data.count > 1 || data[key] == nil else { return JSONObject() }
            var rest = data
            rest[key] = nil
            return rest
        }
        return type.withBytes { type in
            if type.equals("hyperlink") {
                return .hyperlink(HyperlinkNode(uri: data["uri"]?.text ?? "", content, data: without("uri")))
            }
            return RichTextNode(container: type, content, data: data)
                ?? RichTextNode(linking: type, content, data: without("target")) { kind in
                    data["target"].flatMap { ResourceLink(target: $0, kind: kind) }
                }
        }
    }
}

extension NodeParts {
    init(_ object: JSONObject) {
        for (name, value) in object {
            guard let key = Key(name) else { continue }
            if key == .content { content = Self.nodes(in: value) } else { set(key, to: value) }
        }
    }

    private static func nodes(in value: JSONValue) -> [RichTextNode] {
        if let elements = value.listElements { return elements.flatMap(nodes) }
        return value.object.map { [NodeParts($0).node()] } ?? value.text.map { [.text($0)] } ?? []
    }
}

extension RichTextNode {
    /// The nodes in a wrapper of .NET's, or else this node alone.
    var unwrapped: [RichTextNode] {
        if case .unknown(let node) = self, node.nodeType == NodeParts.wrapperType {
            node.content
        } else {
            [self]
        }
    }
}
