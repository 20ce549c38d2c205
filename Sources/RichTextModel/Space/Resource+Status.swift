/// Why something is not as readers get it.
package enum PublishingStatus: String, Sendable {
    case draft, archived
    /// It is published, but holds later edits in place of the published values.
    case changed

    /// What the team sees beside it.
    package var label: String { self == .changed ? "unpublished edits" : rawValue }
}

// What the Management API's `sys` says about publishing. The Delivery API has none of it but `publishedVersion`.
extension Resource {
    /// The status in a locale. It is nil where readers get just this.
    package func status(in locale: String?) -> PublishingStatus? {
        if isUnpublished { return isArchived ? .archived : .draft }
        if let locale, locales(withStatus: .draft).contains(locale) { return .draft }
        guard hasUnpublishedEdits else { return nil }
        let changed = locales(withStatus: .changed)
        return changed.isEmpty || locale.map(changed.contains) ?? true ? .changed : nil
    }

    /// Whether it is published, but holds later edits in place of the published values.
    package var hasUnpublishedEdits: Bool {
        guard !isUnpublished else { return false }
        guard let version, let published = system["publishedVersion"]?.int else { return isMarkedAsEdited }
        if !locales(withStatus: .changed).isEmpty { return true }
        // Work on a draft locale adds versions too, and leaves the published locales as they were.
        return version > published + 1 && locales(withStatus: .draft).isEmpty
    }

    package var version: Int? { system["version"]?.int }

    /// The resource, given that its fields are maps from locale to value.
    package var withAllLocales: Resource {
        var contents = contents
        contents.holdsAllLocales = true
        return Resource(contents)
    }

    package var isArchived: Bool { !(system["archivedVersion"] ?? .null).isNull }

    /// The entry as an export would have it once published, given that its fields are maps from locale to value.
    package var asExported: Resource {
        var contents = contents
        contents.holdsAllLocales = true
        contents.isUnpublished = false
        contents.system["type"] = "Entry"
        contents.system["version"] = system["version"] ?? 1
        return Resource(contents)
    }

    /// The locales that have this status, where a space publishes each locale by itself.
    package func locales(withStatus status: PublishingStatus) -> [String] {
        guard let statuses = system["fieldStatus"]?["*"]?.plainObject else { return [] }
        return statuses.filter { $0.value.string == status.rawValue }.map(\.key)
    }

    /// `tellsDrafts` is for an entry that has no version, among others that do.
    static func isUnpublished(_ system: JSONObject, tellsDrafts: Bool) -> Bool {
        func has(_ key: String) -> Bool { !(system[key] ?? .null).isNull }
        guard tellsDrafts || has("version") || has("archivedVersion") else { return false }
        return has("archivedVersion") || has("archivedAt") || !(has("publishedVersion") || has("publishedAt"))
    }
}

extension SourceDocument {
    /// The status of its entry in its locale, or of its file.
    package var status: PublishingStatus? {
        guard let record else { return isDraft ? .draft : nil }
        return record.status(in: locale)
    }

    /// Whether it is a draft or archived, if only in its own locale.
    package var isUnpublished: Bool { status == .draft || status == .archived }

    /// Whether its entry is a draft or archived, or its file isn't published.
    package var isDraft: Bool {
        if let record { return record.isUnpublished }
        guard isConverted else { return false }
        return !origin.fileRules.publishes(frontMatter, at: origin.name)
    }
}
