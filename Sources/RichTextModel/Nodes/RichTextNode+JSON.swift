extension RichTextDocument {
    var jsonValue: JSONValue {
        ["nodeType": "document", "data": JSONValue(data), "content": JSONValue(content.map(\.jsonValue))]
    }

    /// Writes `jsonValue` in chunks, without ever holding more than one block of it.
    package func writeJSON<Failure>(_ emit: (ByteBuffer) throws(Failure) -> Void) throws(Failure) {
        var chunk = ByteBuffer(#"{"nodeType":"document","data":"#.utf8)
        chunk.append(json: JSONValue(data))
        chunk.append(literal: #","content":["#)
        var (isFirst, failure) = (true, Failure?.none)
        forEachBatch { blocks in
            for block in blocks {
                if !exchange(&isFirst, with: false) { chunk.append(literal: ",") }
                chunk.append(json: block.jsonValue)
            }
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

    package var jsonValue: JSONValue {
        var data = self.data
        var text: TextNode?
        switch self {
        case .text(let node): text = node
        case .unknown(let node): text = node.text
        case .hyperlink(let node): data["uri"] = JSONValue(node.uri)
        default: if let target { data["target"] = target.jsonValue }
        }
        var members: [JSONObject.Element] = [("nodeType", JSONValue(nodeType)), ("data", JSONValue(data))]
        if let text {
            members += [("value", JSONValue(text.value)), ("marks", JSONValue(text.marks.map(\.jsonValue)))]
        }
        if text == nil || !content.isEmpty { members.append(("content", JSONValue(content.map(\.jsonValue)))) }
        return JSONValue(JSONObject(members))
    }
}
