import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Decodes an entry, and looks up a link's target only when the user's type asks for its fields.
///
/// Resolving all links beforehand could reach the whole space. What is no link is left to `JSONDecoder`.
struct LinkDecoder {
    enum Subject {
        case resource(Resource)
        /// One field, or one element of a list of links.
        case value(JSONValue)
    }

    /// What the decoders of one call share.
    final class Links {
        /// Types that refer to each other can reach the same entries along ever more paths.
        static let maximumLookups: Int = 1_000_000

        let resources: any ResourceResolver
        let locale: String?
        let plain: JSONDecoder = .forFields()
        var lookups: Int = 0

        init(resources: any ResourceResolver, locale: String?) {
            self.resources = resources
            self.locale = locale
        }
    }

    let subject: Subject
    let links: Links
    /// The entries that enclose the subject.
    var enclosing: [Resource] = []
    var codingPath: [any CodingKey] = []

    func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
        if type == Resource.self, let resource = try resource() as? Value { return resource }
        guard case .value(let value) = subject, value.links.isEmpty || Self.keepsLinks(type) else {
            return try Value(from: self)
        }
        do {
            return try links.plain.decode(type, from: Data(value.json.utf8))
        } catch let error as DecodingError {
            throw error.below(codingPath)
        }
    }

    private static func keepsLinks(_ type: Any.Type) -> Bool {
        let types: [Any.Type] = [ResourceLink.self, [ResourceLink].self, JSONValue.self]
        return types.contains { $0 == type }
    }

    /// The entry or the asset that the subject is, or leads to.
    private func resource() throws -> Resource? {
        switch subject {
        case .resource(let resource): return resource
        case .value(let value): return try ResourceLink(field: value).flatMap(target)
        }
    }

    private func target(of link: ResourceLink) throws -> Resource? {
        links.lookups += 1
        let depthLimit = Limits().nodeDepth
        guard links.lookups <= Links.maximumLookups, enclosing.count <= depthLimit else {
            let cause =
                "The links lead too far: \(Links.maximumLookups) lookups and \(depthLimit) levels are allowed."
            throw DecodingError.dataCorrupted(.init(codingPath: codingPath, debugDescription: cause))
        }
        let isCycle = !link.id.isEmpty && enclosing.contains { $0.id == link.id && $0.kind == link.kind }
        return isCycle ? nil : links.resources.resolve(link, locale: links.locale)
    }

    private func inner(_ subject: Subject, at key: any CodingKey, within resource: Resource? = nil)
        -> LinkDecoder
    {
        LinkDecoder(
            subject: subject, links: links, enclosing: enclosing + [resource].compactMap(\.self),
            codingPath: codingPath + [key])
    }
}

extension LinkDecoder: Decoder, SingleValueDecodingContainer {
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    func singleValueContainer() -> any SingleValueDecodingContainer { self }

    func decodeNil() -> Bool {
        guard case .value(let value) = subject else { return false }
        guard let link = ResourceLink(field: value) else { return value.isNull }
        // Past a limit, decoding the value is what throws.
        do { return try target(of: link) == nil } catch { return false }
    }

