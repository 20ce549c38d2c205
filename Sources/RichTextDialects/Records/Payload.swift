import RichTextModel

/// Payload's documents, at any depth of population.
struct Payload: CMS {
    /// What a collection for signing in adds to its documents, which come along as the authors of others.
    private static let accountKeys: Set<String> = [
        "hash", "salt", "apiKey", "apiKeyIndex", "enableAPIKey", "resetPasswordToken",
        "resetPasswordExpiration",
        "loginAttempts", "lockUntil", "sessions",
    ]

    func facts(of object: JSONValue) -> RecordFacts? {
        let hasDates = object["createdAt"] != nil && object["updatedAt"] != nil
        guard object["id"] != nil, object["contentful_id"] == nil, hasDates || object["_status"] != nil else {
            return nil
        }
        var facts = RecordFacts()
        let byLocale = object["_status"]?.plainObject?.localeMap ?? [:]
        facts.draftLocales = byLocale.filter { $0.value != "published" }.map(\.key)
        let isDraftEverywhere = !byLocale.isEmpty && facts.draftLocales.count == byLocale.count
        facts.isDraft =
            object.string("_status") == "draft" || isDraftEverywhere || object.string("deletedAt") != nil
        facts.updatedAt = object.string("updatedAt")
        let hasAccountKeys = ["salt", "loginAttempts", "sessions", "enableAPIKey"].contains {
            object[$0] != nil
        }
        if hasAccountKeys || object.string("collection") == "users" {
            facts.secrets = Self.accountKeys.union(["email"])
        }
        facts.bookkeeping = ["createdAt", "updatedAt", "slugLock", "generateSlug", "populatedAuthors"]
        return facts
    }

    func meaning(of value: JSONValue) -> FieldMeaning? {
        if let document = PayloadSlate.asLexical(value) { return .value(document) }
        if let type = value.string("blockType") {
            return .block(type: type, fields: value.members(without: ["id", "blockType", "blockName"]))
        }
        guard let collection = value.string("relationTo"), let target = value["value"] else { return nil }
        return Resource.file(describedBy: target).map(FieldMeaning.file)
            ?? .reference(target, collection: collection)
    }
}
