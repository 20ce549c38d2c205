import RichTextModel
import RichTextRender

/// The `callbacks` of a request.
struct CallbackNames: Sendable {
    /// Content types as the client spells them.
    struct Types: Sendable {
        /// By what they have in common with their names in GraphQL.
        let named: [String: String]
        /// Whether `*` stands for every other type.
        let hasWildcard: Bool

        init(_ names: [String]) {
            named = Dictionary(names.filter { $0 != "*" }.map { ($0.contentTypeKey, $0) }) { $1 }
            hasWildcard = names.contains("*")
        }

        var isEmpty: Bool { named.isEmpty && !hasWildcard }

        func ownName(for entry: Resource) -> String? { entry.contentType.flatMap { named[$0.contentTypeKey] } }

        func name(for entry: Resource) -> String? { ownName(for: entry) ?? (hasWildcard ? "*" : nil) }
    }

    private static let keys: [String] = [
        "entries", "inlines", "nodes", "include", "address", "mayHide", "answers", "text",
    ]

    let nodes: [NodeName]
    let entries: Types
    let inlines: Types
    /// How many levels of an entry's links are followed.
    let include: Int
    /// Whether a node must have its `text` even where that is only its content without the tags.
    let wantsText: Bool
    /// Whether the client gives the addresses of entries.
    let givesAddresses: Bool
    /// The types whose callbacks write another format than this request's, and so can only say what is hidden.
    let mayHide: (entries: Types, inlines: Types)
    /// By the keys of the questions in an earlier reply.
    let answers: JSONObject

    init(_ json: JSONValue) throws(SettingError) {
        guard let members = json.plainObject, members.allSatisfy({ Self.keys.contains($0.key) }) else {
            throw SettingError("callbacks", "is an object with the keys \(Self.keys.listed())")
        }
        let givenInclude = members["include"].flatMap { $0.isNull ? nil : $0 }
        guard let include = (givenInclude ?? 2).int, (0...10).contains(include) else {
            throw SettingError("callbacks.include", "takes a number from 0 to 10")
        }
        self.include = include
        entries = Types(try Self.names("entries", in: json))
        inlines = Types(try Self.names("inlines", in: json))
        let others = members["mayHide"] ?? .null
        mayHide = try (Types(Self.names("entries", in: others)), Types(Self.names("inlines", in: others)))
        givesAddresses = members["address"]?.bool ?? false
        wantsText = members["text"]?.bool ?? true
        answers = members["answers"]?.plainObject ?? [:]
        nodes = try Self.names("nodes", in: json).uniqued().map(NodeName.init)
        if nodes.contains(where: { $0.name == "*" }) {
            throw SettingError("callbacks.nodes:", "\"*\" goes with entries and inlines")
        }
        for node in nodes {
            guard let meant = node.meant else { continue }
            throw SettingError("callbacks.nodes:", "there is no node \"\(node.name)\"; did you mean \(meant)?")
        }
    }

    var makeHoles: Bool { !nodes.isEmpty || !entries.isEmpty || !inlines.isEmpty }

    /// A warning for each type that a whole content model lacks, since its callback will never be called.
    func findings(in resources: ResourceSet) -> [Finding] {
        guard resources.isWholeSpace, !resources.contentTypes.isEmpty else { return [] }
        let known = resources.contentTypes.keys.sorted()
        let all = [entries, inlines, mayHide.entries, mayHide.inlines].flatMap(\.named)
        let unknown = all.filter { type in !known.contains { $0.contentTypeKey == type.key } }
        return unknown.map(\.value).uniqued().sorted().map { name in
            let advice = known.nearest(to: name).map { "; did you mean \($0)?" } ?? ""
            return Finding(
                .configuration, "there is a callback for \"\(name)\", which is no content type\(advice)")
        }
    }

    private static func names(_ key: String, in json: JSONValue) throws(SettingError) -> [String] {
        guard let value = json[key], !value.isNull else { return [] }
        guard let names = value.array, names.allSatisfy({ $0.string != nil }) else {
            throw SettingError("callbacks.\(key)", "takes an array of names")
        }
        return names.compactMap(\.string)
    }
}
