/// A rich text field of the GraphQL API: the document under `json`, and its targets under `links`.
enum GraphQLField: InputShape {
    static func read(_ object: JSONObject, at position: JSONPosition, into builder: inout SourceBuilder) -> Bool
    {
        guard object["json"]?.isDocument == true else { return false }
        builder.resources.generalReason =
            "it was not queried under links (with sys { id }), or it is unpublished"
        builder.visit("json", of: object, at: position)

        for (group, uses) in object["links"]?.plainObject ?? [:] {
            for (use, targets) in uses.plainObject ?? [:] {
                for (index, target) in (targets.array ?? []).enumerated() {
                    guard let target = target.plainObject else { continue }
                    // A resource in another space has its `urn` outside and its fields under `node`.
                    let fields = target["node"]?.plainObject ?? target
                    var resource = Resource(fields, kind: group == "assets" ? .asset : .entry)
                    if let urn = target.system["urn"]?.string {
                        guard !resource.fields.isEmpty else { continue }
                        resource.id = ResourceLink(urn: urn).id
                    }
                    let inner = position.linked.appending("links.\(group).\(use)[\(index)]")
                    builder.add(resource, fields: fields, at: inner, isPartial: true)
                }
            }
        }
        return true
    }
}
