import RichTextModel

/// The tags that files name and the space lacks.
final class NewTags {
    private let namesInSpace: [String: String]
    /// The ids of the space's tags and of the new ones, by their names in lower case.
    private var idsByName: [String: String] = [:]
    private var newNames: [String: String] = [:]

    init(in resources: ResourceSet) {
        namesInSpace = resources.tagNames
        for (id, name) in namesInSpace.sorted(by: >) { idsByName[name.lowercased()] = id }
    }

    var json: [JSONValue] {
        newNames.sorted(by: <).map { id, name in
            ["sys": ["id": JSONValue(id), "type": "Tag", "visibility": "public"], "name": JSONValue(name)]
        }
    }

    /// The id of the tag with this id or name. Contentful allows no two names that differ only in case.
    func id(for name: String) -> String {
        if namesInSpace[name] != nil { return name }
        if let id = idsByName[name.lowercased()] { return id }
        // Names such as C++ and C# differ only in what an id can't hold.
        let isPlain = name.utf8.allSatisfy { $0.isAlphanumeric || $0 == " " || $0 == "-" }
        var id = DerivedID.field(for: name)
        if !isPlain || !id.isValidID || namesInSpace[id] ?? newNames[id] != nil {
            id = DerivedID.make(named: name, for: name)
        }
        idsByName[name.lowercased()] = id
        newNames[id] = name
        return id
    }
}
