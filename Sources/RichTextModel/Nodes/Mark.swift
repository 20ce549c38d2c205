/// A style on a run of text.
public enum Mark: Sendable, Hashable {
    case bold, italic, underline, code, superscript, `subscript`, strikethrough
    /// A mark of any other name, with the keys that it had beside `type`.
    indirect case custom(String, JSONObject = [:])

    /// Creates the mark that has `name` as its `type` in JSON.
    public init(name: String) {
        self =
            switch name {
            case "bold": .bold
            case "italic": .italic
            case "underline": .underline
            case "code": .code
            case "superscript": .superscript
            case "subscript": .subscript
            case "strikethrough": .strikethrough
            default: .custom(name)
            }
    }

    /// The mark's `type` in JSON.
    public var name: String {
        switch self {
        case .bold: "bold"
        case .italic: "italic"
        case .underline: "underline"
        case .code: "code"
        case .superscript: "superscript"
        case .subscript: "subscript"
        case .strikethrough: "strikethrough"
        case .custom(let name, _): name
        }
    }

    /// Reads `{"type": name}`, or a bare name.
    init?(_ value: JSONValue) {
        guard let name = value.string ?? value["type"]?.string else { return nil }
        self.init(name: name)
        if case .custom = self, var others = value.object {
            others["type"] = nil
            self = .custom(name, others)
        }
    }

    var jsonValue: JSONValue {
        guard case .custom(_, let others) = self else { return ["type": JSONValue(name)] }
        return JSONValue(JSONObject([("type", JSONValue(name))] + others.members))
    }
}
