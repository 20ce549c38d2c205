/// A rich text field in Gatsby: the document as a string under `raw`, and its targets under `references`.
enum GatsbyField: InputShape {
    static func read(_ object: JSONObject, at position: JSONPosition, into builder: inout SourceBuilder) -> Bool
    {
        guard let raw = object["raw"]?.string, raw.hasPrefix("{"), raw.contains("\"nodeType\"") else {
            return false
        }
        builder.resources.generalReason =
            "it was not queried under references (with contentful_id), or it is unpublished"
        do {
            builder.visit(
                try JSONValue(ByteBuffer(raw.utf8), limits: builder.limits, storesDocuments: true),
                at: position.appending("raw"))
        } catch {
            builder.errors.append(ReadingError(error.kind, "in \(position.appending("raw").path), \(error)"))
        }
        builder.visit("references", of: object, at: position.linked)
        return true
    }
}
