/// The target of an embed or a link: an id that is looked up when the document is rendered.
public struct ResourceLink: Sendable, CustomStringConvertible {
    /// Whether the target is an entry or an asset.
    public let kind: Resource.Kind
    /// The target's id. For a target in another space, it is the last part of the `urn`.
    public let id: String
    /// The name of a target in another space.
    public let urn: String?
    /// The target itself, where it came in place of the link.
    package private(set) var resolved: Resource?
    /// With a `urn`, its `linkType`, which may name a system other than Contentful. Without one, the target's
    /// collection in another CMS, where ids are unique only within a collection.
    package private(set) var externalType: String?

    /// Creates a link to an entry or an asset in the same space.
    public init(_ kind: Resource.Kind, id: String) {
        self.kind = kind
        self.id = id
        urn = nil
    }

    /// Creates a link to a record of another CMS.
    package init(record id: String, in collection: String?) {
        self.init(.entry, id: id)
        externalType = collection
    }

    /// Creates a link that carries its target, and so needs no resolver.
    public init(_ resource: Resource) {
        self.init(resource.kind, id: resource.id)
        resolved = resource
    }

    /// Creates a link to an entry in another space.
    public init(urn: String) {
        let parts = urn.pieces(separatedBy: "/")
        kind = parts.dropLast().last == "assets" ? .asset : .entry
        id = parts.last ?? urn
        self.urn = urn
    }

    /// The id of the space that the `urn` names.
    public var space: String? {
        guard let parts = urn?.pieces(separatedBy: "/"), parts.count > 2, parts[0].hasSuffix("spaces") else {
            return nil
        }
        return parts[1]
    }

    /// The kind and the id or `urn`, as messages show them.
    public var description: String { urn ?? "\(kind.rawValue) \(id)" }

    /// The link without the target that it may carry.
    package var bare: ResourceLink {
        var link = self
        link.resolved = nil
        return link
    }

    /// The word for the target in node types.
    var noun: String { urn == nil ? kind.rawValue : "resource" }

    /// The link as a value that `init(field:)` reads, with the target that it may carry.
    package var asFieldValue: JSONValue {
        guard let resolved, id.isEmpty || resolved.pictureParts != nil || resolved.isCustomBlock else {
            return jsonValue
        }
        return resolved.asFieldValue
    }

    package var jsonValue: JSONValue {
        if let urn {
            return [
                "sys": [
                    "type": "ResourceLink", "linkType": JSONValue(externalType ?? "Contentful:Entry"),
                    "urn": JSONValue(urn),
                ]
            ]
        }
        return ["sys": ["type": "Link", "linkType": kind == .entry ? "Entry" : "Asset", "id": JSONValue(id)]]
    }
}

extension ResourceLink: Hashable {
    /// Whether the two lead to the same target, whether or not they carry it.
    public static func == (left: ResourceLink, right: ResourceLink) -> Bool {
        guard (left.id, left.kind, left.urn) == (right.id, right.kind, right.urn) else { return false }
        return !left.id.isEmpty || left.resolved == right.resolved
    }

    /// Hashes the id, or the title of a target that came without one.
    public func hash(into hasher: inout Hasher) {
        if id.isEmpty { hasher.combine(resolved?.title) } else { hasher.combine(id) }
    }
}

extension ResourceLink: Codable {
    /// Decodes the value of a reference field: a link, or the entry or asset in its place.
    public init(from decoder: any Decoder) throws {
        guard let link = ResourceLink(field: try JSONValue(from: decoder)) else {
            throw DecodingError.dataCorrupted(
                .init(
                    codingPath: decoder.codingPath,
                    debugDescription: "The value is no link to an entry or an asset."))
        }
        self = link
    }

    /// Encodes a plain link.
    public func encode(to encoder: any Encoder) throws { try jsonValue.encode(to: encoder) }
}

extension ResourceLink {
    /// Reads a node's `target`. `kind` is what the node type says, or nil for a link to another space.
    init?(target: JSONValue, kind: Resource.Kind?) {
        guard let object = target.plainObject else { return nil }
        let system = object.system
        let resource = Resource(object, kind: kind ?? .entry)
        if let urn = system["urn"]?.string {
            self.init(urn: urn)
            externalType = system["linkType"]?.string
        } else if kind == nil, let space = resource.space {
            let environment = system["environment"]?["sys"]?["id"]?.string ?? "master"
            let path = "spaces/\(space)/environments/\(environment)/entries/\(resource.id)"
            self.init(urn: "crn:contentful:::content:" + path)
        } else if !resource.id.isEmpty || !resource.fields.isEmpty {
            self.init(resource.kind, id: resource.id)
            externalType = resource.collection
        } else {
            return nil
        }
        if !resource.fields.isEmpty { resolved = resource }
    }

    /// Nearly every link is just that, and needs no search for a target's fields.
    private static func plainLink(_ value: JSONValue) -> ResourceLink? {
        guard let object = value.plainObject, object.count == 1, let system = object["sys"]?.plainObject,
            system.count == 3,
            let id = system["id"]?.string, !id.isEmpty, system["type"]?.string == "Link"
        else { return nil }
        switch system["linkType"]?.string {
        case "Entry": return ResourceLink(.entry, id: id)
        case "Asset": return ResourceLink(.asset, id: id)
        default: return nil
        }
    }

    /// Reads a field's value, if it is a link or a resolved entry or asset.
    package init?(field value: JSONValue) {
        if let plain = Self.plainLink(value) {
            self = plain
            return
        }
        // The `file` of an asset looks like an asset that came without an id, but has no title or type name.
        guard let object = value.plainObject, let kind = Resource.Kind(of: object),
            object.resourceID != nil || object["title"] != nil || object.typeName != nil
                || object["description"] != nil || object["fields"] != nil
                || (object["contentType"] == nil && object["fileName"] == nil && object["details"] == nil)
        else { return nil }
        self.init(target: value, kind: kind)
    }
}
