import RichTextModel
import RichTextPublishing
import RichTextRender

// The `entry` of a hole: its fields with their links followed, and its rich text rendered.
extension HoleMaker {
    func resolved(_ resource: Resource, isInline: Bool, in context: inout Context) -> JSONValue {
        guard isInline || context.providerContext.isTeaser(resource) else {
            return object(for: resource, within: [], isInline: false, in: &context)
        }
        // Such rich text is rarely shown, and with holes each page in it would bring in further ones.
        var entry = JSONValue.null
        context.asScratch { context in
            context.quietly { entry = object(for: resource, within: [], isInline: isInline, in: &$0) }
        }
        return entry
    }

    /// `path` has the entries whose links have led to this one.
    private func object(
        for resource: Resource, within path: [Resource], isInline: Bool, in context: inout Context
    )
        -> JSONValue
    {
        let isLinkedPage = !path.isEmpty && context.providerContext.isTeaser(resource)
        var fields = JSONObject()
        var rendered = JSONObject()
        var followed: [JSONValue] = []
        for (name, value) in resource.fields {
            if !value.isDocument {
                let targets = targets(in: value, within: path + [resource], isInline: isInline, in: &context)
                fields.members.append((name, targets ?? value))
                if targets != nil { followed.append(JSONValue(name)) }
            } else if !isLinkedPage, let document = value.document {
                let markup = parts(isInline: isInline, inside: "body", in: &context) {
                    $0.render(document, from: (resource, name), asInlines: isInline)
                }
                rendered.members.append((name, markup))
            }
        }

        var members = resource.jsonValue.plainObject ?? [:]
        var system = members["sys"]?.plainObject ?? [:]
        let address = context.providerContext.address(for: resource).flatMap(context.addressPolicy.check)
        system["displayField"] = nil
        system["title"] = JSONValue(context.providerContext.title(of: resource))
        system["url"] = address.map { JSONValue($0) } ?? .null
        members["sys"] = JSONValue(system)
        members["fields"] = JSONValue(fields)
        members["rendered"] = JSONValue(rendered)
        members["followed"] = JSONValue(followed)
        return JSONValue(members)
    }

    /// Nil where the value holds no link.
    private func targets(
        in value: JSONValue, within path: [Resource], isInline: Bool, in context: inout Context
    )
        -> JSONValue?
    {
        let links = value.links
        guard !links.isEmpty else { return nil }
        let targets = links.map { link in
            guard let target = target(of: link, within: path, in: &context) else { return link.jsonValue }
            return object(for: target, within: path, isInline: isInline, in: &context)
        }
        return ResourceLink(field: value) == nil ? JSONValue(targets) : targets[0]
    }

    private func target(of link: ResourceLink, within path: [Resource], in context: inout Context) -> Resource?
    {
        let isCycle = !link.id.isEmpty && path.contains { $0.id == link.id && $0.kind == link.kind }
        guard path.count <= callbacks.include, !isCycle,
            let target = context.providerContext.optionalResource(for: link)
        else { return nil }
        let limit = context.configuration.limits.embeddedBytes
        let size = 256 + target.fields.reduce(0) { $0 + ($1.value.isDocument ? 0 : $1.value.byteCount) }
        let total = callbacks.table.withLock { table in
            table.entryBytes += size
            return table.entryBytes
        }
        guard total > limit else { return target }
        context.warn(
            .limitReached,
            "the entries for callbacks are too large, and further links stay links (the limit embeddedBytes is \(limit))"
        )
        return nil
    }
}
