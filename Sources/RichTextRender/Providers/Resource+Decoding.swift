import RichTextModel

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension Resource {
    /// Decodes the fields into a type of your own.
    ///
    ///     struct Product: Decodable { let name: String; let price: Double; let photo: ResourceLink? }
    ///     let product = try entry.decodeFields(as: Product.self)
    ///
    /// A rich text field decodes as `RichTextDocument`, a reference as `ResourceLink`, and a date as `Date`.
    /// A date without a zone is taken as UTC.
    public func decodeFields<Fields: Decodable>(as type: Fields.Type = Fields.self) throws -> Fields {
        try JSONDecoder.forFields().decode(type, from: Data(JSONValue(fields).json.utf8))
    }

    /// Decodes the fields in the same way, and follows each link that your type has another type for.
    ///
    ///     struct Author: Decodable { let name: String }
    ///     struct Post: Decodable {
    ///         struct System: Decodable { let id: String; let updatedAt: Date }
    ///         let sys: System
    ///         let authors: [Author]
    ///     }
    ///     let post = try entry.decodeFields(as: Post.self, resources: source.resources)
    ///
    /// The key `sys` has the `id`, the `contentType` as a string, and the dates. A target that is missing, or that
    /// encloses its link, is nil, and is left out of a list.
    public func decodeFields<Fields: Decodable>(
        as type: Fields.Type = Fields.self, resources: any ResourceResolver, locale: String? = nil
    ) throws -> Fields {
        let links = LinkDecoder.Links(resources: resources, locale: locale ?? self.locale)
        return try LinkDecoder(subject: .resource(self), links: links).decode(type)
    }

    /// Decodes the fields and follows their links in a provider. A missing target is among the render's findings.
    public func decodeFields<Fields: Decodable>(
        as type: Fields.Type = Fields.self, in context: ProviderContext
    ) throws -> Fields {
        try decodeFields(as: type, resources: ContextResolver(context: context))
    }

    /// Decodes the fields and follows their links in a renderer.
    public func decodeFields<Fields: Decodable, Target>(
        as type: Fields.Type = Fields.self, in context: borrowing RenderContext<Target>
    ) throws -> Fields {
        try decodeFields(as: type, in: context.providerContext)
    }
}

extension UnknownNode {
    /// Decodes `data` into a type of your own, and follows its links as `Resource.decodeFields(as:in:)` does.
    public func decodeData<Value: Decodable, Target>(
        as type: Value.Type = Value.self, in context: borrowing RenderContext<Target>
    ) throws -> Value {
        try Resource(.entry, id: "", fields: data).decodeFields(as: type, in: context)
    }
}

/// Looks targets up through a render, which keeps a record of them and refuses unpublished edits.
private struct ContextResolver: ResourceResolver {
    let context: ProviderContext

    func resource(for link: ResourceLink, locale: String?) -> Resource? { context.resource(for: link) }
}

extension JSONDecoder {
    static func forFields() -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .custom { decoder in
            let text = try String(from: decoder)
            if let time = Timestamp(text) {
                let seconds = Double(time.secondsSince1970) + Double(time.milliseconds) / 1_000
                return Date(timeIntervalSince1970: seconds)
            }
            let field = decoder.codingPath.map(\.stringValue).joined(separator: ".")
            throw DecodingError.dataCorrupted(
                .init(
                    codingPath: decoder.codingPath,
                    debugDescription: "The field \(field) holds \"\(text)\", which is no ISO 8601 date."))
        }
        return decoder
    }
}
