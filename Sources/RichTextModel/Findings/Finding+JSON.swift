extension Finding: Encodable {
    /// Encodes `rule`, `severity` and `message`, and those parts of the place and the `target` that are known.
    public func encode(to encoder: any Encoder) throws { try JSONValue(members).encode(to: encoder) }

    package var members: JSONObject {
        let target = target.map { JSONValue(JSONObject(texts: ["kind": $0.kind.rawValue, "id": $0.id])) }
        var members = JSONObject(texts: [
            "rule": rule.id, "severity": severity.name, "message": message, "file": place.file,
            "entry": place.entry, "field": place.field, "locale": place.locale, "path": place.path?.description,
        ])
        members.members.removeAll { $0.value.isNull || ($0.key == "path" && $0.value.string == "") }
        members["line"] = place.line.map { JSONValue($0) }
        members["column"] = place.column.map { JSONValue($0) }
        members["target"] = target
        return members
    }
}

extension Finding.Severity {
    fileprivate var name: String {
        switch self {
        case .note: "note"
        case .warning: "warning"
        case .error: "error"
        }
    }
}
