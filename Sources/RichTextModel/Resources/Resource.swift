/// An entry or an asset, with its fields in one locale.
///
///     let price = product["price"]?.double
///     let photo = product.links(in: "photo").first
public struct Resource: Sendable, Hashable {
    /// The two things that rich text can link to.
    public enum Kind: String, Sendable, Hashable {
        case entry, asset
    }

    /// Whether this is an entry or an asset.
    public var kind: Kind
    /// The id. It is empty where the input, such as a GraphQL query, left it out.
    public var id: String
    /// The id of an entry's content type.
    public var contentType: String?
    /// The locale that the fields are in, if it is known.
    public var locale: String?
    /// The fields, in the order of the input.
    public var fields: JSONObject
    /// The `sys` object as it was read, for dates and versions.
    public var system: JSONObject = JSONObject()

    /// The content type's `displayField`, where an export told it.
    package var displayField: String?
    /// Whether each field is still a map from locale to value.
    package var holdsAllLocales: Bool = false
    /// Whether an export marks the entry as a draft or as archived.
    package var isUnpublished: Bool = false

    /// Creates an entry or an asset. An asset's fields are named as in the Delivery API.
    public init(
        _ kind: Kind, id: String, contentType: String? = nil, locale: String? = nil, fields: JSONObject = [:]
    ) {
        self.kind = kind
        self.id = id
        self.contentType = contentType
        self.locale = locale
        self.fields = fields
    }

    /// The value of a field.
    public subscript(field: String) -> JSONValue? { fields[field] }

    /// The content type's `displayField`, else `title`, else `name`, else the first short text.
    public var title: String? { titleField.flatMap { fields[$0]?.text } ?? (kind == .asset ? file?.name : nil) }

    /// The links in a field that holds one reference or several.
    public func links(in field: String) -> [ResourceLink] { fields[field]?.links ?? [] }

    /// The file of an asset, if it has an address.
    public var file: AssetFile? { kind == .asset ? AssetFile(fields) : nil }

    package var titleField: String? {
        func isShortText(_ value: JSONValue?) -> Bool {
            value?.string.map {
                !$0.isEmpty && $0.utf8.count <= 1024 && !$0.hasNewline && $0.unicodeScalars.count <= 256
            } ?? false
        }
        for case let name? in [displayField, "title", "name"] where fields[name]?.text?.isEmpty == false {
            return name
        }
        guard kind == .entry else { return nil }
        let texts = fields.lazy.filter { $0.key != "language" && isShortText($0.value) }
        return (texts.first { $0.key != "slug" } ?? texts.first)?.key
    }

    var space: String? { system["space"]?["sys"]?["id"]?.string ?? system["spaceId"]?.string }
}

extension JSONValue {
    /// The links in a reference, a list of references, or a GraphQL collection of them.
    package var links: [ResourceLink] {
        if let link = ResourceLink(field: self) { return [link] }
        return (array ?? plainObject?["items"]?.array ?? []).compactMap(ResourceLink.init(field:))
    }
}
