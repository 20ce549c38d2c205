import RichTextModel
import RichTextRender

/// The anchors on each entry's page, which are worked out only for the few that link to one.
struct PageAnchors {
    private let source: RichTextSource
    private let rendering: RenderingConfiguration
    private var known: [Finding.Place: Set<String>] = [:]
    /// For each entry, the documents that embed it or link to it.
    private lazy var hosts: [String: [SourceDocument]] = source.documents.reduce(into: [:]) { hosts, document in
        for link in document.document.links { hosts[link.id, default: []].append(document) }
    }

    init(_ source: RichTextSource, rendering: RenderingConfiguration) {
        self.source = source
        self.rendering = rendering
    }

    /// A component has no page of its own, so its links may lead to a heading of the page that embeds it.
    mutating func has(_ anchor: String, onPageOf document: SourceDocument) -> Bool {
        if anchors(of: document).contains(anchor) { return true }
        guard let entry = document.entry, !entry.hasSlug else { return false }
        return hosts[entry.id, default: []].contains { anchors(of: $0).contains(anchor) }
    }

    private mutating func anchors(of document: SourceDocument) -> Set<String> {
        if let anchors = known[document.place] { return anchors }
        let others = (document.entry?.fields ?? [:]).filter { $0.key != document.field }.compactMap(
            \.value.document)
        let title = document.entry?.title.map { [RichTextNode.heading(level: 1, [.text($0)])] } ?? []
        let page = RichTextDocument(title + document.document.content + others.flatMap(\.content))
        let anchors = Set(
            page.outline(resources: source.resources, locale: document.locale, configuration: rendering).map(
                \.anchor))
        if document.entryID != nil { known[document.place] = anchors }
        return anchors
    }
}
