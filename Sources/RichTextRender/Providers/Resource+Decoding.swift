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
}

extension JSONDecoder {
    static func forFields() -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .custom { decoder in
            let text = try String(from: decoder)
            // Contentful leaves out the time, the seconds and the zone where the editor didn't ask for them.
            let zone = text.dropFirst(10).drop { !"Z+-".contains($0) }
            let local = text.dropLast(zone.count)
            let complete = String(
                local + "0000-00-00T00:00:00".dropFirst(local.count) + (zone.isEmpty ? "Z" : zone))
            if let date = try? Date.ISO8601FormatStyle(includingFractionalSeconds: complete.contains("."))
                .parse(complete)
            {
                return date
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
