import RichTextModel

extension SourceDocument {
    /// What `list`, `validate` and `--jsonl` say about a document, with null for what is unknown.
    var summary: JSONObject {
        let values: KeyValuePairs<String, String?> = [
            "entry": entryID, "contentType": entry?.contentType, "field": field,
            "locale": locale, "title": title,
        ]
        return JSONObject(values.map { ($0.key, $0.value.map { JSONValue($0) } ?? .null) })
    }
}

extension [JSONObject] {
    /// A JSON array with each object on a line of its own.
    var jsonArray: String {
        isEmpty ? "[]\n" : "[\n" + map { JSONValue($0).json }.joined(separator: ",\n") + "\n]\n"
    }
}
