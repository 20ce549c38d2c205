import RichTextModel
import RichTextRender

/// Writes pages in one format, as fragments or as whole files.
package struct PageWriter: Sendable {
    /// A format, with its renderer.
    package indirect enum Format: Sendable {
        case terminal(RichTextRenderer<TerminalTarget>)
        case html(RichTextRenderer<HTMLTarget>)
        case markdown(RichTextRenderer<MarkdownTarget>)
        case text(RichTextRenderer<PlainTextTarget>)
        case json
    }

    /// A diagnostic with the document that it is about.
    package struct Warning: Sendable {
        package let place: String
        package let diagnostic: RenderDiagnostic
    }

    package let format: Format

    package var isStandalone: Bool = false
    package var hasContents: Bool = false

    package init(format: Format) { self.format = format }

    /// Hands the page's bytes to `emit` in chunks.
    package func write(
        _ page: Page, resources: ResourceSet, decodesAhead: Bool = false, emit: (ByteBuffer) throws -> Void
    ) throws -> [Warning] {
        var run = Run(page: page, resources: resources, decodesAhead: decodesAhead, hasContents: hasContents)
        switch format {
        case .json:
            for document in page.documents {
                try document.part(decodesAhead: decodesAhead).document.writeJSON(emit)
                try emit(ByteBuffer("\n".utf8))
            }
        case .terminal(let renderer):
            try run.write(page.parts, with: renderer, emit: emit)
        case .text(let renderer):
            try run.write(page.parts, with: renderer, emit: emit)
        case .markdown(let renderer):
            if isStandalone, let entry = page.entry {
                let context = run.providerContext(renderer.configuration)
                let frontMatter = FrontMatter(
                    entry, without: page.bodyField, title: page.title, context: context
                ) {
                    run.string(of: $0, with: renderer)
                }
                try emit(ByteBuffer(frontMatter.text.utf8))
            }
            try run.write(page.parts, with: renderer, emit: emit)
        case .html(let renderer) where !isStandalone:
            try run.write(page.parts, with: renderer, emit: emit)
        case .html(let renderer):
            let document = HTMLPage(page)
            try emit(ByteBuffer(document.opening.utf8))
            try run.write(
                document.parts(in: run.providerContext(renderer.configuration)), with: renderer, emit: emit)
            try emit(ByteBuffer(HTMLPage.closing.utf8))
        }
        return run.warnings
    }

    /// The writing of one page.
    private struct Run {
        let page: Page
        let resources: ResourceSet
        let decodesAhead: Bool
        let hasContents: Bool
        var warnings: [Warning] = []

        func providerContext(_ configuration: RenderingConfiguration) -> ProviderContext {
            ProviderContext(
                configuration, resources: resources, locale: page.locale, environment: page.environment)
        }

        mutating func write<Target>(
            _ parts: [Page.Part], with renderer: RichTextRenderer<Target>, emit: (ByteBuffer) throws -> Void
        ) throws {
            guard hasContents else { return note(try render(parts, with: renderer, emit: emit), of: parts) }
            // The headings of embedded entries count too, so only a first render knows them all.
            let headings = try render(parts, with: renderer) { _ in }.preferences.headings
            var (parts, renderer) = (parts, renderer)
            TableOfContents.insert(headings, into: &parts, renderer: &renderer)
            note(try render(parts, with: renderer, emit: emit), of: parts)
        }

        private func render<Target>(
            _ parts: [Page.Part], with renderer: RichTextRenderer<Target>, emit: (ByteBuffer) throws -> Void
        ) throws -> Rendering<Void> {
            let documents = parts.map { $0.documentPart(locale: page.locale, decodesAhead: decodesAhead) }
            return try renderer.render(
                documents, resources: resources, environment: page.environment, write: emit)
        }

        private mutating func note(_ rendering: Rendering<Void>, of parts: [Page.Part]) {
            warnings += rendering.diagnostics.map { diagnostic in
                guard case .document(let document) = parts[diagnostic.part] else {
                    return Warning(place: page.documents.first?.place ?? "", diagnostic: diagnostic)
                }
                return Warning(place: document.place, diagnostic: diagnostic)
            }
        }

        mutating func string<Target>(of document: RichTextDocument, with renderer: RichTextRenderer<Target>)
            -> String
        {
            let rendering = renderer.render(
                document, resources: resources, locale: page.locale, environment: page.environment)
            warnings += rendering.diagnostics.map {
                Warning(place: page.documents.first?.place ?? "", diagnostic: $0)
            }
            return rendering.output
        }
    }
}
