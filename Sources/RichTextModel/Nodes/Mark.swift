/// A style on a run of text.
public enum Mark: Sendable, Hashable {
    case bold, italic, underline, code, superscript, `subscript`, strikethrough
    /// A mark of any other name, with the keys that it had beside `type`. With one of those seven names, it is that mark.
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

    /// Compares the names, and a custom mark's other keys.
    public static func == (left: Mark, right: Mark) -> Bool {
        switch (left.normalized, right.normalized) {
        case (.bold, .bold), (.italic, .italic), (.underline, .underline), (.code, .code),
            (.superscript, .superscript), (.subscript, .subscript), (.strikethrough, .strikethrough):
            true
        case (.custom(let name, let keys), .custom(let otherName, let otherKeys)):
            name == otherName && keys == otherKeys
        default: false
        }
    }

    /// Hashes the name.
    public func hash(into hasher: inout Hasher) { hasher.combine(name) }

    /// The mark's own case in place of `.custom("bold")` and its like.
    @inline(__always)
    var normalized: Mark {
        guard case .custom(let name, _) = self else { return self }
        let named = Mark(name: name)
        return if case .custom = named { self } else { named }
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
