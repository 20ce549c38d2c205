/// The file that `contentful space export` writes.
enum SpaceExport: InputShape {
    static func read(_ object: JSONObject, at position: JSONPosition, into builder: inout SourceBuilder) -> Bool
    {
        guard position.owner == nil, !position.isLinked else { return false }
        let lists = ["entries", "assets", "contentTypes", "locales"].count { object[$0]?.array != nil }
        guard lists > 1 else { return false }

        for list in ["locales", "contentTypes", "editorInterfaces", "tags"] {
            for part in object[list]?.array ?? [] {
                ModelPart.add(part.plainObject ?? [:], from: list, to: &builder.resources)
            }
        }
        builder.resources.generalReason = "the export lacks it, so it is probably a draft or was deleted"
        builder.resources.isWholeSpace = true
        if object["pull"]?["api"] == "preview" { builder.resources.isPulledPreview = true }
        if position.listsDocuments {
            builder.hasList = true
            // A file to import, or an export that skips something, has only some of these.
            let isComplete = ["entries", "contentTypes", "locales"].allSatisfy { object[$0]?.array != nil }
            if isComplete { builder.hasWholeSpace = true }
        }

        var inner = position
        inner.holdsAllLocales = true
        // An export made with a delivery token has no versions at all, and nothing but published entries.
        inner.tellsDrafts =
            object["pull"]?["api"] != "delivery"
            && (object["entries"]?.array ?? []).contains { entry in
                ["version", "publishedVersion", "archivedVersion"].contains { entry["sys"]?[$0] != nil }
            }
        builder.expect(resources: ["entries", "assets"].reduce(0) { $0 + (object[$1]?.array?.count ?? 0) })
        builder.visit("entries", of: object, at: inner)
        builder.visit("assets", of: object, at: inner)
        return true
    }
}
