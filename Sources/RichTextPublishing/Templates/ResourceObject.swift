import RichTextLiquid
import RichTextModel
import RichTextRender

/// An entry or an asset as a template sees it: its fields, with links followed, and `sys`.
final class ResourceObject: LiquidObject {
    static let systemNames: [String] = [
        "id", "contentType", "title", "url", "locale", "tags", "concepts", "createdAt", "updatedAt",
        "publishedAt",
        "firstPublishedAt",
    ]
    static let assetNames: [String] = [
        "url", "title", "description", "width", "height", "type", "size", "name",
    ]

    private let link: ResourceLink
    private let resource: Resource
    private let scope: any TemplateScope

    init(_ resource: Resource, link: ResourceLink, in scope: any TemplateScope) {
        self.link = link
        self.resource = resource
        self.scope = scope
    }

    var isAsset: Bool { resource.kind == .asset }
    var words: String { scope.words(of: .reference(link, resource)) }
    var address: String? { scope.address(of: resource) }
    var markup: Value { scope.markup(of: .reference(link, resource)) }
    var markupInCell: Value { scope.markupInCell(of: .reference(link, resource)) }
    var identity: String? { resource.id.isEmpty ? nil : resource.kind.rawValue + " " + resource.id }

    func appendMarkup(to bytes: inout ByteBuffer) -> Bool {
        scope.append(.reference(link, resource), to: &bytes)
    }

    func member(_ name: String) -> Value? {
        scope.context.admit(resource)
        if name == "sys" { return .object(LazyObject(names: Self.systemNames) { self.systemMember($0) }) }
        if resource.kind == .asset, let value = assetMember(name) { return value }
        // GraphQL adds a word to the name of a list.
        return (resource[name] ?? resource[name + "Collection"]).map { value(of: $0, in: name) } ?? .nothing
    }

    /// The entries that it links to are written by their ids alone, so the JSON has an end.
    var json: JSONValue {
        func flat(_ value: Value) -> JSONValue {
            switch value {
            case .object(let target as ResourceObject) where target.resource.kind == .entry:
                ["sys": ["id": JSONValue(target.resource.id)]]
            case .list(let items): JSONValue(items.map(flat))
            case .map(let members): JSONValue(JSONObject(members.map { ($0.key, flat($0.value)) }))
            default: value.json
            }
        }
        let names = resource.kind == .asset ? Self.assetNames : ["sys"] + resource.fields.map(\.key)
        return JSONValue(JSONObject(names.map { ($0, flat(member($0) ?? .nothing)) }))
    }

    private func systemMember(_ name: String) -> Value? {
        switch name {
        case "id": .text(resource.id)
        case "contentType": Value(resource.contentType)
        case "title": Value(scope.setup.configuration.title(of: resource))
        case "url": Value(address: address)
        case "locale": Value(scope.context.environment.locale ?? resource.locale)
        case "concepts": .list(resource.concepts.map(Value.text))
        case "tags": .list(resource.tags.map { .text(scope.context.resourceSet?.name(ofTag: $0) ?? $0) })
        default: resource.system[name].map(Value.init) ?? (Self.systemNames.contains(name) ? .nothing : nil)
        }
    }

    private func assetMember(_ name: String) -> Value? {
        switch name {
        case "url": Value(address: address)
        case "width": Value(resource.file?.width)
        case "height": Value(resource.file?.height)
        case "type": Value(resource.file?.mediaType)
        case "size": Value(resource.file?.size)
        case "name": Value(resource.file?.name)
        default: nil
        }
    }

    private func value(of json: JSONValue, in field: String) -> Value {
        if json.text != nil { return Value(json) }
        if let document = json.document {
            // An editor who clears a field leaves an empty paragraph in it.
            guard !document.content.every(Structure.isBlank) else { return .nothing }
            return .object(ContentObject(.document(document, source: (resource, field)), in: scope))
        }
        if let references = References(json) {
            let targets = references.links.compactMap(target)
            return references.isList ? .list(Array(targets)) : targets.first ?? .nothing
        }
        if let items = json.array ?? json.plainObject?["items"]?.array,
            json.array != nil || resource[field] == nil
        {
            return .list(items.map { value(of: $0, in: field) })
        }
        return json.plainObject.map { .map($0.map { ($0.key, value(of: $0.value, in: field)) }) } ?? .nothing
    }

    private func target(of link: ResourceLink) -> Value? {
        scope.context.component(for: link).map { .object(ResourceObject($0, link: link, in: scope)) }
    }
}

extension TemplateScope {
    func value(of resource: Resource?) -> Value {
        resource.map { .object(ResourceObject($0, link: ResourceLink($0), in: self)) } ?? .nothing
    }
}
