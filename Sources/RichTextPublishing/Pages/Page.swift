import RichTextModel
import RichTextRender

/// What a `PageFormat` writes at a time: one or more documents, and the entry that they are about.
public struct Page: Sendable {
    /// A document of the input, or something that was added between several, such as a title.
    enum Item: Sendable {
        case document(SourceDocument)
        case added([RichTextNode])
    }

    /// What all the pages of a run share.
    final class Shared: Sendable {
        let context: PageContext
        let resources: ResourceSet
        let configuration: ProjectConfiguration
        /// Gives the addresses of the other files in a folder.
        let links: FolderLinks?
        /// Whether a line above each document says so where it isn't published.
        let marksStatus: Bool

        init(
            _ context: PageContext, configuration: ProjectConfiguration, links: FolderLinks? = nil,
            marksStatus: Bool = false
        ) {
            self.context = context
            self.configuration = configuration
            self.links = links
            self.marksStatus = marksStatus
            resources = context.resources as? ResourceSet ?? ResourceSet()
        }
    }

    /// The entry, if the page is about one, with all its fields in the page's locale.
    public private(set) var entry: Resource?
    /// The entry's field that is the page's body. A page that is made of components has none.
    package private(set) var bodyField: String?
    /// The entry's title, as the configuration has it.
    public private(set) var title: String?
    /// The locale, if it is known.
    public private(set) var locale: String?
    /// The path of the page's file, if it is in a `Folder`.
    public internal(set) var path: String?

    private(set) var items: [Item]
    let shared: Shared
    /// The size of the documents as JSON, which tells how much work the page is.
    private(set) var byteCount: Int = 0
    /// Whether a second thread may decode while this one renders.
    var decodesAhead: Bool = false
    /// False where the rich text fields of a page of components are written by themselves.
    var showsOwnTexts: Bool = true
    /// Whether the entry's other rich text follows the body, because nothing else is going to write it.
    var showsOtherFields: Bool = false
    var purpose: PagePurpose = .itself

    init(items: [Item], in shared: Shared) {
        self.items = items
        self.shared = shared
        for case .document(let document) in items.reversed() {
            locale = document.locale
            byteCount += document.value.byteCount
        }
    }

    /// A file of a site that is no page of the input, such as a list.
    init(path: String, locale: String?, in shared: Shared) {
        self.init(items: [], in: shared)
        self.path = path
        self.locale = locale
    }

    /// The page of one document, as the body of its entry.
    init(_ document: SourceDocument, in shared: Shared) {
        self.init(items: [.document(document)], in: shared)
        entry = document.entry
        bodyField = document.field
        title = document.title
    }

    /// The same in a folder.
    init(_ body: SourceDocument, at path: String, in shared: Shared) {
        self.init(shared.context.titled([body])[0], in: shared)
        self.path = path
    }

    /// The documents on the page, after the pipeline's transforms. For a page of components, one embeds them all.
    public var documents: [SourceDocument] {
        items.compactMap { if case .document(let document) = $0 { document } else { nil } }
    }

    /// The targets of links.
    public var resources: ResourceSet { shared.resources }

    /// How this page links to an entry or an asset: by its file in a folder, or else by its configured address.
    public func address(of resource: Resource) -> String? {
        providerContext(prepared(RichTextRenderer<PlainTextTarget>()).configuration).address(for: resource)
    }

    /// In a site, the entries of the pages before and after this one among those of its content type.
    public var neighbors: (previous: Resource?, next: Resource?) {
        guard let site = shared.links?.siteMap, let item = path.flatMap({ site.items[$0] }) else {
            return (nil, nil)
        }
        let edition = site.edition(for: locale)
        return (edition.neighbor(of: item, at: -1)?.body.entry, edition.neighbor(of: item, at: 1)?.body.entry)
    }

    /// The page's only document.
    var body: SourceDocument? {
        guard items.count == 1, case .document(let document) = items[0] else { return nil }
        return document
    }

    var isComposed: Bool {
        items.contains {
            if case .document(let document) = $0 { [.entry, .list].contains(document.subject) } else { false }
        }
    }

    /// The page resolved into its facts and parts. It is nil where the page holds several documents.
    func content(_ scope: PageContent.Scope) -> PageContent? {
        body.map { PageContent(of: PlannedPage($0, in: shared.context), scope: scope) }
    }

    mutating func apply(_ transforms: [any DocumentTransform], toOtherFields: Bool) -> [Finding] {
        guard !transforms.isEmpty else { return [] }
        var findings: [Finding] = []
        for case (let index, .document(var document)) in items.enumerated() {
            if document.subject != .entry { findings += document.apply(transforms, resources: resources) }
            if toOtherFields, entry != nil || document.subject == .entry, var changed = document.entry {
                for (name, _) in changed.fields where name != document.field {
                    guard var other = document.sibling(name) else { continue }
                    findings += other.apply(transforms, resources: resources)
                    changed.fields[name] = other.value
                }
                document.cache(entry: changed)
                if entry != nil { entry = changed }
            }
            items[index] = .document(document)
        }
        return findings
    }
}
