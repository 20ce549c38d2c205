/// An entry or asset whose fields stand beside its id, as GraphQL, Gatsby and some SDKs write them.
///
/// Any object with a rich text member counts as an entry too, so that its title and slug are known.
enum FlatResource: InputShape {
    static func read(_ object: JSONObject, at position: JSONPosition, into builder: inout SourceBuilder) -> Bool
    {
        let kind = object.resourceID == nil ? nil : Resource.Kind(of: object)
        guard kind != nil || (position.owner == nil && seemsToBeEntry(object)) else { return false }
        let resource = Resource(object, kind: kind ?? .entry)
        // An id alone is a link.
        if !resource.fields.isEmpty {
            builder.add(resource, fields: object, at: position, isPartial: object.system["type"] == nil)
        }
        return true
    }

    /// An object with hundreds of members is a table of documents by key, and not one entry.
    private static func seemsToBeEntry(_ object: JSONObject) -> Bool {
        guard object.count <= 200, !object.holdsDocumentsByLocale else { return false }
        let isNamed = object["slug"]?.string ?? object["title"]?.string != nil
        let listsEntries =
            isNamed && object.contains { $0.key.hasSuffix("Collection") && $0.value["items"] != nil }
        return listsEntries || object.contains(where: \.value.isRichTextField)
    }
}

extension JSONValue {
    fileprivate var isRichTextField: Bool {
        isDocument
            || plainObject.map { $0["json"]?.isDocument == true || $0["raw"]?.string != nil }
                ?? (nestedDocument != nil)
    }
}
