/// A content type, a locale, a tag or an editor interface: in an export, or as the APIs give them.
enum ModelPart: InputShape {
    private static let lists: [String: String] = [
        "ContentType": "contentTypes", "Locale": "locales", "Tag": "tags",
        "EditorInterface": "editorInterfaces",
    ]

    static func read(_ object: JSONObject, at position: JSONPosition, into builder: inout SourceBuilder) -> Bool
    {
        guard position.owner == nil, let type = object.system["type"]?.string, type != "Entry",
            let list = lists[type]
        else { return false }
        add(object, from: list, to: &builder.resources)
        builder.resourceCount += 1
        return true
    }

    /// `list` is the export's key for the part.
    static func add(_ part: JSONObject, from list: String, to resources: inout ResourceSet) {
        switch list {
        case "locales": resources.locales.declare(part)
        case "contentTypes": if let type = ContentType(part) { resources.contentTypes[type.id] = type }
        case "editorInterfaces":
            let id = part.system["contentType"]?.plainObject?.resourceID ?? ""
            resources.contentTypes[id]?.setControls(part["controls"]?.array ?? [])
        default:
            guard let id = part.resourceID else { return }
            resources.tagNames[id] = part["name"]?.string
            if part.system["visibility"]?.string == "private" { resources.privateTags.insert(id) }
        }
    }
}
