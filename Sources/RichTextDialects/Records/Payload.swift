import RichTextModel

/// Payload's documents, at any depth of population.
struct Payload: CMS {
    func facts(of object: JSONValue) -> RecordFacts? {
        let hasDates = object["createdAt"] != nil && object["updatedAt"] != nil
        guard object["id"] != nil, object["contentful_id"] == nil, hasDates || object["_status"] != nil else {
            return nil
        }
        var facts = RecordFacts()
        facts.isDraft = object.string("_status") == "draft"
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
