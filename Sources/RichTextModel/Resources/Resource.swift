/// An entry or an asset, with its fields in one locale.
///
///     let price = product["price"]?.double
///     let photo = product.links(in: "photo").first
public struct Resource: Sendable {
    /// The two things that rich text can link to.
    public enum Kind: String, Sendable, Hashable {
        case entry, asset
    }

    struct Contents: Sendable, Hashable {
        var kind: Kind
        var id: String
        var contentType: String?
        var locale: String?
        var fields: JSONObject
        var system: JSONObject = JSONObject()
        /// The content type's `displayField`, where an export told it.
        var displayField: String?
        /// Whether each field is still a map from locale to value.
        var holdsAllLocales: Bool = false
        var isUnpublished: Bool = false
        /// Where the gate has refused its edits, the locales that would show them. None stands for all.
        var refusedLocales: [String]?
        var tags: [String] = []
        /// The `metadata` object as it was read.
        var metadata: JSONObject = JSONObject()
    }

    /// What every link to a resource needs, and takes a search through its fields to find.
    final class Derived: Sendable {
        let titleField: String?
        let title: String?
        let file: AssetFile?
        let plainSize: Int

        init(from resource: Resource) {
            titleField = resource.titleField
            title = titleField.flatMap { resource[$0]?.text }
            file = resource.file
            plainSize = resource.plainSize
        }
    }

    /// Resources are passed around far more often than they are changed, so a copy is one reference.
    private final class Box: Sendable {
        let contents: Contents
        let derived: Derived?

        init(_ contents: Contents, derived: Derived? = nil) {
            self.contents = contents
            self.derived = derived
        }
    }

    private var box: Box

    var identity: ObjectIdentifier { ObjectIdentifier(box) }

    /// Nil unless it was worked out ahead. Any change drops it.
    var derived: Derived? { box.derived }

    var withDerived: Resource {
        var resource = self
        if derived == nil { resource.box = Box(contents, derived: Derived(from: self)) }
        return resource
    }

    var contents: Contents {
        _read { yield box.contents }
        set { box = Box(newValue) }
    }

    /// Whether this is an entry or an asset.
    public var kind: Kind {
        get { contents.kind }
        set { contents.kind = newValue }
    }

    /// The id. It is empty where the input, such as a GraphQL query, left it out.
    public var id: String {
        get { contents.id }
        set { contents.id = newValue }
    }

    /// The id of an entry's content type.
    public var contentType: String? {
        get { contents.contentType }
        set { contents.contentType = newValue }
    }

    /// The locale that the fields are in, if it is known.
    public var locale: String? {
        get { contents.locale }
        set { contents.locale = newValue }
    }

    /// The fields, in the order of the input.
    ///
    /// Where the resource `holdsAllLocales`, a value that is no map of locales is set in each locale that the
    /// field has. A new field gets it in the locale that most fields have.
    public var fields: JSONObject {
        get { contents.fields }
        set { contents.fields = holdsAllLocales ? contents.fields.asLocaleMaps(newValue) : newValue }
    }

    /// The `sys` object as it was read, for dates and versions.
    public var system: JSONObject {
        get { contents.system }
        set { contents.system = newValue }
    }

    /// Whether each field is a map from locale to value, as it is when you iterate over an export's resources.
    ///
    /// Looking a resource up, or `ResourceSet.localized(_:in:)`, gives it in one locale.
    package var holdsAllLocales: Bool { contents.holdsAllLocales }

    /// The ids of its tags.
    public var tags: [String] {
        get { contents.tags }
        set { contents.tags = newValue }
    }

    /// The ids of its taxonomy concepts.
    public var concepts: [String] {
        (contents.metadata["concepts"]?.array ?? []).compactMap { ($0["sys"]?["id"] ?? $0["id"])?.string }
    }

    /// Whether an export or the Management API marks it as a draft or as archived.
    public var isUnpublished: Bool { contents.isUnpublished }

    init(_ contents: Contents) { box = Box(contents) }

    /// Creates an entry or an asset. An asset's fields are named as in the Delivery API.
    public init(
        _ kind: Kind, id: String, contentType: String? = nil, locale: String? = nil, fields: JSONObject = [:]
    ) {
        self.init(Contents(kind: kind, id: id, contentType: contentType, locale: locale, fields: fields))
    }

    /// The value of a field.
    public subscript(field: String) -> JSONValue? { fields[field] }

    /// The content type's `displayField`, else `title`, else `name`, else the first short text.
    ///
    /// A name that is meant for editors, such as `internalName`, serves only where nothing better exists.
    public var title: String? {
        let own = if let derived { derived.title } else { titleField.flatMap { fields[$0]?.text } }
        return own ?? (kind == .asset ? file?.name : nil)
    }

    /// The links in a field that holds one reference or several.
    public func links(in field: String) -> [ResourceLink] { fields[field]?.links ?? [] }

    /// The file of an asset, if it has an address.
    public var file: AssetFile? {
        if let derived { derived.file } else { kind == .asset ? AssetFile(fields) : nil }
    }

    /// The bytes of its texts and the lengths of its lists. Rich text is counted where it is rendered.
    package var plainSize: Int {
        derived?.plainSize
            ?? fields.reduce(0) { $0 + ($1.value.string?.utf8.count ?? $1.value.array?.count ?? 0) }
    }

    package var environment: String? { system["environment"]?["sys"]?["id"]?.string }

    package var space: String? { system["space"]?["sys"]?["id"]?.string ?? system["spaceId"]?.string }
}

extension Resource: Hashable, CustomReflectable {
    /// Compares all that the two hold.
    public static func == (left: Resource, right: Resource) -> Bool {
        left.box === right.box || left.comparable == right.comparable
    }

    /// The contents without what `sys` and `metadata` only repeat, which a resource that was made in code lacks.
    private var comparable: Contents {
        var contents = contents
        contents.system.members.removeAll {
            ["id", "type", "contentType", "locale", "displayField"].contains($0.key)
        }
        contents.metadata["tags"] = nil
        contents.refusedLocales = nil
        return contents
    }

    /// Hashes the id.
    public func hash(into hasher: inout Hasher) { hasher.combine(id) }

    /// Shows the properties to `print` and `dump`.
    public var customMirror: Mirror { Mirror(reflecting: contents) }
}

extension JSONObject {
    /// New fields, with each changed value as a map of locales, as the fields in this object are.
    fileprivate func asLocaleMaps(_ fields: JSONObject) -> JSONObject {
        let used = flatMap { $0.value.plainObject?.map(\.key) ?? [] }
        let members = fields.map { name, value -> (String, JSONValue) in
            let isMap = value.plainObject?.allSatisfy { used.contains($0.key) || $0.key.isLocaleCode } ?? false
            guard !isMap, self[name] != value else { return (name, value) }
            let usual = used.uniqued().max { one, other in used.count { $0 == one } < used.count { $0 == other }
            }
            let locales = self[name]?.plainObject?.map(\.key) ?? [usual].compactMap(\.self)
            return (name, locales.isEmpty ? value : JSONValue(JSONObject(locales.map { ($0, value) })))
        }
        return JSONObject(members)
    }
}

extension JSONValue {
    /// The first few links, for callers whose time must not grow with a long list.
    package func links(atMost count: Int) -> [ResourceLink] {
        if let elements = listElements ?? plainObject?["items"]?.array {
            return elements.prefix(count).compactMap(ResourceLink.init(field:))
        }
        return ResourceLink(field: self).map { [$0] } ?? []
    }

    /// The links in a reference, a list of references, or a GraphQL collection of them.
    package var links: [ResourceLink] {
        links(atMost: .max)
    }
}
