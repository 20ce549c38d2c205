import RichTextModel

/// Sanity's query results, and the NDJSON of `sanity dataset export`.
struct Sanity: CMS {
    func facts(of object: JSONValue) -> RecordFacts? {
        if let file = Self.describedFile(object) { return RecordFacts(file: file) }
        guard let id = object.string("_id"), let type = object.string("_type") else { return nil }
        var facts = RecordFacts(type: type)
        facts.locale = object.string("language", "__i18n_lang").flatMap { $0.isLocaleCode ? $0 : nil }
        // A release keeps its documents as `versions.RELEASE.ID`.
        facts.isDraft = id.hasPrefix("drafts.") || id.hasPrefix("versions.")
        facts.isPrivate = id.contains(".") && !facts.isDraft
        facts.updatedAt = object.string("_updatedAt")
        facts.bookkeeping = ["language", "orderRank"]
        if type.hasPrefix("sanity.") { facts.file = .file(describedBy: object) }
        return facts
    }

    /// Releases, groups and the secrets of previews are documents too.
    func content(ofRow row: JSONValue) -> JSONValue? {
        guard let id = row.string("_id"), let type = row.string("_type") else { return nil }
        let isOwnType = type.hasPrefix("system.") || (type.hasPrefix("sanity.") && !type.hasSuffix("Asset"))
        return isOwnType || id.hasPrefix("_.") ? .null : nil
    }

    func meaning(of value: JSONValue) -> FieldMeaning? {
        if let translations = Self.translations(in: value) { return .value(translations) }
        if let file = Self.file(in: value, title: value.pictureTitle) { return .file(file) }
        if value.string("_ref") != nil { return .reference(value, collection: nil) }
        if let asset = value["asset"], asset.string("_ref") != nil {
            return .reference(asset, collection: nil, kind: .asset)
        }
        guard value["_id"] == nil, let type = value.string("_type") else {
            return value["current"].map(FieldMeaning.value)
        }
        switch type {
        case "slug": return value["current"].map(FieldMeaning.value) ?? .nothing
        case "color": return value["hex"].map(FieldMeaning.value) ?? .nothing
        case "geopoint": return .value(["lat": value["lat"] ?? .null, "lon": value["lng"] ?? .null])
        case "image", "file": return .nothing
        default:
            let fields = JSONObject(value.members(without: []).filter { !$0.key.hasPrefix("_") })
            return fields.localeMap == nil ? .block(type: type, fields: fields) : .value(JSONValue(fields))
        }
    }

    /// An export writes `image@file://./images/a.png` in place of the reference, and a query can expand that.
    static func file(in value: JSONValue, title: String?) -> Resource? {
        let exported = (value.string("_sanityAsset") ?? value["asset"]?.string("_sanityAsset")).map { marker in
            let address = String(marker.drop { $0 != "@" }.dropFirst())
            return address.hasPrefix("file://./") ? String(address.dropFirst("file://./".count)) : address
        }
        guard let url = exported ?? value["asset"]?.string("url") else { return nil }
        var file = Resource.file(
            at: url, description: value.string("alt", "description") ?? value["asset"]?.string("altText"),
            title: title, mediaType: value["asset"]?.string("mimeType"))
        // An exported file is named after its hash, as in `images/HASH-800x600.png`.
        file.describedBy = exported.map { "sha1-" + ($0.suffix(after: "/") ?? $0).prefix { $0.isHexDigit } }
        return file
    }

    /// An entry of an export's `assets.json`, which has the words that the media library keeps for a file.
    private static func describedFile(_ object: JSONValue) -> Resource? {
        guard let hash = object.string("sha1hash"), object["_id"] == nil, object["url"] == nil else {
            return nil
        }
        var file = Resource.file(
            at: object.string("originalFilename") ?? hash, description: object.string("altText", "description"),
            title: object.pictureTitle)
        file.id = "sha1-" + hash
        return file
    }

    /// The plugin for translated fields writes a list of `{_key: "de", value: …}`.
    private static func translations(in value: JSONValue) -> JSONValue? {
        guard let items = value.array,
            items.first?.string("_type")?.hasPrefix("internationalizedArray") ?? false
        else { return nil }
        return JSONValue(JSONObject(items.map { ($0.string("language", "_key") ?? "", $0["value"] ?? .null) }))
    }
}
