import RichTextModel

/// The role of each content type and field: the configuration's, or else a guess. Every output goes by these.
///
/// A type's roles are worked out when they are first asked for, so one document by itself pays nothing.
package final class Roles: Sendable {
    private let settings: RoleSettings
    let space: SpaceSurvey
    private let decisions: Cache<String, Decision<TypeRole>> = Cache()
    private let types: Cache<String, TypeRoles?> = Cache()
    /// For the entries that have to be judged by themselves.
    private let loneEntries: Cache<ResourceKey, TypeRoles> = Cache()
    private let loneRoles: Cache<ResourceKey, TypeRole> = Cache()

    /// The roles for a set are kept with it.
    static func of(_ resolver: any ResourceResolver, settings: RoleSettings) -> Roles {
        guard var resources = resolver as? ResourceSet, let memo = resources.memo.take() else {
            return Roles(of: nil, resolver: resolver, settings: settings)
        }
        // The copy has no memo, so that it doesn't keep itself alive.
        return memo.value(for: settings) { Roles(of: resources, resolver: resources, settings: settings) }
    }

    private init(of resources: ResourceSet?, resolver: any ResourceResolver, settings: RoleSettings) {
        self.settings = settings
        space = SpaceSurvey(of: resources, resolver: resolver)
    }

    /// Those of every content type that the input has.
    package var all: [TypeRoles] { space.typeIDs.compactMap { self[type: $0] } }

    subscript(type id: String) -> TypeRoles? {
        types.value(for: id) { space.survey(ofType: id).map { roles(of: $0, as: decision(for: $0)) } }
    }

    package subscript(entry: Resource) -> TypeRoles {
        let known = entry.kind == .entry ? entry.contentType.flatMap { self[type: $0] } : nil
        if let known, known.covers(entry) { return known }
        return loneEntries.value(for: ResourceKey(entry)) {
            let survey = SpaceSurvey.survey(ofOnly: entry)
            let decision = known?.decision ?? decision(for: survey, isSurveyed: false)
            return roles(of: survey, as: decision, isKnown: known != nil)
        }
    }

    /// The roles of the keys in a file's front matter, which are taken as the fields of a page.
    func ofFrontMatter(_ values: Resource) -> TypeRoles {
        roles(of: SpaceSurvey.survey(ofOnly: values), as: Decision(.page, "it is a file"))
    }

    /// The role of an entry's type, without the cost of those of its fields. The entry may hold all its locales.
    package func role(of entry: Resource) -> TypeRole {
        if entry.id == settings.home, !entry.id.isEmpty { return .page }
        // A pattern has the type of the pages that use it.
        if StudioPage.isPattern(entry) { return .component }
        if let survey = entry.contentType.flatMap(space.survey) { return decision(for: survey).role }
        return loneRoles.value(for: ResourceKey(entry)) {
            decision(for: SpaceSurvey.survey(ofOnly: entry), isSurveyed: false).role
        }
    }

    /// Whether an entry's role is `hidden`. Every link asks this, so it needs no survey.
    package func isHidden(_ entry: Resource) -> Bool {
        if let role = settings.contentType(entry)?.role { return role == .hidden }
        return (entry.contentType?.hasPrefix("nt_") ?? false) && role(of: entry) == .hidden
    }

    /// The page that an address within the site names by its slug.
    func page(at address: String) -> ResourceLink? {
        guard !address.isWebAddress, !address.includes(":"), address == address.withoutQuery, !address.isEmpty
        else { return nil }
        func find(_ path: String) -> ResourceLink? {
            space.entry(atPath: path) { decision(for: $0).role == .page }
        }
        // A site often puts a page below the name of its section, as in `/blog/tides`.
        return find(address) ?? address.pathParts.last.flatMap(find)
    }

    private func decision(for type: TypeSurvey) -> Decision<TypeRole> {
        decisions.value(for: type.id) { decision(for: type, isSurveyed: true) }
    }

    private func decision(for type: TypeSurvey, isSurveyed: Bool) -> Decision<TypeRole> {
        let own = settings.contentType(type.representative)
        if let role = own?.role { return Decision(role, "the configuration says so") }
        let isListed = settings.pageTypes?.contains { $0.contentTypeKey == type.id.contentTypeKey }
        if isListed == true { return Decision(.page, "it is in the configuration's site.pages") }
        if isListed == nil, own?.hasAddress ?? false {
            return Decision(.page, "the configuration gives it a url")
        }
        let guess = TypeGuesser(space: space).guess(for: type, isSurveyed: isSurveyed)
        let isRuledOut = isListed == false && [.page, .list].contains(guess.role)
        return isRuledOut ? Decision(.component, "it is not in the configuration's site.pages") : guess
    }

    private func roles(of type: TypeSurvey, as decision: Decision<TypeRole>, isKnown: Bool = true) -> TypeRoles
    {
        let own = settings.contentType(type.representative)
        let casting = FieldCasting(type, as: decision.role, settings: settings, in: space, roleOfTarget: role)
        return TypeRoles(of: type, decision: decision, fields: casting.fields, settings: own, isKnown: isKnown)
    }
}

