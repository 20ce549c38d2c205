/// Searches JSON for documents and resources, and lets each `InputShape` adapt what it recognises.
struct SourceBuilder {
    private static let shapes: [any InputShape.Type] = [
        ErrorResponse.self, SpaceExport.self, RESTCollection.self, RESTResource.self, ModelPart.self,
        GraphQLField.self, GatsbyField.self, FlatResource.self,
    ]

    let limits: Limits
    private var origin: SourceDocument.Origin = .unknown
    var resources: ResourceSet = ResourceSet()
    var paging: Paging = Paging()
    private var findings: [Finding] = []
    /// The errors in the current JSON value.
    var errors: [ReadingError] = []
    private var groups: DocumentGroups = DocumentGroups()
    private(set) var documentCount: Int = 0
    /// How many resources and parts of a content model were added or deleted.
    var resourceCount: Int = 0
    var hasSyncPage: Bool = false
    /// Whether an input is a collection, an export or a file from a folder, and so may be all that there is.
    var hasList: Bool = false
    var hasWholeSpace: Bool = false
    private var deletions: [ResourceSet.Key: Revision] = [:]

    init(limits: Limits) { self.limits = limits }

    /// Starts on the next input, or on the next value in it.
    mutating func begin(_ input: SourceInput?, line: Int?) {
        origin = SourceDocument.Origin(input, line: line)
        if input?.relativePath != nil { hasList = true }
    }

    /// Makes room for more entries and assets, which saves hashing them all again as their number grows.
    mutating func expect(resources count: Int) {
        resources.reserveRoom(for: count)
        groups.reserveRoom(for: count)
    }

    mutating func report(_ finding: Finding) {
        var finding = finding
        if finding.place.file == nil, !origin.name.isEmpty { finding.place.file = origin.name }
        findings.append(finding)
    }

    // MARK: Searching

    mutating func visit(_ value: JSONValue, at position: JSONPosition) {
        if value.isDocument { return add(document: value, at: position) }
        switch value.storage {
        case .string:
            if let document = value.nestedDocument { add(document: document, at: position) }
        case .array(let elements):
            for (index, element) in elements.enumerated() where element.mayHoldDocuments {
                var inner = position
                inner.path += "[\(index)]"
                visit(element, at: inner)
            }
        case .object(let object):
            if !Self.shapes.contains(where: { $0.read(object, at: position, into: &self) }) {
                visitMembers(of: object, at: position)
            }
        default:
            break
        }
    }

    mutating func visit(_ key: String, of object: JSONObject, at position: JSONPosition) {
        if let value = object[key] { visit(value, at: position.appending(key)) }
    }

    mutating func visitMembers(of object: JSONObject, at position: JSONPosition) {
        let isLocaleMap = object.holdsDocumentsByLocale
        for (key, value) in object where value.mayHoldDocuments {
            var inner = position.appending(key)
            if isLocaleMap { inner.locale = key } else if position.owner == nil { inner.field = key }
            if isLocaleMap || position.owner == nil { inner.fieldPathLength = inner.path.utf8.count }
            visit(value, at: inner)
        }
    }

    // MARK: Collecting

    private mutating func add(document: JSONValue, at position: JSONPosition) {
        if position.listsDocuments {
            documentCount += 1
            if let locale = position.locale { resources.locales.mention(locale) }
            groups.append(SourceDocument(document, at: position, origin: origin), to: position.owner)
        }
        guard document.storedDocument?.survey.mayHoldResources ?? true else { return }
        addTargets(
            in: document,
            at: JSONPosition(
                path: position.path, isLinked: true, listsDocuments: position.listsDocuments,
                isInsideTarget: true))
    }

    /// Adds a document that a reader of another format made.
    mutating func add(_ document: SourceDocument) {
        var document = document
        if !origin.name.isEmpty { document.origin = origin }
        documentCount += 1
        if let locale = document.locale { resources.locales.mention(locale) }
        guard let entry = document.entry else { return groups.append(document, to: nil) }
        if !entry.id.isEmpty { resources.insert(entry) }
        groups.append(
            document, to: groups.open(for: entry, from: origin, isLinked: document.isLinked, standsApart: false)
        )
    }

