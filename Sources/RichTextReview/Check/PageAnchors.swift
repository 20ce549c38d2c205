import RichTextModel
import RichTextRender

/// The anchors on each entry's page, which are worked out only for the few that link to one.
final class PageAnchors: Sendable {
    private let source: RichTextSource
    private let rendering: RenderingConfiguration
    private let known: Monitor<[Finding.Place: Set<String>]> = Monitor([:])
    /// For each entry, the documents that embed it or link to it, once that has been needed.
    private let hosts: Monitor<[String: [SourceDocument]]?> = Monitor(nil)

    init(_ source: RichTextSource, rendering: RenderingConfiguration) {
        self.source = source
        self.rendering = rendering
    }

    /// A component has no page of its own, so its links may lead to a heading of the page that embeds it.
    func has(_ anchor: String, onPageOf document: SourceDocument) -> Bool {
        if anchors(of: document).contains(anchor) { return true }
        guard let entry = document.entry, !entry.hasSlug else { return false }
        return hosts(of: entry).contains { anchors(of: $0).contains(anchor) }
    }

    private func hosts(of entry: Resource) -> [SourceDocument] {
        hosts.withLock { hosts in
            hosts =
                hosts
                ?? source.documents.reduce(into: [:]) { hosts, document in
                    for link in document.document.links { hosts[link.id, default: []].append(document) }
                }
            return hosts?[entry.id] ?? []
        }
    }

    private func anchors(of document: SourceDocument) -> Set<String> {
        if let anchors = known.withLock({ $0[document.place] }) { return anchors }
        let others = (document.entry?.fields ?? [:]).filter { $0.key != document.field }.compactMap(
            \.value.document)
        let title = document.entry?.title.map { [RichTextNode.heading(level: 1, [.text($0)])] } ?? []
        let page = RichTextDocument(title + document.document.content + others.flatMap(\.content))
        let anchors = Set(
            page.outline(resources: source.resources, locale: document.locale, configuration: rendering).map(
                \.anchor))
        if document.entryID != nil { known.withLock { $0[document.place] = anchors } }
        return anchors
    }
}
