import RichTextModel
import RichTextRender

/// One piece of a page, ready for a renderer.
struct PagePiece {
    let part: DocumentPart
    /// The document that it is, where it is one of the input's.
    var source: SourceDocument?
    var isTitle: Bool = false
    /// Whether it is the summary under the title.
    var isLead: Bool = false
}

extension Page {
    /// Renders the page's documents, with the titles that were added between them, and reports what it finds.
    ///
    /// The renderer's own providers are asked first, then the pipeline's configuration, and in a folder then
    /// its links. With `withContents`, a table of contents comes first.
    public func render<Target>(
        with renderer: RichTextRenderer<Target>, withContents: Bool = false, to output: inout PageOutput
    ) throws {
        guard renderer.isPreparedForPages else {
            return try render(pieces, with: prepared(renderer), withContents: withContents, to: &output)
        }
        try render(pieces, with: renderer, withContents: withContents, to: &output)
    }

    /// Renders the page's documents to a string, for a format that has to know their headings before it writes them.
    ///
    /// The providers are those of `render(with:withContents:to:)`, and what it finds is reported to `output`.
    public func rendered<Target>(with renderer: RichTextRenderer<Target>, reportingTo output: inout PageOutput)
        throws -> Rendering<String>
    {
        let rendering = string(of: pieces, with: prepared(renderer), reportingTo: &output.result)
        _ = try rendering.get()
        return rendering
    }

    /// The page without anything around it.
    var pieces: [PagePiece] {
        if showsOtherFields, let body, body.subject == .text, let content = content(.fragment) {
            return statusLine(for: body) + self.pieces(of: content)
        }
        var pieces: [PagePiece] = []
        var addedTitle: [RichTextNode]?
        for item in items {
            switch item {
            case .added(let blocks):
                let isTitle = blocks.first?.nodeType == "heading-1"
                addedTitle = isTitle ? blocks : nil
                pieces.append(
                    PagePiece(part: DocumentPart(RichTextDocument(blocks), locale: locale), isTitle: isTitle))
            case .document(let document) where document.subject == .entry:
                // A page that writes its own title can see that its first section has the same heading.
                let writesTitle = addedTitle.take().map { $0.plainText == document.title } ?? false
                if writesTitle { pieces.removeLast() }
                let content = PageContent(
                    of: PlannedPage(document, in: shared.context), scope: writesTitle ? .standalone : .fragment)
                pieces += statusLine(for: document)
                pieces += self.pieces(of: content).filter { showsOwnTexts || $0.source == nil }
            case .document(let document):
                addedTitle = nil
                pieces += statusLine(for: document)
                pieces.append(PagePiece(part: document.part(decodesAhead: decodesAhead), source: document))
            }
        }
        return pieces
    }

    private func statusLine(for document: SourceDocument) -> [PagePiece] {
        guard shared.marksStatus, let status = document.status else { return [] }
        return [PagePiece(part: DocumentPart(status.view, locale: nil, owner: nil))]
    }

    func pieces(of content: PageContent) -> [PagePiece] { content.parts.map { piece(for: $0, of: content) } }

    func piece(for part: PageContent.Part, of content: PageContent) -> PagePiece {
        switch part.content {
        case .document(let document):
            PagePiece(part: document.part(decodesAhead: decodesAhead), source: document)
        case .title: PagePiece(part: content.documentPart(for: part), isTitle: true)
        case .lead: PagePiece(part: content.documentPart(for: part), isLead: true)
        case .view: PagePiece(part: content.documentPart(for: part))
        }
    }

    /// The renderer with the providers of the configuration and the folder.
    func prepared<Target>(_ renderer: RichTextRenderer<Target>) -> RichTextRenderer<Target> {
        guard !renderer.isPreparedForPages else { return renderer }
        var renderer = renderer
        renderer.isPreparedForPages = true
        if shared.context.rules.tracksShownFields {
            renderer.configuration.viewProvider = renderer.configuration.viewProvider.map(TrustedViews.init)
        }
        // A site's links lead to its own pages, also where the configuration gives those an address.
        let linksComeFirst = shared.links?.siteMap != nil
        if linksComeFirst { renderer.configuration.append(inlines: shared.links) }
        shared.configuration.installProviders(in: &renderer, rules: shared.context.rules)
        if !linksComeFirst { renderer.configuration.append(inlines: shared.links) }
        shared.configuration.installTemplates(in: &renderer, links: shared.links)
        shared.configuration.lastSlots?.install(in: &renderer)
        return renderer
    }

    var environment: RenderEnvironment {
        var environment = RenderEnvironment()
        environment.pages = shared.context
        if let path { environment[CurrentFile.self] = path }
        if purpose != .itself { environment[PagePurpose.self] = purpose }
        if let site = shared.links?.siteMap, site.omissions != .nowhere || shared.configuration.templates != nil
        {
            environment[PageSummaries.self] = site.summaries(links: shared.links)
        }
        return environment
    }

