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
        return try decoder.decode(type, from: Data(JSONValue(fields).json.utf8))
    }
}
