import RichTextModel
import RichTextRender

/// What a `PageFormat` writes at a time: one or more documents, and the entry that they are about.
public struct Page: Sendable {
    /// What all the pages of a run share.
    final class Shared: Sendable {
        let resources: ResourceSet
        /// The same, boxed once and not for each render.
        let resolver: any ResourceResolver
        let configuration: ProjectConfiguration
        /// Gives the addresses of the other files in a folder.
        let links: (any InlineProvider)?

        init(resources: ResourceSet, configuration: ProjectConfiguration, links: (any InlineProvider)? = nil) {
            self.resources = resources
            resolver = resources
            self.configuration = configuration
            self.links = links
        }
    }

    /// The entry, if the page is about one, with all its fields in the page's locale.
    public private(set) var entry: Resource?
    /// The entry's field that is the page's body.
    public private(set) var bodyField: String?
    /// The entry's title, as the configuration has it.
    public private(set) var title: String?
    /// The locale, if it is known.
    public private(set) var locale: String?
    /// The path of the page's file, if it is in a `Folder`.
    public internal(set) var path: String?

    var parts: [Part]
    let shared: Shared
    /// The size of the documents as JSON, which tells how much work the page is.
    private(set) var byteCount: Int = 0
    /// Whether a second thread may decode while this one renders.
    var decodesAhead: Bool = false

    init(parts: [Part], in shared: Shared) {
        self.parts = parts
        self.shared = shared
        for case .document(let document) in parts.reversed() {
            locale = document.locale
            byteCount += document.value.byteCount
        }
    }

    /// The page of one document, as the body of its entry.
    init(_ document: SourceDocument, in shared: Shared) {
        self.init(parts: [.document(document)], in: shared)
        entry = document.entry
        bodyField = document.field
        title = document.title
    }

    /// The documents on the page, after the pipeline's transforms.
    public var documents: [SourceDocument] {
        parts.compactMap { if case .document(let document) = $0 { document } else { nil } }
    }

    /// The targets of links.
    public var resources: ResourceSet { shared.resources }

    mutating func apply(_ transforms: [any DocumentTransform], toOtherFields: Bool) -> [Finding] {
        guard !transforms.isEmpty else { return [] }
        var findings: [Finding] = []
        for case (let index, .document(var document)) in parts.enumerated() {
            findings += document.apply(transforms, resources: resources)
            parts[index] = .document(document)
        }
        guard toOtherFields, let body = documents.first else { return findings }
        for (name, _) in entry?.fields ?? [:] where name != bodyField {
            guard var other = body.sibling(name) else { continue }
            findings += other.apply(transforms, resources: resources)
            entry?.fields[name] = other.value
        }
        return findings
    }

    /// Which field of an entry is its body: the one that the configuration names, or else the longest.
    ///
    /// `documents` has all its locales. The default locale decides, so that every translation has the same body.
    static func bodyKey(
        among documents: [SourceDocument], defaultLocale: String?, _ configuration: ProjectConfiguration
    ) -> String {
        if documents.allSatisfy({ $0.fieldKey == documents[0].fieldKey }) { return documents[0].fieldKey }
        let named = documents[0].record.flatMap { configuration[$0]?.body }
        if let body = documents.first(where: { $0.field != nil && $0.field == named }) { return body.fieldKey }
        let original = documents.filter { $0.locale == defaultLocale }
        let lengths = (original.isEmpty ? documents : original).map {
            ($0.fieldKey, $0.document.content.plainText.utf8.count)
        }
        return lengths.max { $0.1 < $1.1 }?.0 ?? ""
    }
}
