import RichTextModel

/// A paragraph of words, as a rich text field.
package func says(_ words: String) -> JSONValue { field(.paragraph([.text(words)])) }

/// A published entry as an export has it. A value without the key `en` or `de` is put under `en`.
package func exported(
    _ id: String, type: String = "page", sys: JSONObject = [:], tags: [String] = [], _ fields: JSONObject
) -> JSONValue {
    var system: JSONObject = ["version": 2, "publishedVersion": 1]
    for (key, value) in sys { system[key] = value.isNull ? nil : value }
    let localized = fields.map { name, value in
        (name, value["en"] ?? value["de"] == nil ? ["en": value] : value)
    }
    var entry = entryJSON(id, type: type, sys: system, JSONObject(localized)).object ?? [:]
    entry["metadata"] = ["tags": JSONValue(tags.map { linkJSON("Tag", $0) })]
    return JSONValue(entry)
}

/// A content type. Each field is the name of its type, or its definition.
package func contentTypeJSON(_ id: String, _ fields: JSONObject) -> JSONValue {
    let definitions = fields.map { name, value in
        var definition: JSONObject = ["id": JSONValue(name), "localized": true]
        for (key, value) in value.object ?? ["type": value] { definition[key] = value }
        return JSONValue(definition)
    }
    return [
        "sys": ["id": JSONValue(id), "type": "ContentType"], "displayField": JSONValue(fields[0].key),
        "fields": JSONValue(definitions),
    ]
}

package let pageType = contentTypeJSON("page", ["title": "Symbol", "slug": "Symbol", "body": "RichText"])

/// An export in English and German. `more` adds keys, or replaces them.
package func exportJSON(types: [JSONValue] = [pageType], _ entries: [JSONValue], more: JSONObject = [:])
    -> JSONValue
{
    var export: JSONObject = [
        "contentTypes": JSONValue(types), "entries": JSONValue(entries), "assets": [],
        "locales": [["code": "en", "default": true], ["code": "de", "fallbackCode": "en", "optional": true]],
    ]
    for (key, value) in more { export[key] = value }
    return JSONValue(export)
}

package func source(of json: JSONValue) throws -> RichTextSource { try RichTextSource(json: json.json.utf8) }
