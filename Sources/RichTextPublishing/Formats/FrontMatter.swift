import RichTextModel
import RichTextRender

/// The YAML above a Markdown file, which holds all of an entry but its body.
struct FrontMatter {
    private var values: JSONObject = JSONObject()

    init(
        _ entry: Resource, without bodyField: String?, title: String?, context: ProviderContext,
        markdown: (RichTextDocument) -> String
    ) {
        func converted(_ value: JSONValue) -> JSONValue {
            if let document = value.document { return JSONValue(markdown(document).trimmed) }
            if let link = ResourceLink(field: value) {
                guard let target = context.resource(for: link) else { return JSONValue(link.id) }
                if target.kind == .asset { return JSONValue(context.address(for: target) ?? link.id) }
                return JSONValue(target["slug"]?.string ?? (link.id.isEmpty ? target.title : nil) ?? link.id)
            }
            if let elements = value.array { return JSONValue(elements.map(converted)) }
            return value.object.map { JSONValue(JSONObject($0.map { ($0.key, converted($0.value)) })) } ?? value
        }

        if let title, entry["title"] == nil { values["title"] = JSONValue(title) }
        for (name, value) in entry.fields where name != bodyField {
            values.members.append((name, converted(value)))
        }
        let system: KeyValuePairs<String, String?> = [
            "id": entry.id, "contentType": entry.contentType, "locale": entry.locale,
            "createdAt": entry.system["createdAt"]?.string,
            "updatedAt": entry.system["updatedAt"]?.string, "publishedAt": entry.system["publishedAt"]?.string,
        ]
        // A field of the same name keeps it.
        for case (let name, let value?) in system where !value.isEmpty {
            values[values[name] == nil ? name : "contentful_" + name] = JSONValue(value)
        }
        if entry.isUnpublished, values["draft"] == nil { values["draft"] = true }
    }

    /// Every string is in JSON's double quotes, which YAML reads the same way. No value can then end the block.
    var text: String { values.isEmpty ? "" : "---\n" + Self.lines(of: values, indent: "") + "---\n\n" }

    private static func lines(of object: JSONObject, indent: String) -> String {
        object.map { key, value in
            let start = indent + Self.key(key) + ":"
            if let members = value.object, !members.isEmpty {
                return start + "\n" + lines(of: members, indent: indent + "  ")
            }
            if let elements = value.array, !elements.isEmpty {
                return start + "\n" + elements.map { "\(indent)  - \($0.json)\n" }.joined()
            }
            return "\(start) \(value.json)\n"
        }.joined()
    }

    private static func key(_ name: String) -> String {
        let isWord =
            name.utf8.first?.isLetter == true && name.utf8.allSatisfy { $0.isAlphanumeric || $0 == "_" }
        let isKeyword = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"].contains(
            name.lowercased())
        return isWord && !isKeyword ? name : JSONValue(name).json
    }
}
