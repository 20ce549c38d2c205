/// One entry or asset of the Delivery, Preview or Management API or of a webhook, or its deletion.
enum RESTResource: InputShape {
    private static let known: [String] = ["sys", "fields", "metadata"]
    static func read(_ object: JSONObject, at position: JSONPosition, into builder: inout SourceBuilder) -> Bool
    {
        let system = object.system
        switch system["type"]?.string {
        case "Link", "ResourceLink":
            return true
        case let type? where type == "DeletedEntry" || type == "DeletedAsset":
            builder.delete(Resource(object, kind: type == "DeletedEntry" ? .entry : .asset))
            return true
        case let type:
            // The body of a request that creates an entry has `fields` alone.
            guard let fields = object["fields"]?.plainObject,
                let kind = Resource.Kind(of: object) ?? (type == nil ? .entry : nil)
            else { return false }
            var resource = Resource(object, kind: kind, holdsAllLocales: position.holdsAllLocales)
            if Resource.isUnpublished(system, tellsDrafts: position.tellsDrafts && kind == .entry) {
                resource.contents.isUnpublished = true
            }
            builder.add(resource, fields: fields, at: position.appending("fields"), isPartial: false)
            let others = object.filter { key, _ in !known.contains(key) && !known.contains(key.lowercased()) }
            if !others.isEmpty { builder.visitMembers(of: JSONObject(others), at: position) }
            return true
        }
    }
}
