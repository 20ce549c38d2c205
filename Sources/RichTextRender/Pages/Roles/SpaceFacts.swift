import RichTextModel

/// What a guess about one content type needs to know of all the others. It is gathered once, so guessing stays linear.
struct SpaceFacts: Sendable {
    /// How many types have a field, and in how many of them it is evidently for editors.
    struct Tally: Sendable {
        var count: Int = 0
        var forEditors: Int = 0
    }

    /// In the order of their ids, which every list here keeps.
    let types: [TypeSurvey]
    /// How many of them have published entries.
    let usedCount: Int
    let usesSlugEditor: Bool
    /// The used types that have a slug, or are named as pages.
    let likelyPages: [String]
    /// How many used types have no slug.
    let componentCount: Int
    /// The fields that the web app lists the entries of those types by.
    private(set) var displayFields: [String: Tally] = [:]
    /// For the id of a field that refers to entries, how many used types have it.
    private(set) var referenceCounts: [String: Int] = [:]
    /// For a slug, the types with content that have an entry with it.
    private(set) var ownersOfSlugs: [[String]: Set<String>] = [:]
    private var places: [String: [String]] = [:]

    init(of types: [TypeSurvey]) {
        let used = types.filter { $0.count > 0 }
        let components = used.filter { !$0.has(.slug) }
        self.types = types
        usedCount = used.count
        usesSlugEditor = types.contains { $0.fields.contains { $0.definition?.widget == "slugEditor" } }
        likelyPages = used.filter { $0.has(.slug) || $0.name.last == "page" }.map(\.id)
        componentCount = components.count
        for type in components {
            guard let display = type.fields.first(where: \.isDisplay) else { continue }
            displayFields[display.id, default: Tally()].count += 1
            if EditorsName(display, of: type).isEvident { displayFields[display.id]?.forEditors += 1 }
        }
        for field in used.flatMap(\.references) { referenceCounts[field.id, default: 0] += 1 }
        for type in types where type.hasBody || !type.references.isEmpty {
            for slug in type.fields.filter({ $0.role == .slug }).flatMap(\.texts) {
                ownersOfSlugs[slug.pathParts, default: []].insert(type.id)
            }
        }
        for type in used where !type.isNamedAsMenu {
            let links = type.fields.filter(\.holdsTargets).compactMap { $0.definition?.items ?? $0.definition }
            for wanted in links.flatMap(\.allowedTypes).uniqued() {
                places[wanted, default: []].append(type.id)
            }
        }
    }

    /// Another used type with a field whose validation asks for entries of this one. Menus don't count.
    func typeWithPlace(forType id: String) -> String? { places[id]?.first { $0 != id } }
}
