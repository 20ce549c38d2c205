import RichTextModel
import RichTextPublishing
import RichTextRender

/// The addresses that a space's pages have on its site: as the configuration says, or else ending in their slugs.
final class PageAddresses {
    private let destination: Destination
    private let newEntries: PendingEntries
    /// For each locale that was asked for, the ids of the entries by their configured addresses and by their slugs.
    private var indexes: [String: (byAddress: [String: [String]], bySlug: [String: [String]])] = [:]

    init(in destination: Destination, new entries: PendingEntries) {
        self.destination = destination
        newEntries = entries
    }

    /// The entry or the asset at an address. One with an anchor or a query has none, since a link to an entry would lose that.
    func target(at address: String, locale: String) -> ResourceLink? {
        guard address == address.withoutQuery else { return nil }
        if let (_, asset) = ContentfulHosts.asset(at: address) {
            return destination.resources.record(for: asset) == nil ? nil : asset
        }
        let index = index(for: locale)
        let path = sitePath(of: address)
        var ids = index.byAddress[Self.key(address)] ?? path.flatMap { index.byAddress[Self.key($0)] } ?? []
        if ids.isEmpty, let parts = path?.percentDecoded.pathParts {
            ids =
                parts.indices.lazy.compactMap { index.bySlug[parts[$0...].joined(separator: "/")] }.first ?? []
        }
        return ids.count == 1 ? ResourceLink(.entry, id: ids[0]) : nil
    }

    /// The address of an entry of the space or of this import. Without a configured one, it is the slug.
    func address(ofEntry id: String, locale: String) -> String? {
        let file = newEntries[id]?.file(in: locale)
        var entry = destination.entry(id).map { destination.resources.localized($0, in: locale) }
        if entry == nil, let file {
            let slug = file.members.first { $0.key == "slug" }?.typed?.text ?? file.name.slug
            let fields: JSONObject = ["slug": JSONValue(slug), "title": JSONValue(file.likelyTitle)]
            entry = Resource(.entry, id: id, contentType: file.contentType, locale: locale, fields: fields)
        }
        guard let entry else { return nil }
        return configuredAddress(of: entry) ?? entry.slug.map { "/" + $0.pathParts.joined(separator: "/") }
    }

    private func index(for locale: String) -> (byAddress: [String: [String]], bySlug: [String: [String]]) {
        if let known = indexes[locale] { return known }
        var index: (byAddress: [String: [String]], bySlug: [String: [String]]) = ([:], [:])
        for record in destination.resources.records where record.kind == .entry && !record.isArchived {
            let entry = destination.resources.localized(record, in: locale)
            if let address = configuredAddress(of: entry) {
                index.byAddress[Self.key(address), default: []].append(entry.id)
            } else if let slug = entry.slug {
                index.bySlug[slug.percentDecoded.pathParts.joined(separator: "/"), default: []].append(entry.id)
            }
        }
        indexes[locale] = index
        return index
    }

    private func configuredAddress(of entry: Resource) -> String? {
        destination.options.configuration.address(of: entry, among: destination.resources)
    }

    /// The path of an address on the space's own site. It is nil for any other site's.
    private func sitePath(of address: String) -> String? {
        if let base = destination.options.baseURL, address.withScheme.hasOrigin(base.origin) {
            return String(address.withScheme.dropFirst(base.origin.count))
        }
        return LocalReference(address) ?? LocalReference(fromRoot: address) == nil ? nil : address
    }

    private static func key(_ address: String) -> String {
        address.percentDecoded.pathParts.joined(separator: "/")
    }
}