    /// Adds a record of another CMS, in place of an earlier version of it.
    mutating func add(record original: Resource, documents: [SourceDocument]) {
        resourceCount += 1
        if original.isNestedCopy, let earlier = resources.stored(original), earlier.title == original.title {
            return
        }
        if let earlier = resources.stored(original), earlier.isSameRecord(as: original),
            earlier.prevails(over: original)
        {
            return
        }
        var record = original
        var attempt = 0
        while let taken = resources.record(for: ResourceLink(.entry, id: record.id)),
            !taken.isSameRecord(as: original)
        {
            attempt += 1
            let qualified = Resource.qualifiedID(
                original.id, in: record.contentType ?? record.collection ?? "record")
            // Counting on from the number of documents spares trying each number in turn.
            record.id = attempt == 1 ? qualified : "\(qualified)-\(documentCount + attempt)"
        }
        // Where the locales are equally common, the one that comes first is the default.
        if resources.locales.all.isEmpty, let locale = record.valuesByLocale.first?.locale {
            resources.locales.count(locale)
        }
        if !record.id.isEmpty { resources.insert(record) }
        let group = groups.open(for: record, from: origin, isLinked: false, standsApart: false)
        groups.removeDocuments(at: group) { _ in true }
        for var document in documents {
            if !origin.name.isEmpty { document.origin = origin }
            documentCount += 1
            groups.append(document, to: group)
        }
    }

    /// Adds the targets that an SDK resolved, because it writes later uses of each as a mere link.
    private mutating func addTargets(in node: JSONValue, at position: JSONPosition) {
        guard let object = node.object else { return }
        if let target = object["data"]?["target"] { visit(target, at: position.appending("data.target")) }
        for (index, child) in (object["content"]?.listElements ?? []).enumerated() {
            addTargets(in: child, at: position.appending("content[\(index)]"))
        }
    }

    /// Adds a resource, and searches `fields`, which stand at `position`, for its documents.
    ///
    /// A resource that `isPartial`, as GraphQL's are, adds to an earlier version in place of replacing it.
    mutating func add(_ resource: Resource, fields: JSONObject, at position: JSONPosition, isPartial: Bool) {
        var resource = resource
        resourceCount += 1
        guard !isOutdated(resource, isListed: position.listsDocuments) else {
            if position.isTopLevel { groups.markAsTopLevel(resource) }
            return
        }
        for tag in resource.contents.metadata["tags"]?.array ?? [] {
            if let id = tag.plainObject?.resourceID ?? tag["id"]?.string, let name = tag["name"]?.string {
                resources.tagNames[id] = name
            }
        }
        // The targets beside a GraphQL or Gatsby field are in its locale, though they rarely say so.
        if isPartial, resource.locale == nil, let locale = position.locale { resource.locale = locale }
        // A copy inside another entry may be cut short where the SDK stopped following links.
        let isPartial = isPartial || position.owner != nil || position.isInsideTarget
        if !resource.id.isEmpty {
            if isPartial, let earlier = resources.stored(resource) {
                resource.merge(earlier, keepingOwnFields: position.isTopLevel)
            }
            resources.insert(resource)
        }

        var inner = position
        inner.locale = resource.locale ?? position.locale
        inner.holdsAllLocales = false
        if let owner = position.owner, groups.entry(at: owner)?.id != "" { inner.isLinked = true }
        if resources.homeSpace == nil, position.listsDocuments || resources.isWholeSpace {
            resources.homeSpace = resource.space
        }
        if position.listsDocuments, position.isInsideTarget {
            inner.owner = groups.openInsideTarget(for: resource, from: origin)
            inner.listsDocuments = inner.owner != nil
        } else if position.listsDocuments {
            // Where one GraphQL query asks twice for an entry, say in two locales, both answers stay.
            let isAlias = isPartial && position.isTopLevel && groups.holdsOtherText(for: resource, from: origin)
            let group = groups.open(for: resource, from: origin, isLinked: inner.isLinked, standsApart: isAlias)
            let replaced: Set<String> = isPartial && position.isTopLevel ? Set(fields.map(\.key)) : []
            groups.removeDocuments(at: group) { !isPartial || replaced.contains($0.field ?? "") }
            inner.owner = group
        }
        visit(fields: fields, at: inner, holdsAllLocales: resource.holdsAllLocales)
    }

