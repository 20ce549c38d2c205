import RichTextModel
import RichTextPublishing

/// The space that an import goes into, as far as it is known, and the options that say how.
struct Destination: Sendable {
    let options: SpaceImporter
    let resources: ResourceSet
    let mappings: [String: ImportMapping]
    let codeType: SpaceImporter.CodeType?
    let defaultLocale: String
    /// The codes of the locales that the space is known to have.
    let locales: [String]
    /// Whether an entry that the export lacks is known not to exist. An export leaves drafts out unless it is asked.
    let knowsAllEntries: Bool

    init(_ options: SpaceImporter) {
        self.options = options
        mappings = options.configuration.imports.merging(options.mappings) { _, own in own }
        codeType = options.codeType ?? options.configuration.codeType.map(SpaceImporter.CodeType.init)
        resources = options.space?.whole.forTranslating.resources ?? ResourceSet()
        defaultLocale =
            resources.locales.defaultLocale ?? (options.space == nil ? options.locale : nil) ?? "en-US"
        locales = resources.locales.all
        knowsAllEntries =
            resources.isWholeSpace && resources.records.contains { $0.isUnpublished && !$0.isArchived }
    }

    /// Whether a content type that the export lacks is known not to exist.
    var knowsAllTypes: Bool { resources.isWholeSpace && !resources.contentTypes.isEmpty }

    /// The entry with all its locales, whether or not it is published.
    func entry(_ id: String) -> Resource? { resources.record(for: ResourceLink(.entry, id: id)) }

    func model(of contentType: String) -> ContentType? { resources.contentTypes[contentType] }

    /// Whether entries of this type can be made.
    func accepts(_ contentType: String) -> Bool {
        options.createsModel || resources.contentTypes.isEmpty || model(of: contentType) != nil
    }

    /// Whether a name such as that of a file can be told from a content type's, or is free to become one.
    var knowsTypes: Bool { options.createsModel || !resources.contentTypes.isEmpty }

    /// The content type for one of another CMS: the mapped one, else the space's own of that name.
    func contentType(forSourceType name: String) -> String {
        let mapped = mappings.filter { $0.value.sourceTypes.contains(name) }.keys.min()
        if let mapped { return mapped }
        if model(of: name) != nil { return name }
        let namesake = resources.contentTypes.keys.filter { $0.collectionKey == name.collectionKey }.min()
        return namesake ?? (name.isValidID ? name : DerivedID.field(for: name))
    }

    /// The space's code for a locale. `de` finds `de-DE` where that is the only German.
    func locale(matching code: String) -> String? {
        let known = locales.isEmpty ? [defaultLocale] : locales
        if let same = known.first(where: { $0.lowercased() == code.lowercased() }) { return same }
        let regional = known.filter { $0.lowercased().hasPrefix(code.lowercased() + "-") }
        if regional.count == 1 { return regional[0] }
        guard resources.locales.declaredDefault == nil else { return nil }
        // Prismic writes `de-de`, and Contentful `de-DE`.
        let parts = code.pieces(separatedBy: "-")
        return parts.count == 2 && parts[1].count == 2 ? parts[0] + "-" + parts[1].uppercased() : code
    }
}
