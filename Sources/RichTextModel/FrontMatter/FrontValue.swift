/// A value in front matter. A field's type decides what it becomes, so a scalar keeps the text that was typed.
package indirect enum FrontValue: Sendable {
    case scalar(String, isQuoted: Bool)
    case list([FrontValue])
    case map([(key: String, value: FrontValue)])

    package init(_ json: JSONValue) {
        if let elements = json.array {
            self = .list(elements.map(FrontValue.init))
        } else if let members = json.object {
            self = .map(members.map { ($0.key, FrontValue($0.value)) })
        } else {
            self = .scalar(json.text ?? "null", isQuoted: json.string != nil)
        }
    }

    package var text: String? {
        guard case .scalar(let text, _) = self, !isNull else { return nil }
        return text
    }

    package var bool: Bool? {
        switch text?.lowercased() {
        case "true", "yes", "on": true
        case "false", "no", "off": false
        default: nil
        }
    }

    package var elements: [FrontValue]? { if case .list(let items) = self { items } else { nil } }

    package var members: [(key: String, value: FrontValue)]? {
        if case .map(let members) = self { members } else { nil }
    }

    /// `key` is in lower case.
    package func member(inAnyCase key: String) -> FrontValue? {
        members?.last { $0.key.lowercased() == key }?.value
    }

    package var isNull: Bool {
        guard case .scalar(let text, isQuoted: false) = self else { return false }
        return ["", "~", "null", "Null", "NULL"].contains(text)
    }

    /// The value by YAML's own rules for types, for where no field says.
    package var json: JSONValue {
        switch self {
        case .list(let items): JSONValue(items.map(\.json))
        case .map(let members): JSONValue(JSONObject(members.map { ($0.key, $0.value.json) }))
        case .scalar(let text, isQuoted: true): JSONValue(text)
        case .scalar(let text, isQuoted: false):
            isNull ? .null : Self.literal(text).flatMap { Self.isSafe($0) ? $0 : nil } ?? JSONValue(text)
        }
    }

    /// The same for a field of JSON, where a number that is too long for JavaScript is a number all the same.
    package var exactJSON: JSONValue {
        switch self {
        case .list(let items): JSONValue(items.map(\.exactJSON))
        case .map(let members): JSONValue(JSONObject(members.map { ($0.key, $0.value.exactJSON) }))
        case .scalar(let text, isQuoted: false): Self.literal(text) ?? json
        case .scalar: json
        }
    }

    /// Contentful's tools would round an id of 20 digits.
    private static func isSafe(_ value: JSONValue) -> Bool {
        if case .longInteger = value.storage { return false }
        return value.int?.magnitude ?? 0 <= 1 << 53
    }

    /// A Boolean, or a number that reads the same when it is written again. The version `1.10` is no such number.
    private static func literal(_ text: String) -> JSONValue? {
        let lowercased = text.lowercased()
        guard let first = lowercased.utf8.first, first.isDigit || "-tf".utf8.contains(first),
            let value = try? JSONValue(json: lowercased)
        else { return nil }
        return value.json == lowercased || lowercased.contains("e") ? value : nil
    }
}
