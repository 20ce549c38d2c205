extension RichTextDocument {
    var jsonValue: JSONValue {
        ["nodeType": "document", "data": JSONValue(data), "content": JSONValue(content.map(\.jsonValue))]
    }

    /// Writes `jsonValue` in chunks, without ever holding more than one block of it.
    package func writeJSON<Failure>(_ emit: (ByteBuffer) throws(Failure) -> Void) throws(Failure) {
        var chunk = ByteBuffer(#"{"nodeType":"document","data":"#.utf8)
        chunk.reserve(32 << 10)
        chunk.append(json: JSONValue(data))
        chunk.append(literal: #","content":["#)
        var isFirst = true
        var failure: Failure?
        forEachBatch { blocks in
            if !blocks.isEmpty, !exchange(&isFirst, with: false) { chunk.append(literal: ",") }
            chunk.append(jsonElements: blocks)
            guard chunk.count >= 128 << 10 else { return true }
            do throws(Failure) { try emit(chunk) } catch { failure = error }
            chunk.truncate(to: 0)
            return failure == nil
        }
        if let failure { throw failure }
        chunk.append(literal: "]}")
        try emit(chunk)
    }
}

extension RichTextNode {
    /// Reads a node as leniently as a document is read.
    package init(_ object: JSONObject) { self = NodeParts(object).node() }

    /// The `data` with the node's address or target, as JSON has it.
    fileprivate var storedData: JSONObject {
        var data = self.data
        if case .hyperlink(let node) = self { data["uri"] = JSONValue(node.uri) }
        if let target { data["target"] = target.jsonValue }
        return data
    }

    package var jsonValue: JSONValue {
        let text: TextNode? =
            switch self {
            case .text(let node): node
            case .unknown(let node): node.text
            default: nil
            }
        var members: [JSONObject.Element] = [
            ("nodeType", JSONValue(nodeType)), ("data", JSONValue(storedData)),
        ]
        if let text {
            members += [("value", JSONValue(text.value)), ("marks", JSONValue(text.marks.map(\.jsonValue)))]
        }
        if text == nil || !content.isEmpty { members.append(("content", JSONValue(content.map(\.jsonValue)))) }
        return JSONValue(JSONObject(members))
    }
}

extension ByteBuffer {
    /// Writes the bytes of each node's `jsonValue`, with commas between. For the usual nodes, it builds no value.
    fileprivate mutating func append(jsonElements nodes: [RichTextNode]) {
        for index in nodes.indices {
            if index > 0 { append(literal: ",") }
            nodes.withElement(at: index) { append(jsonNode: $0) }
        }
    }

    private mutating func append(jsonNode node: RichTextNode) {
        switch node {
        case .text(let text) where text.data.isEmpty:
            append(literal: #"{"nodeType":"text","data":{},"value":""#)
            text.pooled.withBytes { append(jsonStringBody: $0) }
            guard let marks = text.storedMarks else { return append(literal: #"","marks":[]}"#) }
            append(literal: #"","marks":["#)
            for (index, mark) in marks.enumerated() {
                if index > 0 { append(literal: ",") }
                append(json: mark.jsonValue)
            }
        case .text, .unknown: return append(json: node.jsonValue)
        default:
            append(literal: #"{"nodeType":""#)
            append(node.nodeType)
            append(literal: #"","data":"#)
            append(jsonObject: node.storedData)
            append(literal: #","content":["#)
            append(jsonElements: node.content)
        }
        append(literal: "]}")
    }
}
