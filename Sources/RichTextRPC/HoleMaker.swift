import RichTextModel
import RichTextPublishing
import RichTextRender

/// Makes the hole for one node or entry, with all that a client's callback could ask for.
struct HoleMaker<Target: HoleTarget> {
    typealias Context = RenderContext<Target>

    private let callbacks: Callbacks
    private let kind: Callbacks.Kind
    private let name: String

    init(_ callbacks: Callbacks, kind: Callbacks.Kind, name: String) {
        self.callbacks = callbacks
        self.kind = kind
        self.name = name
    }

    @_specialize(where Target == HTMLTarget)
    func write(_ node: SlotNode, in context: inout Context, next: RichTextRenderer<Target>.Next) {
        guard !context.isScratch else { return next(node, &context) }
        let words = context.words(of: node)
        let key = HoleTable.Key(callback: name, name: node.resource?.id ?? node.node?.target?.id ?? words)
        let number = callbacks.table.withLock { $0.reuse(key) } ?? makeHole(key: key)
        Target.write(token: callbacks.encoder.tokens.token(for: number), for: node, in: &context)

        func makeHole(key: HoleTable.Key) -> Int {
            var hole = JSONLine([:], capacity: 2 * words.utf8.count + 256)
            hole.add("kind") { $0.append(jsonString: kind.rawValue) }
            hole.add("name") { $0.append(jsonString: name) }
            var fallback = ""
            var content = ""
            callbacks.table.withLock { $0.beginHole() }
            context.render { context in
                fallback = Target.capture(isInline: node.slot.isInline, in: &context) { next(node, &$0) }
                callbacks.table.withLock { $0.endDefault() }
            } or: { context in
                if kind != .nodes, let entry = node.resource {
                    let object = object(for: entry, of: node, in: &context)
                    return hole.add("entry") { $0.append(json: object) }
                }
                let properties = properties(of: node, words: words, in: &context)
                hole.add("node") { $0.append(json: properties) }
                content = Target.capture(isInline: node.slot.hasInlineContent, in: &context) {
                    Target.renderContent(of: node, in: &$0, next: next)
                }
                hole.add("content") { append(content, inside: node.slot.element, to: &$0, in: &context) }
            }
            fallback = callbacks.encoder.withoutRepeating(content, in: fallback)
            hole.add("default") { append(fallback, inside: node.slot.parentElement, to: &$0, in: &context) }
            let json = hole.closed()
            return callbacks.table.withLock { $0.endHole(json, key: key) }
        }
    }

    private func properties(of node: SlotNode, words: String, in context: inout Context) -> JSONValue {
        var properties = JSONObject()
        for name in node.slot.properties {
            let value = name == "text" ? JSONValue(words) : context.property(name, of: node)
            properties.members.append((name, value ?? .null))
        }
        if let asset = node.resource { properties["asset"] = object(for: asset, of: node, in: &context) }
        if let nodeType = node.nodeType { properties.members.append(("nodeType", JSONValue(nodeType))) }
        properties.members.append(("data", data(of: node, in: &context)))
        return JSONValue(properties)
    }

    /// The node's `data`, with its links resolved as an SDK would.
    private func data(of node: SlotNode, in context: inout Context) -> JSONValue {
        var data = node.data
        guard !data.isEmpty else { return JSONValue(data) }
        let objects = callbacks.objects(in: context.providerContext, keepsRichText: true)
        guard let link = node.node?.target ?? node.resource.map(ResourceLink.init) else {
            return objects.resolvingLinks(in: JSONValue(data), within: [])
        }
        // A missing target stays a link.
        guard let target = context.resource(for: link) else { return JSONValue(data) }
        var object = objects.object(for: target).plainObject ?? [:]
        if node.slot != .resourceLink {
            object["rendered"] = rendered(target, isInline: node.slot.isInline, in: &context)
        }
        data["target"] = JSONValue(object)
        return JSONValue(data)
    }

    private func object(for resource: Resource, of node: SlotNode, in context: inout Context) -> JSONValue {
        let objects = callbacks.objects(in: context.providerContext, keepsRichText: false)
        let isInline = node.slot.isInline
        let isRarelyShown = isInline || context.providerContext.isTeaser(resource)
        return objects.object(for: resource) { entry in
            rendered(entry, isInline: isInline, hasHoles: !isRarelyShown, in: &context)
        }
    }

    private func rendered(_ entry: Resource, isInline: Bool, in context: inout Context) -> JSONValue {
        let isRarelyShown = isInline || context.providerContext.isTeaser(entry)
        return rendered(entry, isInline: isInline, hasHoles: !isRarelyShown, in: &context)
    }

    /// The rich text fields of an entry. With holes in a teaser's, each page in it would bring in further ones.
    private func rendered(_ entry: Resource, isInline: Bool, hasHoles: Bool, in context: inout Context)
        -> JSONValue
    {
        var fields = JSONObject()
        func renderFields(in context: inout Context) {
            for (name, value) in entry.fields {
                guard let document = value.document else { continue }
                let markup = Target.capture(isInline: isInline, in: &context) {
                    $0.render(document, from: (entry, name), asInlines: isInline)
                }
                var json = ByteBuffer()
                append(markup, inside: "body", to: &json, in: &context)
                fields[name] = try? JSONValue(json, limits: .forOwnOutput, storesDocuments: false)
            }
        }
        if hasHoles { renderFields(in: &context) } else { context.asScratch { $0.quietly(renderFields) } }
        return JSONValue(fields)
    }

    private func append(
        _ markup: String, inside parent: String, to json: inout ByteBuffer, in context: inout Context
    ) {
        let result = markup.withBytes { bytes in
            Result { try callbacks.encoder.append(bytes, inside: parent, to: &json) }
        }
        if case .failure(let error) = result { context.fail(with: error) }
    }
}

// HTML's parser drops rows and cells anywhere but in a table.
extension Slot {
    fileprivate var parentElement: String { self == .tableRow ? "tbody" : self == .tableCell ? "tr" : "body" }
    fileprivate var element: String { self == .table ? "tbody" : self == .tableRow ? "tr" : "body" }
}

extension Limits {
    /// A tree of HTML nests several levels of JSON for each element.
    fileprivate static var forOwnOutput: Limits {
        var limits = Limits()
        limits.jsonDepth *= 8
        return limits
    }
}
