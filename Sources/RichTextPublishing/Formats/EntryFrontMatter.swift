import RichTextModel
import RichTextRender

/// The YAML above a Markdown file, which holds all of an entry but its body.
struct EntryFrontMatter {
    private(set) var values: JSONObject = JSONObject()

    init(
        _ entry: Resource, without bodyField: String?, title: String?, tags: [String],
        expandsLinks: Bool = false, context: ProviderContext,
        markdown: (RichTextDocument) -> String
    ) {
        /// A linked entry's name and plain fields. Its own links stay names.
        func expanded(_ value: JSONValue) -> JSONValue {
            if let elements = value.array { return JSONValue(elements.map(expanded)) }
            guard expandsLinks, let target = ResourceLink(field: value).flatMap(context.optionalResource),
                target.kind == .entry
            else { return converted(value) }
            var fields = JSONObject(
                target.fields.filter { !$0.value.isDocument && $0.value.byteCount <= 2_000 }.map {
                    ($0.key, converted($0.value))
                })
            for (key, text) in [
                ("id", target.id), ("name", target.title), ("url", context.address(for: target)),
            ] where fields[key] == nil { fields[key] = text.map { JSONValue($0) } }
            return JSONValue(fields)
        }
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
            values.members.append((name, expanded(value)))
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

    var text: String { YAML.frontMatter(values) }
}