    func providerContext(_ configuration: RenderingConfiguration) -> ProviderContext {
        ProviderContext(
            configuration, resources: shared.context.resources, locale: locale, environment: environment)
    }

    /// `renderer` has been prepared.
    func render<Target>(
        _ pieces: [PagePiece], with renderer: RichTextRenderer<Target>, withContents: Bool = false,
        to output: inout PageOutput
    ) throws {
        if withContents {
            var pieces = pieces
            var renderer = renderer
            insertContents(into: &pieces, for: &renderer)
            return try render(pieces, with: renderer, to: &output)
        }
        let rendering = try renderer.render(
            pieces.map(\.part), resources: shared.context.resources, environment: environment
        ) {
            try output.write($0)
        }
        report(rendering, of: pieces, writesAddresses: Target.writesAddresses, to: &output.result)
    }

    func insertContents<Target>(into pieces: inout [PagePiece], for renderer: inout RichTextRenderer<Target>) {
        // The headings of embedded entries count too, so only a first render knows them all.
        renderer.configuration.headingAnchors = true
        let trial = try? renderer.withoutCallbacks.render(
            pieces.map(\.part), resources: shared.context.resources, environment: environment
        ) { _ in }
        TableOfContents.insert(
            trial?.preferences.headings ?? [], into: &pieces, isLinked: Target.markup != nil, locale: locale)
    }

    /// Renders pieces of the page by themselves. `memory` carries the anchors and the repeats from one call to the next.
    func string<Target>(
        of pieces: [PagePiece], with renderer: RichTextRenderer<Target>, memory: PageMemory? = nil,
        reportingTo result: inout PageResult
    ) -> Rendering<String> {
        var environment = environment
        environment.memory = memory
        let rendering = renderer.render(
            pieces.map(\.part), resources: shared.context.resources, environment: environment)
        report(rendering, of: pieces, writesAddresses: Target.writesAddresses, to: &result)
        return rendering
    }

    /// Runs `body` in a render of its own.
    func string<Target>(
        with renderer: RichTextRenderer<Target>, memory: PageMemory?, reportingTo result: inout PageResult,
        _ body: (inout RenderContext<Target>) -> Void
    ) -> Rendering<String> {
        var environment = environment
        environment.memory = memory
        let rendering = renderer.render(
            entry: entry, locale: locale, resources: shared.context.resources, environment: environment, body)
        report(rendering, of: [piece(of: [])], writesAddresses: Target.writesAddresses, to: &result)
        return rendering
    }

    func piece(of blocks: [RichTextNode]) -> PagePiece {
        PagePiece(part: DocumentPart(RichTextDocument(blocks), locale: locale, owner: entry))
    }

    // MARK: Reporting

    private func report<Output>(
        _ rendering: Rendering<Output>, of pieces: [PagePiece], writesAddresses: Bool,
        to result: inout PageResult
    ) {
        result.isRendered = true
        result.failure = result.failure ?? rendering.failure
        result.shown += rendering.preferences.embeddedEntries.map { ($0, "") }
        if shared.context.rules.tracksShownFields {
            result.shownFields += rendering.preferences.shownFields
            for case let source? in pieces.map(\.source) { result.noteShown(source) }
        }
        reportLinksToMissingPages(rendering.preferences, to: &result)

        for var finding in rendering.findings {
            // A failure is thrown, and so is no finding too.
            guard finding.severity != .error || rendering.failure == nil else { continue }
            guard writesAddresses || finding.rule != .entryWithoutAddress else { continue }
            let piece = pieces[finding.place.part]
            // A path leads into a document of the input, and into nothing that was added.
            if piece.source == nil { finding.place.path = nil }
            let own =
                piece.source ?? documents.first { $0.record?.id == piece.part.owner?.id } ?? documents.first
            result.findings.append(own.map(finding.located) ?? finding)
        }
    }

    private func reportLinksToMissingPages(_ preferences: RenderPreferences, to result: inout PageResult) {
        guard let links = shared.links, shared.configuration.describesContentTypes else { return }
        let context = providerContext(RenderingConfiguration())
        let linked = Set(preferences.links)
        for target in preferences.resources where target.kind == .entry && !links.hasPage(for: target) {
            guard let address = shared.configuration.address(of: target, in: context), linked.contains(address),
                !address.isWebAddress
            else { continue }
            let finding = Finding(
                .pageNotWritten, "\(address) is linked, but entry \(target.id) has no page in the folder")
            result.findings.append(documents.first.map(finding.located) ?? finding)
        }
    }
}

/// A provider of the user's own. We can't see what its views hold, so we take it that they show the whole entry.
private struct TrustedViews: ViewProvider {
    let provider: any ViewProvider

    init(_ provider: any ViewProvider) { self.provider = provider }

    func view(for resource: Resource, in context: ProviderContext) throws -> (any BlockView)? {
        let view = try provider.view(for: resource, in: context)
        if view != nil { context.noteShown(nil, of: resource) }
        return view
    }
}
