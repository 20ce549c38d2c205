// Removing the invisible characters that live preview appends to texts.

extension RichTextDocument {
    package var removingSourceMaps: RichTextDocument {
        rewritten { node in
            switch node {
            case .text(let text):
                [.text(TextNode(text.value.removingSourceMaps, marks: text.marks, data: text.data))]
            case .hyperlink(let link):
                [.hyperlink(HyperlinkNode(uri: link.uri.removingSourceMaps, link.content, data: link.data))]
            default: [node]
            }
        }
    }
}

extension Resource {
    package var removingSourceMaps: Resource {
        func cleaned(_ value: JSONValue) -> JSONValue {
            if let document = value.document { return JSONValue(document.removingSourceMaps) }
            if let object = value.plainObject {
                return JSONValue(JSONObject(object.map { ($0.key, cleaned($0.value)) }))
            }
            return value.array.map { JSONValue($0.map(cleaned)) } ?? value.string.map {
                JSONValue($0.removingSourceMaps)
            } ?? value
        }
        var resource = self
        resource.fields = JSONObject(fields.map { ($0.key, cleaned($0.value)) })
        return resource
    }
}

extension RichTextSource {
    package var removingSourceMaps: RichTextSource {
        var resources = resources
        resources.updateAll(\.removingSourceMaps)
        let documents = documents.map { found in
            var found = found
            found.document = found.document.removingSourceMaps
            found.record = found.record?.removingSourceMaps
            found.title = found.title?.removingSourceMaps

            return found
        }
        let entries = entries.map { entry in
            var entry = entry
            entry.record = entry.record.removingSourceMaps
            return entry
        }
        return replacing(documents: documents, entries: entries, resources: resources)
    }
}
