import RichTextModel
import RichTextRender

/// The YAML above a Markdown file, which holds all of an entry but its body.
struct FrontMatter {
    private var values: JSONObject = JSONObject()

    init(
        _ entry: Resource, without bodyField: String?, title: String?, tags: [String], context: ProviderContext,
        markdown: (RichTextDocument) -> String
    ) {
        func converted(_ value: JSONValue) -> JSONValue {
            if let document = value.document { return JSONValue(markdown(document).trimmed) }
            if let link = ResourceLink(field: value) {
                guard let target = context.optionalResource(for: link) else { return JSONValue(link.id) }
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
        if !tags.isEmpty {
            values[values["tags"] == nil ? "tags" : "contentful_tags"] = JSONValue(tags.map { JSONValue($0) })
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
                return start + "\n" + elements.map { "\(indent)  - \(inline($0))\n" }.joined()
            }
            return "\(start) \(inline(value))\n"
        }.joined()
    }

    /// A value on one line. It is JSON, but YAML 1.1 reads a number with an exponent as text unless it has a point.
    private static func inline(_ value: JSONValue) -> String {
        if let elements = value.array { return "[" + elements.map(inline).joined(separator: ",") + "]" }
        if let members = value.object {
            return "{" + members.map { JSONValue($0.key).json + ":" + inline($0.value) }.joined(separator: ",")
                + "}"
        }
        let parts = value.json.pieces(separatedBy: "e")
        return value.double != nil && parts.count == 2 && !parts[0].contains(".")
            ? "\(parts[0]).0e\(parts[1])" : value.json
    }

    private static func key(_ name: String) -> String {
        let isWord =
            name.utf8.first?.isLetter == true && name.utf8.allSatisfy { $0.isAlphanumeric || $0 == "_" }
        let isKeyword = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"].contains(
            name.lowercased())
        return isWord && !isKeyword ? name : JSONValue(name).json
    }
}
