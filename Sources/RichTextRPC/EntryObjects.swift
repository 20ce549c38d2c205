import RichTextModel
import RichTextRender

/// Makes the entries that callbacks get: their `sys` and their fields, with links replaced by their targets.
struct EntryObjects {
    let context: ProviderContext
    let policy: AddressPolicy
    /// How many levels of links are followed.
    let include: Int
    /// Whether rich text stays in `fields` as a document, as an SDK has it.
    let keepsRichText: Bool
    /// False for the entry whose address is being asked for.
    var hasAddresses: Bool = true
    /// Counts the bytes that a target brings in, and says whether there is still room for them.
    let affords: (_ bytes: Int) -> Bool

    /// `path` has the entries whose links have led to this one, and `render` gives the `rendered` of an entry.
    func object(
        for resource: Resource, within path: [Resource] = [], render: (Resource) -> JSONValue = { _ in [:] }
    )
        -> JSONValue
    {
        // A teaser would otherwise pull in the whole space.
        let isLinkedPage = !path.isEmpty && context.isTeaser(resource)
        var fields = JSONObject()
        var followed: [JSONValue] = []
        for (name, value) in resource.fields {
            if !value.isDocument {
                let targets = targets(in: value, of: name, within: path + [resource], render: render)
                fields.members.append((name, targets ?? value))
                if targets != nil { followed.append(JSONValue(name)) }
            } else if keepsRichText, !isLinkedPage {
                fields.members.append((name, resolvingLinks(in: value, within: path + [resource])))
            }
        }
        var members = resource.jsonValue.plainObject ?? [:]
        members["sys"] = JSONValue(system(of: resource, from: members["sys"]?.plainObject ?? [:]))
        members["fields"] = JSONValue(fields)
        if !keepsRichText {
            members["rendered"] = isLinkedPage ? [:] : render(resource)
            members["followed"] = JSONValue(followed)
        }
        return JSONValue(members)
    }

    /// Any JSON, with the targets of the links in it.
    func resolvingLinks(in value: JSONValue, within path: [Resource]) -> JSONValue {
        if let items = value.array { return JSONValue(items.map { resolvingLinks(in: $0, within: path) }) }
        guard let members = value.object else { return value }
        if members["sys"] != nil, let link = ResourceLink(field: value) {
            return target(of: link, within: path).map { object(for: $0, within: path) } ?? value
        }
        return JSONValue(JSONObject(members.map { ($0.key, resolvingLinks(in: $0.value, within: path)) }))
    }

    private func system(of resource: Resource, from written: JSONObject) -> JSONObject {
        var system = written
        system["displayField"] = nil
        system["title"] = JSONValue(context.title(of: resource))
        guard hasAddresses || resource.kind == .asset else { return system }
        let address = context.address(for: resource).flatMap(policy.check)
        system["url"] = address.map { JSONValue($0) } ?? .null
        return system
    }

    /// Nil where the value holds no link.
    private func targets(
        in value: JSONValue, of field: String, within path: [Resource], render: (Resource) -> JSONValue
    ) -> JSONValue? {
        let links = value.links
        // A collection of GraphQL's is a list, also on the day that an editor empties it.
        let isCollection = field.hasSuffix("Collection") && value.plainObject?["items"]?.array != nil
        guard !links.isEmpty || isCollection else { return nil }
        let targets = links.map { link in
            target(of: link, within: path).map { object(for: $0, within: path, render: render) }
                ?? link.jsonValue
        }
        return ResourceLink(field: value) == nil ? JSONValue(targets) : targets[0]
    }

    private func target(of link: ResourceLink, within path: [Resource]) -> Resource? {
        let isCycle = !link.id.isEmpty && path.contains { $0.id == link.id && $0.kind == link.kind }
        guard path.count <= include, !isCycle, let target = context.optionalResource(for: link) else {
            return nil
        }
        let sizes = target.fields.map { $0.value.isDocument && !keepsRichText ? 0 : $0.value.byteCount }
        return affords(sizes.reduce(256, +)) ? target : nil
    }
}
