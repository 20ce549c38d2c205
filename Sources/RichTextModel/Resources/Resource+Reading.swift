extension JSONObject {
    /// The `sys` object, which .NET calls `SystemProperties`.
    var system: JSONObject { (self["sys"] ?? self["systemProperties"])?.plainObject ?? JSONObject() }

    /// The GraphQL type, less the prefix that Gatsby gives it.
    var typeName: String? {
        self["__typename"]?.string.map {
            $0.hasPrefix("Contentful") ? String($0.dropFirst("Contentful".count)) : $0
        }
    }

    /// The id in REST, GraphQL, Gatsby or a .NET back-reference.
    var resourceID: String? { (self["contentful_id"] ?? system["id"] ?? self["$ref"])?.text }

    /// The content type as REST or an SDK gives it, or as GraphQL does, which writes it with a capital.
    fileprivate var contentTypeID: String? {
        let declared = system["contentType"]?.plainObject?.resourceID ?? system["content_type_id"]?.string
        return declared ?? typeName.map { $0.prefix(1).lowercased() + $0.dropFirst() }
    }

    /// Whether every key is a locale code, as in `{"en-US": …, "de": …}`.
    var isLocaleMap: Bool {
        allSatisfy { key, _ in
            let parts = key.utf8.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "_" }
            return (2...3).contains(parts[0].count) && parts[0].allSatisfy(\.isLetter)
                && parts.allSatisfy { $0.allSatisfy(\.isAlphanumeric) }
                && !["sys", "lat", "lon", "url", "raw"].contains(key.lowercased())
        }
    }
}

extension Resource.Kind {
    /// What `object` is or links to, if it is an entry or an asset at all.
    init?(of object: JSONObject) {
        let system = object.system
        switch system["linkType"]?.string ?? system["type"]?.string {
        case "Entry", "Contentful:Entry": self = .entry
        case "Asset": self = .asset
        case .some: return nil
        case nil:
            if let name = object.typeName, object.resourceID != nil || name == "Asset" {
                self = name == "Asset" ? .asset : .entry
            } else if AssetFile(object["fields"]?.plainObject ?? object)?.isRecognizable == true {
                self = .asset
            } else if object.resourceID != nil {
                self = .entry
            } else {
                return nil
            }
        }
    }
}

extension Resource {
    /// Reads an entry or an asset whose fields stand under `fields` (REST) or beside `sys` (all others).
    init(_ object: JSONObject, kind: Kind, holdsAllLocales: Bool = false) {
        let system = object.system
        var contents = Contents(
            kind: kind, id: object.resourceID ?? "", contentType: kind == .entry ? object.contentTypeID : nil,
            locale: (system["locale"] ?? object["node_locale"])?.string, fields: [:], system: system)
        contents.metadata = (object["metadata"] ?? object["contentfulMetadata"])?.plainObject ?? JSONObject()
        contents.tags = (contents.metadata["tags"]?.array ?? []).compactMap {
            $0.plainObject?.resourceID ?? ($0["id"] ?? $0["name"])?.string
        }
        if let fields = object["fields"]?.plainObject {
            contents.fields = fields
            contents.holdsAllLocales =
                contents.locale == nil && !fields.isEmpty
                && fields.allSatisfy { $0.value.plainObject.map { holdsAllLocales || $0.isLocaleMap } ?? false }
        } else {
            let isGatsby = object["contentful_id"] != nil
            contents.fields = JSONObject(object.compactMap { Self.liftedField($0, isGatsby: isGatsby) })
        }
        self.init(contents)
    }

    private static func liftedField(_ member: JSONObject.Element, isGatsby: Bool) -> JSONObject.Element? {
        let bookkeeping = [
            "sys", "systemproperties", "metadata", "contentfulmetadata", "contentful_id", "node_locale",
        ]
        guard !member.value.isNull, !member.key.hasPrefix("$"), !member.key.hasPrefix("_"),
            !bookkeeping.contains(member.key.lowercased()), !(isGatsby && member.key == "id")
        else { return nil }
        guard let wrapper = member.value.plainObject else { return member }
        if let document = wrapper["json"], document.isDocument { return (member.key, document) }
        if let document = wrapper["raw"]?.nestedDocument { return (member.key, document) }
        // Gatsby wraps a long text in an object that repeats the field's name.
        if isGatsby, let text = wrapper[member.key], text.string != nil { return (member.key, text) }
        return member
    }
}

extension JSONValue {
    /// The document in a string that holds one as JSON.
    package var nestedDocument: JSONValue? {
        guard let text = string, text.utf8.first(where: { !$0.isWhitespace }) == UInt8(ascii: "{"),
            let value = try? JSONValue(ByteBuffer(text.utf8), limits: Limits(), storesDocuments: true),
            value.isDocument
        else { return nil }
        return value
    }
}
