import RichTextModel
import RichTextRender

/// Why a site is as it is: the role of each content type and field, and what no page shows.
///
///     let explanation = Explanation(of: source)
///     for type in explanation.contentTypes { print(type.id, type.role, type.reason) }
public struct Explanation: Sendable {
    /// A content type with its role.
    public struct ContentType: Sendable, Hashable {
        /// The type's id.
        public let id: String
        /// What its entries are on a site.
        public let role: TypeRole
        /// Why, in words that may change between versions.
        public let reason: String
        /// Its fields, in the order in which they show.
        public let fields: [Field]
        /// The ids of its published entries.
        public let entries: [String]
        /// Those of them that no published page reaches.
        public let leftOver: [String]
    }

    /// A field with its role.
    public struct Field: Sendable, Hashable {
        /// The field's id.
        public let id: String
        /// How it shows.
        public let role: FieldRole
        /// Why, in words that may change between versions.
        public let reason: String
    }

    /// Where one entry is used.
    public struct Usage: Sendable {
        /// The entry, in the default locale.
        public let entry: Resource
        /// The entries that refer to it, each with the field in which it does.
        public let referrers: [(entry: Resource, field: String)]
        /// The published pages that show it, or the entries of lists and of the site's frame that do.
        public let pages: [Resource]
        /// The fields that it has a value in.
        public let fields: [Field]
    }

    /// The content types, by their ids.
    public let contentTypes: [ContentType]
    private let plan: Plan

    /// Works out the roles as a site of this source would have them.
    public init(of source: RichTextSource, configuration: ProjectConfiguration = ProjectConfiguration()) {
        let pipeline = Pipeline(format: HTMLFormat(), configuration: configuration)
        // The team sees this, so an unpublished edit is no obstacle.
        let published = configuration.prepared(
            source.passing(Gate(acceptsEdits: true).widened(by: source.chosenGate)))
        let plan = pipeline.plan(of: published, covering: .composed, rules: pipeline.pageRules)
        self.plan = plan

        let hosts = plan.hosts
        let records = Dictionary(
            grouping: published.entries.filter { !$0.isWithheld }.map(\.record), by: \.contentType)
        contentTypes = plan.context.roles.all.map { type in
            let ids = (records[type.id] ?? []).map(\.id).uniqued()
            let needsHost = [.component, .link].contains(type.role)
            return ContentType(
                id: type.id, role: type.role, reason: type.reason, fields: type.fields.map(Field.init),
                entries: ids,
                leftOver: needsHost ? ids.filter { hosts[$0] == nil } : [])
        }
    }

    /// Nil where no entry has this id or slug.
    public func usage(ofEntry name: String) -> Usage? {
        let source = plan.source
        let id = (try? DocumentSelection(entry: name).resolvingSlug(in: source))?.entry
        let entries = source.entries.map { source.resources.withAllFields($0.record) }
        guard let entry = entries.first(where: { $0.id == id }) else { return nil }

        let referrers = entries.flatMap { other in
            other.fields.filter { _, value in
                (value.links + value.embeddedLinks + (value.document?.links ?? [])).contains {
                    $0.id == entry.id
                }
            }.map { (entry: other, field: $0.key) }
        }
        let fields = plan.context.roles[entry].fields.filter { entry[$0.id] != nil }.map(Field.init)
        return Usage(entry: entry, referrers: referrers, pages: plan.pages(showing: entry), fields: fields)
    }

    /// The same decisions as a configuration, over the keys of one that you have already.
    public func configuration(over base: JSONObject = [:]) -> JSONObject {
        var types = base["contentTypes"]?.object ?? [:]
        for type in contentTypes {
            var settings = types[type.id]?.object ?? [:]
            settings["role"] = JSONValue(type.role.rawValue)
            settings["roles"] = JSONValue(JSONObject(type.fields.map { ($0.id, JSONValue($0.role.rawValue)) }))
            types[type.id] = JSONValue(settings)
        }
        var configuration = base
        configuration["contentTypes"] = JSONValue(types)
        return configuration
    }
}

extension Explanation.Field {
    fileprivate init(_ field: TypeRoles.Field) {
        self.init(id: field.id, role: field.role, reason: field.reason)
    }
}
