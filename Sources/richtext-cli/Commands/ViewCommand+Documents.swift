import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextViewer

extension ViewCommand {
    /// The chosen documents, and those of all other entries as the targets of links.
    func load() throws -> [ViewerDocument]? {
        guard let source = Inputs(job: job).read() else { return nil }
        let chosen = try job.documents(in: source)
        let listed = Set(chosen.map(\.entryNumber))
        let others = source.documents.filter { $0.entry != nil && !listed.contains($0.entryNumber) }
        let locale = try job.invocation.selection.knownLocale(in: source)
        let linked = DocumentSelection.choose(from: others, locale: locale, source.resources)
        let documents = chosen + job.configuration.settingTitles(of: linked)

        var rendering = job.renderingConfiguration
        rendering.allowedSchemes.insert(ViewerDocument.scheme)
        rendering.inlineProvider = DocumentLinks(documents, base: rendering.inlineProvider)
        var renderer = setup.renderer(rendering)
        renderer.target.isInteractive = true
        return documents.enumerated().map { [setup] index, document in
            let title = document.title ?? (document.place.isEmpty ? "standard input" : document.place)
            let detail = [document.entry?.contentType, document.field, document.locale].compactMap(\.self)
                .joined(separator: " · ")
            return ViewerDocument(
                key: document.viewerKey, title: title, detail: detail, isListed: index < chosen.count
            ) {
                let parts = [document.part()]
                setup.pictures?.prefetch(parts, resources: source.resources, renderer: renderer)
                return renderer.record(parts, resources: source.resources)
            }
        }
    }
}

/// Gives each entry that has a document an address which the viewer opens itself.
private struct DocumentLinks: InlineProvider {
    private let documents: [String: [SourceDocument]]
    private let base: (any InlineProvider)?

    init(_ documents: [SourceDocument], base: (any InlineProvider)?) {
        self.documents = Dictionary(grouping: documents) { $0.entry?.id ?? "" }.filter { !$0.key.isEmpty }
        self.base = base
    }

    func inlines(for resource: Resource, in context: ProviderContext) -> [RichTextNode]? {
        base?.inlines(for: resource, in: context)
    }

    func address(for resource: Resource, in context: ProviderContext) -> String? {
        guard resource.kind == .entry, let all = documents[resource.id] else {
            return base?.address(for: resource, in: context)
        }
        let translated = all.filter { $0.locale == context.environment.locale }
        let longest = (translated.isEmpty ? all : translated).max { $0.value.byteCount < $1.value.byteCount }
        return longest.map {
            ViewerDocument.scheme + ":" + $0.viewerKey.percentEncoded(keeping: \.isAlphanumeric)
        }
    }
}

extension SourceDocument {
    fileprivate var viewerKey: String {
        entryID.map { "\($0) \(field ?? "") \(locale ?? "")" } ?? place
    }
}