    private mutating func visit(fields: JSONObject, at position: JSONPosition, holdsAllLocales: Bool) {
        let known = position.owner.map { groups.fields(at: $0) } ?? []
        for (name, value) in fields where value.mayHoldDocuments {
            // A plain value in each locale, as most fields of an export are.
            if holdsAllLocales, value.plainObject?.contains(where: { $0.value.mayHoldDocuments }) != true {
                continue
            }
            var field = position.appending(name)
            field.field = name
            if known.contains(name) { field.listsDocuments = false }
            visitField(value, at: field, holdsAllLocales: holdsAllLocales)
        }
    }

    private mutating func visitField(_ value: JSONValue, at position: JSONPosition, holdsAllLocales: Bool) {
        var position = position
        position.fieldPathLength = position.path.utf8.count
        guard holdsAllLocales else { return visit(value, at: position) }
        for (locale, value) in value.plainObject ?? [:] where value.mayHoldDocuments {
            var inner = position.appending(locale)
            inner.locale = locale
            visitField(value, at: inner, holdsAllLocales: false)
        }
    }

    // MARK: Revisions

    mutating func delete(_ deleted: Resource) {
        resourceCount += 1
        guard !isOutdated(deleted, isListed: false) else { return }
        let key = ResourceSet.Key(kind: deleted.kind, id: deleted.id)
        deletions[key] = Revision(deleted.system)
        resources.remove(key)
        if deleted.kind == .entry { groups.removeEntry(id: deleted.id) }
    }

    /// Whether a later revision of the resource, or its later deletion, has been read already.
    private func isOutdated(_ resource: Resource, isListed: Bool) -> Bool {
        let key = ResourceSet.Key(kind: resource.kind, id: resource.id)
        guard let earlier = resources.stored(resource) else {
            return deletions[key].map { Revision(resource.system).isOlder(than: $0) } ?? false
        }
        // What was given only to resolve links never takes the place of an input's own entry.
        let isOnlyForLinks = isListed && resource.kind == .entry && !groups.has(earlier)
        return !isOnlyForLinks && Revision(resource.system).isOlder(than: Revision(earlier.system))
    }

    // MARK: Finishing

    /// It takes the documents out of the builder.
    mutating func finish() -> RichTextSource {
        let entries = groups.entries
        resources.requestedTypes = Set(entries.lazy.filter { !$0.isLinked }.compactMap(\.record.contentType))
        var source = RichTextSource(
            numbered: groups.takeDocuments(localizedBy: Localizer(resources)), resources: resources,
            findings: findings + paging.warnings.map { Finding(.morePages, $0) })
        source.entries = entries
        source.isSync = hasSyncPage
        source.extent = extent(of: source)
        let deleted = deletions.keys.filter {
            $0.kind == .entry && !resources.has(ResourceLink(.entry, id: $0.id))
        }
        source.deletedEntries = Set(deleted.map(\.id))
        return source
    }

    private func extent(of source: RichTextSource) -> RichTextSource.Extent {
        if source.findings.contains(where: { $0.severity == .error || $0.rule == .morePages }) {
            return .partial
        }
        if hasWholeSpace { return .whole }
        let isOneEntry = !hasList && source.entries.count { !$0.isLinked } + deletions.count == 1
        return hasSyncPage || isOneEntry || source.isLoneFile ? .partial : .unknown
    }
}

extension Resource {
    /// Whether two records of another CMS that have one id are versions or translations of each other.
    fileprivate func isSameRecord(as other: Resource) -> Bool {
        guard contentType == other.contentType else { return false }
        let isUniqueEverywhere = other.id.utf8.count >= 16 || contentType != nil
        return isUniqueEverywhere || fields == other.fields
            || (collection == other.collection && locale != other.locale)
    }
    /// Whether this copy of a record stays when another comes. Strapi keeps a draft beside each published record.
    fileprivate func prevails(over other: Resource) -> Bool {
        guard isUnpublished == other.isUnpublished || !hasDraftBeside else { return other.isUnpublished }
        return !isNestedCopy && Revision(other.system).isOlder(than: Revision(system))
    }

    /// Adds what an earlier version has. Of a field that both have, one value stays.
    fileprivate mutating func merge(_ earlier: Resource, keepingOwnFields: Bool) {
        guard earlier.holdsAllLocales == holdsAllLocales else { return }
        let (winner, other) = keepingOwnFields ? (fields, earlier.fields) : (earlier.fields, fields)
        let names = Set(winner.map(\.key))
        fields = JSONObject(winner.members + other.filter { !names.contains($0.key) })
        if contentType == nil { contentType = earlier.contentType }
    }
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