/// The roles of one content type and of its fields.
package final class TypeRoles: Sendable {
    /// An object, since each link to an entry goes through all the fields of its type, and must not copy them.
    package final class Field: Sendable {
        package let id: String
        package let role: FieldRole
        package let reason: String
        let name: FieldName
        /// Whether a text in it is Markdown. Nil where only each value can tell.
        let isMarkdown: Bool?

        fileprivate init(_ survey: FieldSurvey) {
            id = survey.id
            role = survey.role
            reason = survey.guess.reason
            name = survey.name
            isMarkdown = survey.definition?.isMarkdown
        }
    }

    package let id: String
    let decision: Decision<TypeRole>
    /// In the order in which they show.
    package let fields: [Field]
    /// Whether the configuration lists the parts, so that a page is made of those whatever they are.
    let hasListedParts: Bool
    /// Whether an embedded entry is only a teaser.
    let isTeaser: Bool
    /// False for an entry that is judged by itself, since the input can't list the others of its type.
    let isOfKnownType: Bool
    private let hasModel: Bool
    private let positions: [String: Int]

    package var role: TypeRole { decision.role }
    package var reason: String { decision.reason }

    fileprivate init(
        of type: TypeSurvey, decision: Decision<TypeRole>, fields: [FieldSurvey],
        settings: RoleSettings.ContentType?, isKnown: Bool
    ) {
        id = type.id
        isOfKnownType = isKnown
        self.decision = decision
        hasModel = !(type.model?.fields.isEmpty ?? true)
        hasListedParts = settings?.parts != nil
        isTeaser = settings?.isTeaser ?? (decision.role == .page || settings?.hasAddress ?? false)
        let order = settings?.parts ?? []
        func rank(_ field: FieldSurvey) -> Int {
            order.firstIndex { $0 == field.id || $0 + "Collection" == field.id } ?? -1
        }
        self.fields = fields.sorted { rank($0) < rank($1) }.map(Field.init)
        positions = Dictionary(self.fields.enumerated().map { ($1.id, $0) }) { first, _ in first }
    }

    /// Without a model, an entry may have a field that none of those that were surveyed has.
    fileprivate func covers(_ entry: Resource) -> Bool {
        hasModel || entry.fields.allSatisfy { positions[$0.key] != nil }
    }

    package subscript(field: String) -> Field? { positions[field].map { fields[$0] } }

    /// The values that an entry has in the fields with a role.
    func values(_ role: FieldRole, of entry: Resource) -> [(field: String, value: JSONValue)] {
        fields.compactMap { field in
            guard field.role == role, let value = entry[field.id], !value.isNull else { return nil }
            return (field.id, value)
        }
    }

    /// The first text that an entry has in a field with a role.
    func text(_ role: FieldRole, of entry: Resource) -> String? {
        for field in fields where field.role == role {
            guard let text = entry[field.id]?.text?.trimmed, !text.isEmpty else { continue }
            return role == .slug ? text.asSlug : text
        }
        return nil
    }
}

extension TypeSurvey {
    /// An entry by which the configuration's settings for the type are found.
    var representative: Resource { sample.first ?? Resource(.entry, id: "", contentType: id) }
}
