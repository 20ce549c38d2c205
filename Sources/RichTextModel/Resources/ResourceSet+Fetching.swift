extension ResourceSet {
    /// Fetches what a document links to and this set lacks, and then what those link to.
    ///
    ///     try await resources.fetchMissing(for: document) { links in try await api.resources(links) }
    ///
    /// No link is asked for twice, so cycles end, and one that isn't found stays unresolved. A cancelled task
    /// throws before the next batch. What was fetched until an error stays in the set.
    ///
    /// - Parameters:
    ///   - document: The document.
    ///   - depth: How many links in a row are followed. With 1 it is the document's own, and a card's picture needs 2.
    ///   - batchSize: The most links in one call.
    ///   - fetch: Returns the targets that it finds, and any others. A batch has one kind and one space.
    nonisolated(nonsending) public mutating func fetchMissing(
        for document: RichTextDocument, depth: Int = 2, batchSize: Int = 100,
        using fetch: nonisolated(nonsending) ([ResourceLink]) async throws -> [Resource]
    ) async throws {
        var seen: Set<ResourceLink> = []
        var level = document.carriedLinks
        for _ in 0..<Swift.max(depth, 0) where !level.isEmpty {
            level = level.filter { seen.insert($0).inserted }
            var missing = level.filter { $0.resolved == nil && record(for: $0) == nil }
            while let first = missing.first {
                try Task.checkCancellation()
                let batch = Array(
                    missing.lazy.filter { $0.kind == first.kind && $0.space == first.space }.prefix(
                        Swift.max(batchSize, 1)))
                for resource in try await fetch(batch) { insert(resource) }
                let asked = Set(batch)
                missing.removeAll { asked.contains($0) || record(for: $0) != nil }
            }
            level = level.compactMap { $0.resolved ?? record(for: $0) }.flatMap(\.allLinks)
        }
    }
}

extension RichTextDocument {
    /// The targets of embeds and links, with the resources that they carry.
    fileprivate var carriedLinks: [ResourceLink] {
        var links: [ResourceLink] = []
        content.walkSkippingTexts { if let link = $0.target { links.append(link) } }
        return links
    }
}

extension Resource {
    /// The links in all its fields and locales, those in its rich text too.
    package var allLinks: [ResourceLink] {
        let values = fields.flatMap { holdsAllLocales ? $0.value.plainObject?.map(\.value) ?? [] : [$0.value] }
        return values.flatMap {
            $0.storedDocument?.mayHoldLinks == false ? [] : $0.document?.carriedLinks ?? $0.links
        }
    }
}
