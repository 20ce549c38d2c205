import RichTextModel

/// Tells whether a path such as `author.photo.url` can lead anywhere in a content model.
struct FieldPaths {
    let resources: ResourceSet
    /// What can follow an entry beside its fields, and an asset.
    let entryNames: [String]
    let assetNames: [String]

    /// Why the path can never have a value. It is nil where it may.
    func fault(in path: ArraySlice<String>, of type: ContentType) -> String? {
        guard let name = path.first, !type.fields.isEmpty else { return nil }
        if name == "sys" { return fault(path.dropFirst().first, among: Self.systemNames, of: "sys") }
        let fields = JSONObject(type.fields.map { ($0.id, JSONValue($0.id)) })
        guard let field = fields[name]?.string.flatMap({ type[$0] }) else {
            guard !entryNames.contains(name) else { return nil }
            let isSystemName = ResourceObject.systemNames.contains(name)
            let nearest = isSystemName ? "sys." + name : type.fields.map(\.id).nearest(to: name)
            return "the content type \(type.id) has no field \"\(name)\""
                + (nearest.map { "; did you mean \($0)?" } ?? "")
        }
        return fault(in: path.dropFirst(), after: field)
    }

    private static let systemNames: [String] =
        ResourceObject.systemNames + [
            "space", "environment", "type", "version", "revision", "publishedVersion",
        ]

    private func fault(in path: ArraySlice<String>, after field: ContentType.Field) -> String? {
        guard let name = path.first, name != "size" else { return nil }
        if let items = field.items {
            return fault(in: name == "first" || name == "last" ? path.dropFirst() : path, after: items)
        }
        if field.linkType == "Asset" {
            return fault(name, among: assetNames + ["sys", "file"], of: "the asset in \(field.id)")
        }
        guard field.linkType == "Entry" else {
            let hasMembers =
                ["Object", "Location", "ResourceLink"].contains(field.type) || ["first", "last"].contains(name)
            return hasMembers
                ? nil : "\(field.id) is a field of the type \(field.type), which has no \"\(name)\""
        }
        let allowed = field.allowedTypes
        let types =
            allowed.isEmpty
            ? Array(resources.contentTypes.values) : allowed.compactMap { resources.contentTypes[$0] }
        // A field may allow many types that link on to many more, so only a link to one type is followed further.
        let faults = types.sorted { $0.id < $1.id }.map {
            fault(in: types.count == 1 ? path : path.prefix(1), of: $0)
        }
        guard !faults.isEmpty, faults.allSatisfy({ $0 != nil }) else { return nil }
        return faults.count == 1 ? faults[0] : "no entry that \(field.id) can link to has a field \"\(name)\""
    }

    private func fault(_ name: String?, among known: [String], of owner: String) -> String? {
        guard let name, !known.contains(name) else { return nil }
        return "\(owner) has no \"\(name)\"" + (known.nearest(to: name).map { "; did you mean \($0)?" } ?? "")
    }
}
