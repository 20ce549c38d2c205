// What the Management API's `sys` says about publishing. The Delivery API has none of it but `publishedVersion`.

extension Resource {
    /// Whether it is published, but holds later edits in place of the published values.
    package var hasUnpublishedEdits: Bool {
        guard !isUnpublished, let version,
            let published = system["publishedVersion"]?.int
        else { return false }
        return version > published + 1 || !locales(withStatus: "changed").isEmpty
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
    package func locales(withStatus status: String) -> [String] {
        (system["fieldStatus"]?["*"]?.plainObject ?? [:]).filter { $0.value.string == status }.map(\.key)
    }

    /// `tellsDrafts` is for an entry that has no version, among others that do.
    static func isUnpublished(_ system: JSONObject, tellsDrafts: Bool) -> Bool {
        func has(_ key: String) -> Bool { !(system[key] ?? .null).isNull }
        guard tellsDrafts || has("version") || has("archivedVersion") else { return false }
        return has("archivedVersion") || has("archivedAt") || !(has("publishedVersion") || has("publishedAt"))
    }
}
