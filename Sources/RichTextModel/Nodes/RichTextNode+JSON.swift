extension RichTextDocument {
    var jsonValue: JSONValue {
        ["nodeType": "document", "data": JSONValue(data), "content": JSONValue(content.map(\.jsonValue))]
    }
}

extension RichTextNode {
    var jsonValue: JSONValue {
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