    func container<Key>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        guard let resource = try resource() else {
            let cause = "The value is no link, or its target is missing or encloses it."
            throw DecodingError.valueNotFound(
                Resource.self, .init(codingPath: codingPath, debugDescription: cause))
        }
        return KeyedDecodingContainer(Fields(resource: resource, decoder: self))
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
        guard case .value(let value) = subject, ResourceLink(field: value) == nil else {
            let cause = "The field holds one link, and no list."
            throw DecodingError.typeMismatch(
                [Resource].self, .init(codingPath: codingPath, debugDescription: cause))
        }
        return Targets(targets: try value.links.compactMap(target), decoder: self)
    }

    private struct Fields<Key: CodingKey>: KeyedDecodingContainerProtocol {
        let resource: Resource
        let decoder: LinkDecoder

        var codingPath: [any CodingKey] { decoder.codingPath }
        var allKeys: [Key] { resource.fields.compactMap { Key(stringValue: $0.key) } }

        func contains(_ key: Key) -> Bool { value(for: key) != nil }
        func decodeNil(forKey key: Key) throws -> Bool { try field(key).decodeNil() }
        func superDecoder() -> any Decoder { decoder }
        func superDecoder(forKey key: Key) throws -> any Decoder { try field(key) }

        func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
            try field(key).decode(type)
        }

        /// A link is there even where its target isn't.
        func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
            guard let value = value(for: key), !value.isNull else { return nil }
            let field = try field(key)
            return LinkDecoder.keepsLinks(type) || !field.decodeNil() ? try field.decode(type) : nil
        }

        func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) throws
            -> KeyedDecodingContainer<Nested>
        {
            try field(key).nested().container(keyedBy: type)
        }

        func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
            try field(key).nested().unkeyedContainer()
        }

        private func value(for key: Key) -> JSONValue? {
            guard key.stringValue == "sys" else { return resource[key.stringValue] }
            var system = resource.system
            system["id"] = JSONValue(resource.id)
            system["contentType"] = resource.contentType.map { JSONValue($0) }
            system["locale"] = resource.locale.map { JSONValue($0) }
            return JSONValue(system)
        }

        private func field(_ key: Key) throws -> LinkDecoder {
            guard let value = value(for: key) else {
                // A node's data has no id.
                let owner = resource.id.isEmpty ? "object" : "\(resource.kind.rawValue) \(resource.id)"
                let cause = "The \(owner) has no field \(key.stringValue)."
                throw DecodingError.keyNotFound(key, .init(codingPath: codingPath, debugDescription: cause))
            }
            return decoder.inner(.value(value), at: key, within: resource)
        }
    }

    private struct Targets: UnkeyedDecodingContainer {
        let targets: [Resource]
        let decoder: LinkDecoder
        private(set) var currentIndex: Int = 0

        var codingPath: [any CodingKey] { decoder.codingPath }
        var count: Int? { targets.count }
        var isAtEnd: Bool { currentIndex == targets.count }

        func decodeNil() -> Bool { false }
        mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try next().decode(type) }
        mutating func superDecoder() throws -> any Decoder { try next() }
        mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
            try next().unkeyedContainer()
        }

        mutating func nestedContainer<Nested>(keyedBy type: Nested.Type) throws -> KeyedDecodingContainer<
            Nested
        > {
            try next().container(keyedBy: type)
        }

        private mutating func next() throws -> LinkDecoder {
            guard !isAtEnd else {
                let cause = "The list has no more targets."
                throw DecodingError.valueNotFound(
                    Resource.self, .init(codingPath: codingPath, debugDescription: cause))
            }
            currentIndex += 1
            return decoder.inner(.resource(targets[currentIndex - 1]), at: Index(intValue: currentIndex - 1))
        }
    }

    /// The decoder for a container inside a field: this one for links, and else one of `JSONDecoder`'s.
    private func nested() throws -> any Decoder {
        guard case .value(let value) = subject, value.links.isEmpty else { return self }
        return try decode(Lent.self).decoder
    }

    private struct Lent: Decodable {
        let decoder: any Decoder
        init(from decoder: any Decoder) { self.decoder = decoder }
    }

    private struct Index: CodingKey {
        let intValue: Int?
        var stringValue: String { "Index \(intValue ?? 0)" }
        init(intValue: Int) { self.intValue = intValue }
        init?(stringValue: String) { nil }
    }
}

extension DecodingError {
    /// The error of a value that was decoded by itself, with the path that leads to that value.
    fileprivate func below(_ path: [any CodingKey]) -> DecodingError {
        func moved(_ context: Context) -> Context {
            Context(
                codingPath: path + context.codingPath, debugDescription: context.debugDescription,
                underlyingError: context.underlyingError)
        }
        return switch self {
        case .typeMismatch(let type, let context): .typeMismatch(type, moved(context))
        case .valueNotFound(let type, let context): .valueNotFound(type, moved(context))
        case .keyNotFound(let key, let context): .keyNotFound(key, moved(context))
        case .dataCorrupted(let context): .dataCorrupted(moved(context))
        @unknown default: self
        }
    }
}
