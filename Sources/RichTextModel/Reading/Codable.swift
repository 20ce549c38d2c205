extension RichTextDocument: Codable {
    /// Decodes a document as leniently as `init(json:)` does, within the decoder's `Limits`.
    public init(from decoder: any Decoder) throws {
        let nesting = Nesting(decoder)
        guard let document = try nesting.parts(from: decoder.container(keyedBy: AnyKey.self)).document else {
            throw DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: "The nodeType is not \"document\"."))
        }
        self = document
    }

    /// Encodes the document with targets as links.
    public func encode(to encoder: any Encoder) throws { try jsonValue.encode(to: encoder) }
}

extension RichTextNode: Codable {
    /// Decodes a node of any type.
    public init(from decoder: any Decoder) throws {
        self = try Nesting(decoder).parts(from: decoder.container(keyedBy: AnyKey.self)).node()
    }

    /// Encodes the node with targets as links.
    public func encode(to encoder: any Encoder) throws { try jsonValue.encode(to: encoder) }
}

extension Mark: Codable {
    /// Decodes `{"type": name}`.
    public init(from decoder: any Decoder) throws {
        guard let mark = Mark(try JSONValue(from: decoder)) else {
            throw DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: "The mark has no type."))
        }
        self = mark
    }

    /// Encodes `{"type": name}`.
    public func encode(to encoder: any Encoder) throws { try jsonValue.encode(to: encoder) }
}

extension JSONValue: Codable {
    /// Decodes any value. A decoder doesn't tell the order of keys, so they are sorted.
    public init(from decoder: any Decoder) throws { self = try Nesting(decoder).value(from: decoder) }

    /// Encodes the value.
    public func encode(to encoder: any Encoder) throws {
        if let object {
            var container = encoder.container(keyedBy: AnyKey.self)
            for (key, value) in object { try container.encode(value, forKey: AnyKey(stringValue: key)) }
            return
        }
        var container = encoder.singleValueContainer()
        switch storage {
        case .bool(let value): try container.encode(value)
        case .integer(let value): try container.encode(value)
        case .longInteger, .number: try container.encode(double)
        case .string(let value): try container.encode(value)
        case .array(let values): try container.encode(values)
        case .null, .object, .document: try container.encodeNil()
        }
    }
}

private struct AnyKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
}

/// Decodes recursively while it counts the depth, which `init(from:)` alone has no cheap way to know.
private struct Nesting {
    let limits: Limits
    var nodeDepth: Int = 0
    var jsonDepth: Int = 0

    init(_ decoder: any Decoder) { limits = decoder.userInfo[Limits.userInfoKey] as? Limits ?? Limits() }

    private func deeper(nodes: Int, json: Int, at path: @autoclosure () -> [any CodingKey]) throws -> Nesting {
        var inner = self
        inner.nodeDepth += nodes
        inner.jsonDepth += json
        if inner.nodeDepth <= limits.nodeDepth, inner.jsonDepth <= limits.jsonDepth { return inner }
        let error: ReadingError =
            nodes > 0
            ? .limit("nodeDepth", limits.nodeDepth, "nodes are nested too deeply")
            : .limit("jsonDepth", limits.jsonDepth, "the JSON is nested too deeply")
        throw DecodingError.dataCorrupted(
            .init(codingPath: path(), debugDescription: error.message, underlyingError: error))
    }

    func parts(from container: KeyedDecodingContainer<AnyKey>) throws -> NodeParts {
        let inner = try deeper(nodes: 0, json: 1, at: container.codingPath)
        var parts = NodeParts()
        for name in container.allKeys {
            guard let key = NodeParts.Key(name.stringValue) else { continue }
            if key == .content || key == .wrappedContent {
                if key == .wrappedContent { parts.type = NodeParts.wrapperType }
                parts.content = try inner.children(from: container.superDecoder(forKey: name))
            } else {
                try inner.set(key, of: &parts, from: container.superDecoder(forKey: name))
            }
        }
        return parts
    }

    /// Tries the expected type first, since every wrong try costs a thrown error.
    private func set(_ key: NodeParts.Key, of parts: inout NodeParts, from decoder: any Decoder) throws {
        if key == .nodeType || key == .value, let text = try? String(from: decoder) {
            parts.set(key, to: JSONValue(text))
        } else if key == .marks, let container = try? decoder.unkeyedContainer() {
            parts.set(key, to: try array(from: container))
        } else {
            parts.set(key, to: try value(from: decoder))
        }
    }

    private func children(from decoder: any Decoder) throws -> [RichTextNode] {
        guard var container = try? decoder.unkeyedContainer() else { return try child(from: decoder) }
        let inner = try deeper(nodes: 0, json: 1, at: decoder.codingPath)
        var nodes: [RichTextNode] = []
        while !container.isAtEnd { nodes += try inner.child(from: container.superDecoder()) }
        return nodes
    }

    private func child(from decoder: any Decoder) throws -> [RichTextNode] {
        let inner = try deeper(nodes: 1, json: 0, at: decoder.codingPath)
        if let container = try? decoder.container(keyedBy: AnyKey.self) {
            return try inner.parts(from: container).node().unwrapped
        }
        if (try? decoder.unkeyedContainer()) != nil { return try inner.children(from: decoder) }
        return try value(from: decoder).text.map { [.text($0)] } ?? []
    }

    func value(from decoder: any Decoder) throws -> JSONValue {
        if let container = try? decoder.container(keyedBy: AnyKey.self) { return try object(from: container) }
        if let container = try? decoder.unkeyedContainer() { return try array(from: container) }
        return try scalar(from: decoder.singleValueContainer())
    }

    private func scalar(from container: any SingleValueDecodingContainer) throws -> JSONValue {
        if container.decodeNil() { return .null }
        if let value = try? container.decode(String.self) { return JSONValue(value) }
        if let value = try? container.decode(Bool.self) { return JSONValue(value) }
        if let value = try? container.decode(Int.self) { return JSONValue(value) }
        return JSONValue(try container.decode(Double.self))
    }

    private func object(from container: KeyedDecodingContainer<AnyKey>) throws -> JSONValue {
        let inner = try deeper(nodes: 0, json: 1, at: container.codingPath)
        var object = JSONObject()
        for key in container.allKeys.sorted(by: { $0.stringValue < $1.stringValue }) {
            object.members.append((key.stringValue, try inner.value(from: container.superDecoder(forKey: key))))
        }
        return JSONValue(object)
    }

    private func array(from container: any UnkeyedDecodingContainer) throws -> JSONValue {
        let inner = try deeper(nodes: 0, json: 1, at: container.codingPath)
        var container = container
        var values: [JSONValue] = []
        while !container.isAtEnd { values.append(try inner.value(from: container.superDecoder())) }
        return JSONValue(values)
    }
}
