import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextViewer

extension ViewCommand {
    /// The chosen documents, and those of all other entries as the targets of links.
    func load() throws -> [ViewerDocument]? {
        guard let source = inputs.read(), !source.documents.isEmpty else { return nil }
        let chosen = try inputs.selection.documents(in: source)
        let listed = Set(chosen.map(\.entryNumber))
        let others = source.documents.filter { $0.record != nil && !listed.contains($0.entryNumber) }
        let locale = try inputs.selection.knownLocale(in: source)
        let linked = DocumentSelection.choose(from: others, locale: locale, source.resources)
        let documents = settings.configuration.settingTitles(of: chosen + linked)

        var renderer = setup.renderer
        renderer.configuration.allowedSchemes.insert(ViewerDocument.scheme)
        renderer.configuration.inlineProvider = DocumentLinks(documents)
        settings.configuration.install(in: &renderer)
        renderer.target.isInteractive = true
        var plain = RichTextRenderer<TerminalTarget>(configuration: settings.rendering)
        settings.configuration.install(in: &plain)
        return documents.enumerated().map { [setup, renderer, plain] index, document in
            let place = document.place.description
            let title = document.title ?? (place.isEmpty ? "standard input" : place)
            let detail = [document.entry?.contentType, document.field, document.locale].compactMap(\.self)
                .joined(separator: " · ")
            var shown = ViewerDocument(
                key: document.viewerKey, title: title, detail: detail, isListed: index < chosen.count
            ) {
                setup.pictures?.prefetch([document], resources: source.resources, renderer: renderer)
                return renderer.record([document.part()], resources: source.resources)
            }
            shown.text = { plain.record([document.part()], resources: source.resources).output.text }
            return shown
        }
    }
}

/// Gives each entry that has a document an address which the viewer opens itself.
private struct DocumentLinks: InlineProvider {
    private let documents: [String: [SourceDocument]]
    init(_ documents: [SourceDocument]) {
        self.documents = Dictionary(grouping: documents) { $0.entryID ?? "" }.filter { !$0.key.isEmpty }

    }

    func address(for resource: Resource, in context: ProviderContext) -> String? {
        guard resource.kind == .entry, let all = documents[resource.id] else { return nil }
        let translated = all.filter { $0.locale == context.environment.locale }
        let longest = (translated.isEmpty ? all : translated).max { $0.value.byteCount < $1.value.byteCount }
        return longest.map {
            ViewerDocument.scheme + ":" + $0.viewerKey.percentEncoded(keeping: \.isAlphanumeric)
        }
    }
}

extension SourceDocument {
    fileprivate var viewerKey: String {
        entryID.map { "\($0) \(field ?? "") \(locale ?? "")" } ?? place.description
    }
}
