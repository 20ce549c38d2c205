import RichTextModel
import RichTextPublishing
import RichTextRender
import RichTextSystem
import RichTextViewer

extension ViewCommand {
    /// The chosen pages and documents, and those of all other entries as the targets of links.
    func load() throws -> [ViewerDocument]? {
        let pipeline = inputs.pipeline(settings: settings)
        let hasPages: (RichTextSource) -> Bool = { pipeline.findsPages(in: $0, covering: .withText) }
        inputs.hasPages = hasPages
        guard let read = inputs.read(), !read.documents.isEmpty || hasPages(read) else { return nil }
        var rules = pipeline.pageRules
        rules.callerChecksFields = false
        let (source, chosen) = try pipeline.documents(
            in: settings.configuration.prepared(read), rules: rules, as: .allPages)
        let listed = Set(chosen.map(\.entryNumber))
        let others = source.documents.filter { $0.record != nil && !listed.contains($0.entryNumber) }
        let locale = try inputs.selection.resolvingSlug(in: source).knownLocale(in: source)
        let linked = DocumentSelection.choose(from: others, locale: locale, source.resources)
        // In a space of components, the pages come before the texts that are on none of them.
        let ordered = chosen.filter { $0.subject == .entry } + chosen.filter { $0.subject != .entry }
        let documents = PageContext(resources: source.resources, rules: rules).titled(
            linkingFiles(among: ordered + linked))

        var renderer = setup.renderer
        renderer.configuration.allowedSchemes.insert(ViewerDocument.scheme)
        renderer.configuration.inlineProvider = DocumentLinks(documents)
        settings.configuration.install(in: &renderer, rules: rules)
        renderer.target.isInteractive = true
        var plain = RichTextRenderer<TerminalTarget>(configuration: inputs.job.rendering)
        settings.configuration.install(in: &plain, rules: rules)

        return documents.enumerated().map { [setup, renderer, plain, rules] index, document in
            let place = document.place.description
            let title = document.title ?? (place.isEmpty ? "standard input" : place)
            let details = [
                document.entry?.contentType, document.field, document.locale, document.status?.label,
            ]
            func parts() -> [DocumentPart] {
                let label = document.status.map { [DocumentPart($0.view, locale: nil, owner: nil)] } ?? []
                return label + document.partsOfPage(in: source.resources, rules: rules)
            }
            var shown = ViewerDocument(
                key: document.viewerKey, title: title,
                detail: details.compactMap(\.self).joined(separator: " · "),
                isListed: index < chosen.count
            ) {
                setup.pictures?.prefetch(parts: parts(), resources: source.resources, renderer: renderer)
                return renderer.record(parts(), resources: source.resources)
            }
            shown.text = { plain.record(parts(), resources: source.resources).output.text }
            return shown
        }
    }
}

/// Turns each link from one input file to another into an address which the viewer opens itself.
private func linkingFiles(among documents: [SourceDocument]) -> [SourceDocument] {
    var files = InputFiles()
    for document in documents where document.isFile {
        files.add(
            document.origin.name, relativePath: document.origin.relativePath, page: document.viewerAddress)
    }
    return documents.map { found in
        guard found.isFile, documents.count > 1 else { return found }
        var linked = found
        linked.document = found.document.rewritten { node in
            guard case .hyperlink(let link) = node else { return [node] }
            let address = files.page(at: link.uri, from: found.origin.name) ?? files.page(servedAt: link.uri)
            return [address.map { .link(to: $0, link.content) } ?? node]
        }
        return linked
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
        let candidates = translated.isEmpty ? all : translated
        let body =
            candidates.first { $0.subject == .entry }
            ?? candidates.max { $0.value.byteCount < $1.value.byteCount }
        return body?.viewerAddress
    }
}

extension SourceDocument {
    fileprivate var viewerAddress: String {
        ViewerDocument.scheme + ":" + viewerKey.percentEncoded(keeping: \.isAlphanumeric)
    }

    fileprivate var viewerKey: String {
        entryID.map { "\($0) \(field ?? "") \(locale ?? "")" } ?? place.description
    }
}
