import RichTextModel
import RichTextRender

extension Page {
    /// Renders the page's documents, with the titles that were added between them, and reports what it finds.
    ///
    /// The renderer's own providers are asked first, then the pipeline's configuration, and in a folder then
    /// its links. With `withContents`, a table of contents comes first.
    public func render<Target>(
        with renderer: RichTextRenderer<Target>, withContents: Bool = false, to output: inout PageOutput
    ) throws {

        try render(parts, with: prepared(renderer), withContents: withContents, to: &output)
    }

    /// The renderer with the providers of the configuration and the folder.
    func prepared<Target>(_ renderer: RichTextRenderer<Target>) -> RichTextRenderer<Target> {
        var renderer = renderer
        shared.configuration.install(in: &renderer)
        renderer.configuration.append(inlines: shared.links)
        return renderer
    }

    private var environment: RenderEnvironment {
        var environment = RenderEnvironment()
        if let path { environment[CurrentFile.self] = path }
        return environment
    }

    func providerContext(_ configuration: RenderingConfiguration) -> ProviderContext {
        ProviderContext(configuration, resources: shared.resolver, locale: locale, environment: environment)
    }

    func render<Target>(
        _ parts: [Part], with renderer: RichTextRenderer<Target>, withContents: Bool,
        to output: inout PageOutput
    ) throws {
        guard withContents else { return try render(parts, with: renderer, to: &output) }
        // The headings of embedded entries count too, so only a first render knows them all.
        var parts = parts
        var renderer = renderer
        renderer.configuration.headingAnchors = true
        let headings = try run(parts, with: renderer) { _ in }.preferences.headings
        TableOfContents.insert(headings, into: &parts, renderer: &renderer)
        try render(parts, with: renderer, to: &output)
    }

    private func render<Target>(
        _ parts: [Part], with renderer: RichTextRenderer<Target>, to output: inout PageOutput
    ) throws {
        let rendering = try run(parts, with: renderer) { try output.write($0) }
        note(rendering.preferences, in: &output)
        for diagnostic in rendering.reports
        where Target.self != PlainTextTarget.self || diagnostic.finding.rule != .entryWithoutAddress {
            if case .document(let document) = parts[diagnostic.part] {
                output.report(diagnostic.finding.located(in: document))
            } else {
                output.report(located(diagnostic.finding))
            }
        }
    }

    private func run<Target>(
        _ parts: [Part], with renderer: RichTextRenderer<Target>, emit: (ByteBuffer) throws -> Void
    ) throws -> Rendering<Void> {
        let documents = parts.map { $0.documentPart(locale: locale, decodesAhead: decodesAhead) }
        return try renderer.render(documents, resources: shared.resolver, environment: environment, write: emit)
    }

    /// Renders another of the entry's fields by itself.
    func string<Target>(
        of document: RichTextDocument, with renderer: RichTextRenderer<Target>,
        reportingTo output: inout PageOutput
    ) -> String {
        let rendering = renderer.render(
            document, resources: shared.resolver, locale: locale, environment: environment)
        note(rendering.preferences, in: &output)
        for finding in rendering.findings { output.report(located(finding)) }
        return rendering.output
    }

    private func note(_ preferences: RenderPreferences, in output: inout PageOutput) {
        output.result.isRendered = true
        output.result.shown += preferences.embeddedEntries.map { ($0, "") }
        guard let links = shared.links, shared.configuration.describesContentTypes else { return }

        let context = providerContext(RenderingConfiguration())
        let linked = Set(preferences.links)
        for target in preferences.resources
        where target.kind == .entry && links.address(for: target, in: context) == nil {
            guard let address = shared.configuration.address(of: target, in: context),
                linked.contains(address), !address.isWebAddress
            else { continue }
            output.report(
                located(
                    Finding(
                        .pageNotWritten,
                        "\(address) is linked, but entry \(target.id) has no page in the folder")))
        }
    }

    private func located(_ finding: Finding) -> Finding { documents.first.map(finding.located) ?? finding }
}
