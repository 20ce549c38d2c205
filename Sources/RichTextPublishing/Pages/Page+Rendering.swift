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
        guard withContents || needsProviders else { return try render(parts, with: renderer, to: &output) }
        try render(parts, with: prepared(renderer), withContents: withContents, to: &output)
    }

    private var needsProviders: Bool { setting.links != nil || setting.configuration.describesContentTypes }

    /// The renderer with the providers of the configuration and the folder.
    func prepared<Target>(_ renderer: RichTextRenderer<Target>) -> RichTextRenderer<Target> {
        var renderer = renderer
        setting.configuration.install(in: &renderer)
        renderer.configuration.append(inlines: setting.links)
        return renderer
    }

    private var environment: RenderEnvironment {
        var environment = RenderEnvironment()
        if let path { environment[CurrentFile.self] = path }
        return environment
    }

    func providerContext(_ configuration: RenderingConfiguration) -> ProviderContext {
        ProviderContext(configuration, resources: resources, locale: locale, environment: environment)
    }

    func render<Target>(
        _ parts: [Part], with renderer: RichTextRenderer<Target>, withContents: Bool,
        to output: inout PageOutput
    ) throws {
        guard withContents else { return try render(parts, with: renderer, to: &output) }
        // The headings of embedded entries count too, so only a first render knows them all.
        var (parts, renderer) = (parts, renderer)
        renderer.configuration.headingAnchors = true
        let headings = try run(parts, with: renderer) { _ in }.preferences.headings
        TableOfContents.insert(headings, into: &parts, renderer: &renderer)
        try render(parts, with: renderer, to: &output)
    }

    private func render<Target>(
        _ parts: [Part], with renderer: RichTextRenderer<Target>, to output: inout PageOutput
    ) throws {
        for diagnostic in try run(parts, with: renderer, emit: { try output.write($0) }).diagnostics {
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
        return try renderer.render(documents, resources: resources, environment: environment, write: emit)
    }

    /// Renders another of the entry's fields by itself.
    func string<Target>(
        of document: RichTextDocument, with renderer: RichTextRenderer<Target>,
        reportingTo output: inout PageOutput
    ) -> String {
        let rendering = renderer.render(
            document, resources: resources, locale: locale, environment: environment)
        for diagnostic in rendering.diagnostics { output.report(located(diagnostic.finding)) }
        return rendering.output
    }

    private func located(_ finding: Finding) -> Finding { documents.first.map(finding.located) ?? finding }
}
