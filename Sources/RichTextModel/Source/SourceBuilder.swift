/// Searches JSON for documents and resources, and lets each `InputShape` adapt what it recognises.
struct SourceBuilder {
    private static var shapes: [any InputShape.Type] {
        [
            ErrorResponse.self, SpaceExport.self, RESTCollection.self, RESTResource.self, GraphQLField.self,
            GatsbyField.self, FlatResource.self,
        ]
    }

    /// The documents of one entry, or one document without an entry.
    private struct Group {
        var entry: Resource?
        var isLinked: Bool
        var documents: [SourceDocument] = []
    }

    let limits: Limits
    var origin: SourceDocument.Origin = SourceDocument.Origin()
    var resources: ResourceSet = ResourceSet()
    var paging: Paging = Paging()
    var warnings: [String] = []
    var errors: [ReadingError] = []
    private var groups: [Group] = []
    private var groupsByID: [String: [Int]] = [:]
    private(set) var documentCount: Int = 0

    init(limits: Limits) { self.limits = limits }

    mutating func takeErrors() -> [ReadingError] {
        defer { errors = [] }
        return errors
    }

    // MARK: Searching

    mutating func visit(_ value: JSONValue, at place: Place) {
        if value.isDocument { return add(document: value, at: place) }
        switch value.storage {
        case .string:
            if let document = value.nestedDocument { add(document: document, at: place) }
        case .array(let elements):
            for (index, element) in elements.enumerated() where element.mayHoldDocuments {
                var inner = place
                inner.path += "[\(index)]"
                visit(element, at: inner)
            }
        case .object(let object):
            if !Self.shapes.contains(where: { $0.read(object, at: place, into: &self) }) {
                visitMembers(of: object, at: place)
            }
        default:
            break
        }
    }

    mutating func visit(_ key: String, of object: JSONObject, at place: Place) {
        if let value = object[key] { visit(value, at: place.appending(key)) }
    }

    mutating func visitMembers(of object: JSONObject, at place: Place) {
        let isLocaleMap = object.holdsDocumentsByLocale
        for (key, value) in object where value.mayHoldDocuments {
            var inner = place.appending(key)
            if isLocaleMap { inner.locale = key } else if place.owner == nil { inner.field = key }
            if isLocaleMap || place.owner == nil { inner.fieldPathLength = inner.path.utf8.count }
            visit(value, at: inner)
        }
    }

    // MARK: Collecting

    private mutating func add(document: JSONValue, at place: Place) {
        if document.storedDocument?.survey.mayHoldResources ?? true { addTargets(in: document) }
        guard place.listsDocuments else { return }
        documentCount += 1
        if let locale = place.locale { resources.locales.mention(locale) }
        if place.owner == nil { groups.append(Group(isLinked: place.isLinked)) }
        groups[place.owner ?? groups.count - 1].documents.append(
            SourceDocument(
                field: place.field, locale: place.locale, path: place.path, isLinked: place.isLinked,
                value: document, origin: origin,
                pathInField: String(decoding: place.path.utf8.dropFirst(place.fieldPathLength), as: UTF8.self)))
    }

    /// Adds the targets that an SDK resolved, because it writes later uses of each as a mere link.
    private mutating func addTargets(in node: JSONValue) {
        guard let object = node.object else { return }
        if let target = object["data"]?["target"] {
            visit(target, at: Place(isLinked: true, listsDocuments: false))
        }
        for child in object["content"]?.array ?? [] { addTargets(in: child) }
    }

