/// A page of a REST query with its `includes`, or a page of the Sync API.
enum RESTCollection: InputShape {
    static func read(_ object: JSONObject, at position: JSONPosition, into builder: inout SourceBuilder) -> Bool
    {
        guard let items = object["items"]?.array, position.owner == nil else { return false }
        if position.listsDocuments, !position.isLinked {
            builder.paging.add(object, items: items.count)
            builder.hasList = true
        }
        let isSync = object["nextSyncUrl"] != nil || object["nextPageUrl"] != nil
        guard isSync || object.system["type"]?.string == "Array" || object["includes"] != nil else {
            return false
        }

        if isSync, position.listsDocuments { builder.hasSyncPage = true }
        builder.resources.generalReason =
            isSync
            ? "it is not in this part of the sync, or it is unpublished"
            : "it is probably beyond the query's include depth"
        var inner = position
        inner.holdsAllLocales = isSync
        builder.visit("items", of: object, at: inner)
        let others = object.filter { !["sys", "items", "errors"].contains($0.key.lowercased()) }
        builder.visitMembers(of: JSONObject(others), at: inner.linked)
        for error in object["errors"]?.array ?? [] where error["sys"]?["id"]?.string == "notResolvable" {
            builder.noteUnpublished(id: error["details"]?["id"], linkType: error["details"]?["linkType"])
        }
        return true
    }
}

extension SourceBuilder {
    mutating func noteUnpublished(id: JSONValue?, linkType: JSONValue?) {
        guard let id = id?.string else { return }
        let key = ResourceSet.Key(kind: linkType?.string?.lowercased() == "asset" ? .asset : .entry, id: id)
        resources.reasons[key] = "it is unpublished or was deleted"
    }
}
