/// The documents that have been found, by entry. A later version of an entry takes the place of an earlier one.
struct DocumentGroups {
    /// The documents of one entry, or one document without an entry.
    private struct Group {
        var entry: Resource?
        var isLinked: Bool
        var origin: SourceDocument.Origin = .unknown
        var documents: [SourceDocument] = []
        /// Whether an earlier group has an entry with the same id.
        var repeatsID: Bool = false
        /// Whether the entry has come only inside the target of a node.
        var isInsideTarget: Bool = false
    }

    private var groups: [Group] = []
    private var indicesByID: [String: [Int]] = [:]

    func entry(at index: Int) -> Resource? { groups[index].entry }

    mutating func reserveRoom(for count: Int) { indicesByID.reserveCapacity(indicesByID.count + count) }

    /// The fields that have a document already.
    func fields(at index: Int) -> Set<String> { Set(groups[index].documents.compactMap(\.field)) }

    /// Adds a document to the group of its entry, or as a group of its own.
    mutating func append(_ document: SourceDocument, to index: Int?) {
        if index == nil { groups.append(Group(isLinked: document.isLinked)) }
        groups[index ?? groups.count - 1].documents.append(document)
    }

    /// The group of an earlier version of the entry, or else a new one. With `standsApart`, always a new one.
    mutating func open(
        for entry: Resource, from origin: SourceDocument.Origin, isLinked: Bool, standsApart: Bool
    ) -> Int {
        let isPooled = !entry.id.isEmpty && entry.kind == .entry && !standsApart
        // An entry's place in the order is where it comes by itself.
        let isKnown = isPooled && indicesByID[entry.id] != nil
        if isKnown, let copy = versions(of: entry).last, groups[copy].isInsideTarget {
            groups[copy] = Group(isLinked: true)
            indicesByID[entry.id]?.removeAll { $0 == copy }
        }
        guard isKnown, let index = versions(of: entry).last else {
            if isPooled { indicesByID[entry.id, default: []].append(groups.count) }
            groups.append(Group(entry: entry, isLinked: isLinked, origin: origin, repeatsID: isKnown))
            return groups.count - 1
        }
        groups[index].entry = entry
        groups[index].origin = origin
        if !isLinked { groups[index].isLinked = false }
        return index
    }

    /// The group for an entry that an SDK resolved inside a target. It is nil where the entry has come by itself.
    mutating func openInsideTarget(for entry: Resource, from origin: SourceDocument.Origin) -> Int? {
        if let index = versions(of: entry).last {
            guard groups[index].isInsideTarget else { return nil }
            groups[index].entry = entry
            return index
        }
        let index = open(for: entry, from: origin, isLinked: true, standsApart: false)
        groups[index].isInsideTarget = true
        return index
    }

    /// Whether the value at `origin` has given the entry at its top level already, with other rich text.
    func holdsOtherText(for entry: Resource, from origin: SourceDocument.Origin) -> Bool {
        func differs(_ found: SourceDocument) -> Bool {
            found.origin === origin && entry[found.field ?? ""].map { $0.document != found.document } == true
        }
        return versions(of: entry).contains {
            !groups[$0].isLinked && groups[$0].documents.contains(where: differs)
        }
    }

    /// Whether the entry has come in an input whose documents are wanted.
    func has(_ entry: Resource) -> Bool { !versions(of: entry).isEmpty }

    /// Notes that the entry has come at the top level too, though in an older copy.
    mutating func markAsTopLevel(_ entry: Resource) {
        for index in versions(of: entry) { groups[index].isLinked = false }
    }

    private func versions(of entry: Resource) -> [Int] {
        indicesByID[entry.id, default: []].filter { groups[$0].entry?.isVersion(of: entry) == true }
    }

    mutating func removeDocuments(at index: Int, where isReplaced: (SourceDocument) -> Bool) {
        groups[index].documents.removeAll(where: isReplaced)
    }

    mutating func removeEntry(id: String) {
        for index in indicesByID.removeValue(forKey: id) ?? [] { groups[index] = Group(isLinked: true) }
    }

    var entries: [RichTextSource.Entry] {
        groups.enumerated().compactMap { index, group in
            guard let entry = group.entry, entry.kind == .entry else { return nil }
            return RichTextSource.Entry(
                record: entry, number: entryNumber(ofGroup: index), origin: group.origin,
                isLinked: group.isLinked,
                hasDocuments: !group.documents.isEmpty)
        }
    }

    /// All documents, each with its entry. They are moved out to be completed, which saves a copy of each.
    mutating func takeDocuments(localizedBy localizer: Localizer) -> [SourceDocument] {
        var documents: [SourceDocument] = []
        documents.reserveCapacity(groups.reduce(0) { $0 + $1.documents.count })
        for index in groups.indices {
            let first = documents.count
            let number = entryNumber(ofGroup: index)
            documents += exchange(&groups[index].documents, with: [])
            for position in first..<documents.count {
                documents[position].record = groups[index].entry
                documents[position].localizer = localizer
                documents[position].isLinked = groups[index].isLinked
                documents[position].entryNumber = number
            }
        }
        return documents
    }

    /// An entry that came once for each locale has several groups, which share the first one's number.
    private func entryNumber(ofGroup index: Int) -> Int {
        guard groups[index].repeatsID, let entry = groups[index].entry else { return index }
        return indicesByID[entry.id]?.first { groups[$0].entry?.space == entry.space } ?? index
    }
}
