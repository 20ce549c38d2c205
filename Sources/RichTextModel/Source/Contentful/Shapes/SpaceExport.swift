/// The file that `contentful space export` writes. It alone names locales and display fields.
enum SpaceExport: InputShape {
    static func read(_ object: JSONObject, at position: JSONPosition, into builder: inout SourceBuilder) -> Bool
    {
        let lists = ["entries", "assets", "contentTypes", "locales"].count { object[$0]?.array != nil }
        guard position.owner == nil, !position.isLinked, lists > 1 else { return false }

        for locale in object["locales"]?.array ?? [] {
            guard let code = locale["code"]?.string else { continue }
            builder.resources.locales.fallbacks[code] = .some(locale["fallbackCode"]?.string)
            if locale["default"]?.bool == true { builder.resources.locales.declaredDefault = code }
        }
        for type in object["contentTypes"]?.array ?? [] {
            guard let id = type.plainObject?.resourceID else { continue }
            let localized = (type["fields"]?.array ?? []).filter { $0["localized"]?.bool == true }
            builder.resources.contentTypes[id] = ResourceSet.ContentType(
                displayField: type["displayField"]?.string,
                localizedFields: Set(localized.compactMap { $0["id"]?.string }))
        }
        builder.resources.generalReason = "the export lacks it, so it is probably a draft or was deleted"
        builder.resources.isWholeSpace = true

        var inner = position
        inner.holdsAllLocales = true
        // An export made with a delivery token has no versions at all, and nothing but published entries.
        inner.tellsDrafts = (object["entries"]?.array ?? []).contains { entry in
            ["version", "publishedVersion", "archivedVersion"].contains { entry["sys"]?[$0] != nil }
        }
        builder.visit("entries", of: object, at: inner)
        builder.visit("assets", of: object, at: inner)
        return true
    }
}

extension JSONPosition {
    func isUnpublished(_ system: JSONObject) -> Bool {
        func has(_ key: String) -> Bool { system[key]?.isNull == false }
        return tellsDrafts
            && (has("archivedVersion") || has("archivedAt") || !(has("publishedVersion") || has("publishedAt")))
    }
}
