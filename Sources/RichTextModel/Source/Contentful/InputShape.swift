/// Where a value stands while the input is searched for documents.
struct JSONPosition {
    var path: String = ""
    /// The index of the entry that the value belongs to.
    var owner: Int?
    var field: String?
    /// The length of `path` at the field's value.
    var fieldPathLength: Int = 0
    var locale: String?
    var isLinked: Bool = false
    /// Whether the shape around the value has maps from locale to value as fields.
    var holdsAllLocales: Bool = false
    /// Whether the shape around the value tells published entries from drafts.
    var tellsDrafts: Bool = false
    var listsDocuments: Bool = true
    /// Whether the value is in the target of a node, where an SDK has put the entry in place of the link.
    var isInsideTarget: Bool = false

    var isTopLevel: Bool { !isLinked && owner == nil }
    var pathInField: String { path.withBytes { $0[min(fieldPathLength, $0.count)..<$0.count].string } }

    func appending(_ key: String) -> JSONPosition {
        var position = self
        position.path += path.isEmpty ? key : "." + key
        return position
    }

    var linked: JSONPosition {
        var position = self
        position.isLinked = true
        return position
    }
}

/// One form in which documents or resources arrive.
protocol InputShape: Sendable {
    /// Hands what `object` holds to `builder` and returns true, if it has this shape.
    static func read(_ object: JSONObject, at position: JSONPosition, into builder: inout SourceBuilder) -> Bool
}