    /// Adds a resource, and searches `fields`, which stand at `place`, for its documents.
    ///
    /// A resource that `isPartial`, as GraphQL's are, adds to an earlier version in place of replacing it.
    mutating func add(_ resource: Resource, fields: JSONObject, at place: Place, isPartial: Bool) {
        var resource = resource
        // The targets beside a GraphQL or Gatsby field are in its locale, though they rarely say so.
        if isPartial, resource.locale == nil { resource.locale = place.locale }
        let earlier = resource.id.isEmpty ? nil : resources.stored(resource)
        let isTopLevel = !place.isLinked && place.owner == nil
        // A copy inside another entry may be cut short where the SDK stopped following links.
        let isPartial = isPartial || place.owner != nil
        if isPartial, let earlier, earlier.holdsAllLocales == resource.holdsAllLocales {
            let (winner, other) =
                isTopLevel ? (resource.fields, earlier.fields) : (earlier.fields, resource.fields)
            let names = Set(winner.map(\.key))
            resource.fields.members = winner.members + other.filter { !names.contains($0.key) }
            resource.contentType = resource.contentType ?? earlier.contentType
        }
        if !resource.id.isEmpty { resources.insert(resource) }
        if place.listsDocuments, resources.homeSpace == nil { resources.homeSpace = resource.space }

        var inner = place
        inner.locale = resource.locale ?? place.locale
        inner.holdsAllLocales = false
        let isLinked = place.isLinked || place.owner.map { groups[$0].entry?.id != "" } ?? false
        inner.isLinked = isLinked
        if place.listsDocuments {
            let index = group(for: resource, isLinked: isLinked, mayBeAlias: isPartial && isTopLevel)
            let replaced = Set(isTopLevel ? fields.map(\.key) : [])
            groups[index].documents.removeAll { !isPartial || replaced.contains($0.field ?? "") }
            inner.owner = index
        }
        let known = Set(inner.owner.map { groups[$0].documents.compactMap(\.field) } ?? [])
        for (name, value) in fields where value.mayHoldDocuments {
            var field = inner.appending(name)
            field.field = name
            field.listsDocuments = place.listsDocuments && !known.contains(name)
            visitField(value, at: field, holdsAllLocales: resource.holdsAllLocales)
        }
    }

    private mutating func visitField(_ value: JSONValue, at place: Place, holdsAllLocales: Bool) {
        var place = place
        place.fieldPathLength = place.path.utf8.count
        guard holdsAllLocales else { return visit(value, at: place) }
        for (locale, value) in value.plainObject ?? [:] where value.mayHoldDocuments {
            var inner = place.appending(locale)
            inner.locale = locale
            visitField(value, at: inner, holdsAllLocales: false)
        }
    }

    /// The group of an earlier version of the entry, or a new one.
    ///
    /// Where one GraphQL query asks twice for an entry, say in two locales, neither answer replaces the other.
    private mutating func group(for entry: Resource, isLinked: Bool, mayBeAlias: Bool) -> Int {
        let isAlias =
            mayBeAlias
            && (groupsByID[entry.id] ?? []).contains { index in
                !groups[index].isLinked && groups[index].entry?.isVersion(of: entry) == true
                    && groups[index].documents.contains {
                        $0.origin == origin && entry[$0.field ?? ""].map($0.differs) == true
                    }
            }
        let isPooled = !entry.id.isEmpty && entry.kind == .entry && !isAlias
        guard isPooled,
            let index = groupsByID[entry.id]?.last(where: { groups[$0].entry?.isVersion(of: entry) == true })
        else {
            if isPooled { groupsByID[entry.id, default: []].append(groups.count) }
            groups.append(Group(entry: entry, isLinked: isLinked))
            return groups.count - 1
        }
        groups[index].entry = entry
        groups[index].isLinked = groups[index].isLinked && isLinked

        return index
    }

    mutating func delete(_ kind: Resource.Kind, id: String) {
        resources.remove(ResourceSet.Key(kind: kind, id: id))
        guard kind == .entry else { return }
        for index in groupsByID.removeValue(forKey: id) ?? [] { groups[index].documents = [] }
    }

    func finish() -> RichTextSource {
        var documents: [SourceDocument] = []
        for (index, group) in groups.enumerated() {
            let siblings = group.entry.flatMap { groupsByID[$0.id] }.flatMap { $0.contains(index) ? $0 : nil }
            var translations: [String?: Resource] = [:]
            for var document in group.documents {
                document.record = group.entry
                document.entry =
                    translations[document.locale]
                    ?? group.entry.map { resources.localized($0, in: document.locale) }
                translations[document.locale] = document.entry
                document.isLinked = group.isLinked
                document.entryNumber =
                    siblings?.first { groups[$0].entry?.space == group.entry?.space } ?? index
                documents.append(document)
            }
        }
        return RichTextSource(documents: documents, resources: resources, warnings: warnings + paging.warnings)
    }
}

extension SourceDocument {
    fileprivate func differs(from other: JSONValue) -> Bool { other.document != document }
}

extension JSONValue {
    /// False for most plain values, which saves building their paths.
    fileprivate var mayHoldDocuments: Bool {
        switch storage {
        case .array, .object, .document: true
        case .string(let text): text.utf8.last.map { $0 == "}" || $0.isWhitespace } ?? false
        default: false
        }
    }
}

extension JSONObject {
    var holdsDocumentsByLocale: Bool {
        !isEmpty && allSatisfy { $0.value.isDocument || $0.value.isNull } && isLocaleMap
    }
}
