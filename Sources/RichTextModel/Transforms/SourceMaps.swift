// Live preview appends invisible characters to texts, which tell the editor the field that each came from.

extension String {
    /// The text without runs of four or more such characters. Shorter runs are ordinary in emoji and in Persian.
    package var removingSourceMaps: String {
        func isInvisible(_ scalar: Unicode.Scalar) -> Bool {
            [0x200B...0x200D, 0x2060...0x2063, 0xFEFF...0xFEFF, 0x1D173...0x1D17A].contains {
                $0.contains(scalar.value)
            }
        }
        guard utf8.contains(where: { $0 >= 0xE2 }) else { return self }
        var result = String.UnicodeScalarView()
        var run: [Unicode.Scalar] = []
        for scalar in unicodeScalars {
            guard scalar.value < 0x200B || !isInvisible(scalar) else {
                run.append(scalar)
                continue
            }
            if run.count < 4 { result += run }
            run.removeAll()
            result.append(scalar)
        }
        return String(run.count < 4 ? result + run : result)
    }
}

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
