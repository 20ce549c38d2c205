import RichTextModel

/// A value in front matter. A field's type decides what it becomes, so a scalar keeps the text that was typed.
indirect enum FrontValue {
    case scalar(String, isQuoted: Bool)
    case list([FrontValue])
    case map([(key: String, value: FrontValue)])

    var text: String? { if case .scalar(let text, _) = self, !isNull { text } else { nil } }

    var isNull: Bool {
        if case .scalar(let text, false) = self {
            ["", "~", "null", "Null", "NULL"].contains(text)
        } else {
            false
        }
    }

    /// The value by YAML's own rules for types, for where no field says.
    var json: JSONValue {
        switch self {
        case .list(let items): return JSONValue(items.map(\.json))
        case .map(let members): return JSONValue(JSONObject(members.map { ($0.key, $0.value.json) }))
        case .scalar(let text, let isQuoted):
            guard !isQuoted else { return JSONValue(text) }
            if isNull { return .null }
            return (try? JSONValue(json: text.lowercased())).flatMap {
                $0.double != nil || $0.bool != nil ? $0 : nil
            } ?? JSONValue(text)
        }
    }

    /// The keys and values at the top of a file, with their lines in it.
    static func members(of block: FrontMatterText, limits: Limits) throws(ReadingError) -> [FrontMember] {
        let members =
            try block.isTOML
            ? TOMLReader.members(of: block.lines, limits: limits)
            : YAMLReader.members(of: block.lines.joined(separator: "\n") + "\n", firstLine: 2, limits: limits)
        var seen: Set<String> = []
        if let repeated = members.first(where: { !seen.insert($0.key).inserted }) {
            throw ReadingError(
                .malformed, "the front matter has the key \(repeated.key) twice", line: repeated.line)
        }
        return members
    }
}

struct FrontMember {
    let key: String
    var value: FrontValue
    let line: Int
}
