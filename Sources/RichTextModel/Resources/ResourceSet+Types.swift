extension ResourceSet {
    /// The entries of each content type, oldest first, by what the type's id has in common with its name in GraphQL.
    typealias TypeIndex = [String: [ResourceLink]]

    /// The entries of a content type in a locale, oldest first, whether or not they have rich text.
    ///
    /// With `withholdsUnpublished`, drafts and archived items are left out.
    public func entries(ofType contentType: String, locale: String? = nil) -> [Resource] {
        let links = typeIndex(withDrafts: !withholdsUnpublished)[contentType.contentTypeKey] ?? []
        return links.compactMap { resource(for: $0, locale: locale) }
    }

    /// The same entries as links. Drafts are among them only in a preview.
    package func links(toEntriesOfType contentType: String) -> [ResourceLink] {
        typeIndex(withDrafts: isPreview)[contentType.contentTypeKey] ?? []
    }

    private func typeIndex(withDrafts: Bool) -> TypeIndex {
        func make() -> TypeIndex {
            let entries = records.filter { $0.kind == .entry && (withDrafts || !$0.isUnpublished) }
            let keyed = entries.map { (entry: $0, created: $0.system["createdAt"]?.string ?? "") }
            let sorted = keyed.sorted { ($0.created, $0.entry.id) < ($1.created, $1.entry.id) }.map(\.entry)
            return Dictionary(grouping: sorted) { $0.contentType?.contentTypeKey ?? "" }.mapValues { entries in
                entries.map(\.id).uniqued().map { ResourceLink(.entry, id: $0) }
            }
        }
        guard let typeIndexes else { return make() }
        return typeIndexes.withLock { indexes in
            let index = indexes[withDrafts] ?? make()
            indexes[withDrafts] = index
            return index
        }
    }
}
