extension Resource: Codable {
    /// Reads one entry or asset in any shape that `RichTextSource` knows, such as what `json` wrote.
    public init(json: some Sequence<UInt8>, limits: Limits = Limits()) throws(ReadingError) {
        try self.init(value: JSONValue(ByteBuffer(json), limits: limits, storesDocuments: true))
    }

    /// Reads one entry or asset from its JSON as text.
    public init(json: String, limits: Limits = Limits()) throws(ReadingError) {
        try self.init(json: json.utf8, limits: limits)
    }

    /// Decodes an entry or an asset. A decoder doesn't tell the order of fields, which the default card goes by.
    public init(from decoder: any Decoder) throws { try self.init(value: JSONValue(from: decoder)) }

    private init(value: JSONValue) throws(ReadingError) {
        guard let object = value.plainObject, let kind = Kind(of: object), object.system["linkType"] == nil
        else {
            throw ReadingError(.malformed, "the value is neither an entry nor an asset")
        }
        self.init(object, kind: kind)
        contents.displayField = system["displayField"]?.string
        contents.isUnpublished = Self.isUnpublished(system, tellsDrafts: false)
    }

    /// The resource as compact JSON in the shape of the REST APIs, with all that it holds.
    public var json: String { jsonValue.json }

    /// Encodes the resource in that shape.
    public func encode(to encoder: any Encoder) throws { try jsonValue.encode(to: encoder) }

    package var jsonValue: JSONValue {
        func link(_ type: String, _ id: String) -> JSONValue {
            ["sys": ["type": "Link", "linkType": JSONValue(type), "id": JSONValue(id)]]
        }
        var system = system
        var metadata = contents.metadata
        system["id"] = JSONValue(id)
        system["type"] = kind == .entry ? "Entry" : "Asset"
        system["contentType"] = contentType.map { link("ContentType", $0) }
        system["locale"] = locale.map { JSONValue($0) }
        // The title would otherwise depend on the content model, which isn't written.
        system["displayField"] = contents.displayField.map { JSONValue($0) }
        if !tags.isEmpty || metadata["tags"] != nil {
            metadata["tags"] = JSONValue(tags.map { link("Tag", $0) })
        }
        var object: JSONObject = ["sys": JSONValue(system), "fields": JSONValue(fields)]
        if !metadata.isEmpty { object["metadata"] = JSONValue(metadata) }
        return JSONValue(object)
    }
}
