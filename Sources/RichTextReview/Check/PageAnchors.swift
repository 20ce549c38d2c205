import RichTextModel
import RichTextRender

/// The anchors on each page, as a site has them. They are worked out only for the few pages that are linked into.
final class PageAnchors: Sendable {
    private let source: RichTextSource
    private let rendering: RenderingConfiguration
    private let known: Monitor<[Finding.Place: Set<String>]> = Monitor([:])
    private let surroundings: Monitor<Surroundings?> = Monitor(nil)

    /// Which entries are pages, and what holds those that aren't.
    private final class Surroundings: Sendable {
        let renderer: RichTextRenderer<HTMLTarget>
        let pageIDs: Set<String>
        /// For each entry, those that embed it or refer to it.
        let holders: [String: [Resource]]

        init(_ source: RichTextSource, rendering: RenderingConfiguration) {
            let context = PageContext(resources: source.resources, rules: rendering.pageRules)
            renderer = RichTextRenderer(configuration: rendering)
            pageIDs = Set(source.entries.map(\.record).filter(context.isPage).map(\.id))
            holders = source.entries.reduce(into: [:]) { holders, entry in
                for id in Set(entry.record.allLinks.map(\.id)) { holders[id, default: []].append(entry.record) }
            }
        }
    }

    init(_ source: RichTextSource, rendering: RenderingConfiguration) {
        self.source = source
        self.rendering = rendering
    }

    /// A component has no page of its own, so its links may lead to a heading of any page that shows it.
    func has(_ anchor: String, onPageOf document: SourceDocument) -> Bool {
        let around = surroundings.value { Surroundings(source, rendering: rendering) }
        if anchors(of: document, around).contains(anchor) { return true }
        guard let id = document.entryID, !around.pageIDs.contains(id) else { return false }

        var seen: Set<String> = [id]
        var waiting = around.holders[id] ?? []
        while let holder = waiting.popLast() {
            guard seen.insert(holder.id).inserted else { continue }
            if anchors(of: page(of: holder, locale: document.locale), around).contains(anchor) { return true }
            if !around.pageIDs.contains(holder.id) { waiting += around.holders[holder.id] ?? [] }
        }
        return false
    }

    /// A document on an entry's page. Any will do, since the page is found from it.
    private func page(of record: Resource, locale: String?) -> SourceDocument {
        let entry = source.resources.localized(record, in: locale)
        let text = entry.fields.first(where: \.value.isDocument)
        return SourceDocument(
            text?.value.document ?? RichTextDocument(), entry: entry, field: text?.key, locale: locale)
    }

    private func anchors(of document: SourceDocument, _ around: Surroundings) -> Set<String> {
        if let anchors = known.withLock({ $0[document.place] }) { return anchors }
        var resources = source.resources
        // A site withholds drafts, and so the headings in them.
        resources.withholdsUnpublished = !document.isDraft
        let context = PageContext(
            resources: resources, rules: around.renderer.configuration.pageRules)
        let content = PageContent(of: PlannedPage(containing: document, in: context), scope: .site)
        let parts = content.parts.map(content.documentPart)
        let rendering = around.renderer.render(parts, resources: resources, environment: RenderEnvironment())
        var anchors = Set(rendering.preferences.headings.map(\.anchor))
        if document.isConverted {
            document.document.content.walkSkippingTexts { node in
                if case .heading(let heading) = node, let id = heading.ownID { anchors.insert(id) }
            }
        }
        if document.entryID != nil || !document.origin.name.isEmpty {
            known.withLock { $0[document.place] = anchors }
        }
        return anchors
    }
}
