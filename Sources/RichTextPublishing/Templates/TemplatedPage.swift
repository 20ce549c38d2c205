import RichTextLiquid
import RichTextModel
import RichTextRender

/// A page while its templates run. It is used by one thread, and renders its body only if a template asks for that.
final class TemplatedPage: @unchecked Sendable {
    struct Body {
        var text: String = ""
        var headings: [(level: Int, text: String)] = []
    }

    let page: Page
    /// Nil where the page holds several documents, or none.
    let content: PageContent?
    /// Set in a site.
    let place: SitePlace?
    /// What has been found while rendering.
    private(set) var result: PageResult = PageResult()
    let allPieces: [PagePiece]
    /// The body: all but the title and the lead, which the template places.
    private var pieces: [PagePiece]
    private let lacksTitle: Bool
    let lead: String?
    /// Outside a site, what the page shows, where its templates may leave something out.
    var shownText: () -> ShownText? = { nil }
    private var makeBody: ((TemplatedPage) -> Body)?
    private var madeBody: Body?
    /// Whether an `.md` template makes the body, which may then write the title itself.
    private var isArranged: Bool = false
    /// For a template in `static/`, what kind of file it writes.
    var plainSyntax: PlainSyntax = .none

    init(_ page: Page, content: PageContent?, pieces: [PagePiece], place: SitePlace? = nil) {
        self.page = page
        self.content = content
        self.place = place
        allPieces = pieces
        let hasOneTitle = content != nil && pieces.first?.isTitle ?? false
        self.pieces = pieces.dropFirst(hasOneTitle ? 1 : 0).filter { !$0.isLead }
        lacksTitle = hasOneTitle
        lead = content?.lead
    }

    /// The page as `--standalone` has it.
    convenience init(standalone page: Page) {
        let content = page.content(.standalone)
        self.init(page, content: content, pieces: content.map(page.pieces) ?? page.pieces)
    }

    var body: Body {
        if let madeBody { return madeBody }
        let body = makeBody?(self) ?? Body()
        madeBody = body
        return body
    }

    var isEmpty: Bool { pieces.isEmpty }
    var words: String {
        pieces.map(\.part.document.content.plainText).filter { !$0.isEmpty }.joined(separator: "\n")
    }
    /// The title, unless the body has it as a heading already.
    var heading: String? {
        guard lacksTitle, !(isArranged && body.headings.contains { $0.level == 1 }) else { return nil }
        return content?.page.title
    }

    /// The headings with their anchors. The title, which has the first anchor, is not among them.
    var contents: [OutlineHeading] {
        let title = heading.map { [(level: 1, text: $0)] } ?? []
        let outline = OutlineHeading.outline(of: title + body.headings).dropFirst(title.count)
        let ownTitle = title.isEmpty && outline.count { $0.level == 1 } == 1 && outline.first?.level == 1
        return outline.dropFirst(ownTitle ? 1 : 0).filter { !$0.text.trimmed.isEmpty }
    }

    /// Renders the body within a template's own render.
    func render<Target>(in context: inout RenderContext<Target>) {
        for piece in pieces {
            context.render(piece.part)
            if let source = piece.source { result.noteShown(source) }
        }
    }

    // MARK: Writing

    /// Runs the first of `templates`. Each has the one after it as `next`, and the last has `fallback`.
    ///
    /// `renderer` has been prepared for the page. An `arrangement` in Markdown makes the body in place of the page's own.
    func written<Target, Scope: RenderScope<Target>>(
        by templates: [Template], as scope: Scope.Type, with renderer: RichTextRenderer<Target>,
        arrangement: Template? = nil, withContents: Bool = false, fallback: (() -> String)? = nil
    ) -> String {
        var renderer = renderer
        let setup = TemplateSetup(
            page.shared.configuration, links: page.shared.links, limits: renderer.configuration.limits)
        if withContents { page.insertContents(into: &pieces, for: &renderer) }
        makeBody = { [renderer] in $0.renderBody(with: renderer) }
        if let arrangement {
            let body = Body(
                render(with: renderer, memory: nil) { context in
                    NodeScope.write(arrangement, for: .page(self, next: nil), setup: setup, in: &context)
                })
            madeBody = body
            isArranged = true
        }
        func output(from index: Int) -> String {
            guard index < templates.count else { return fallback?() ?? body.text }
            let text = render(with: renderer, memory: memoryWithTitle()) { context in
                var bytes = ByteBuffer()
                let next = RenderScope<Target>.Subject.page(self, next: { output(from: index + 1) })
                Scope.run(templates[index], for: next, setup: setup, in: &context, to: &bytes)
                context.target.output.bytes = bytes
            }.output
            return index > 0 || text.isEmpty || text.utf8.last?.isNewline ?? false ? text : text + "\n"
        }
        return output(from: 0)
    }

    /// What the template for pages in a set writes before and after `content`.
    func frame(by set: TemplateSet, with renderer: RichTextRenderer<HTMLTarget>) -> (
        opening: String, closing: String
    ) {
        // No value can hold a control character.
        let mark: Unicode.Scalar = "\u{2}"
        let realBody = exchange(&madeBody, with: Body(text: String(mark)))
        defer { madeBody = realBody }
        let setup = TemplateSetup(page.shared.configuration, templates: set, links: page.shared.links)
        let text = render(with: renderer, memory: nil) { context in
            var bytes = ByteBuffer()
            for template in set.pages["page"].all {
                HTMLScope.run(template, for: .page(self, next: nil), setup: setup, in: &context, to: &bytes)
            }
            context.target.output.bytes = bytes
        }.output
        let halves = text.pieces(separatedBy: mark)
        return (halves[0], halves.dropFirst().joined() + "\n")
    }

    private func renderBody<Target>(with renderer: RichTextRenderer<Target>) -> Body {
        var found = PageResult()
        let rendering = page.string(of: pieces, with: renderer, memory: memoryWithTitle(), reportingTo: &found)
        result.append(found)
        return Body(rendering)
    }

    private func render<Target>(
        with renderer: RichTextRenderer<Target>, memory: PageMemory?,
        _ body: (inout RenderContext<Target>) -> Void
    ) -> Rendering<String> {
        var found = PageResult()
        let rendering = page.string(with: renderer, memory: memory, reportingTo: &found, body)
        result.append(found)
        return rendering
    }

    /// The title takes its anchor before the body's headings do.
    private func memoryWithTitle() -> PageMemory {
        let memory = PageMemory()
        if let heading { _ = memory.anchor(for: heading) }
        return memory
    }
}

extension TemplatedPage.Body {
    fileprivate init(_ rendering: Rendering<String>) {
        self.init(text: rendering.output, headings: rendering.preferences.headingTitles)
    }
}

extension Page {
    /// The templates that may write this page, the most particular first.
    func templates(isHome: Bool = false) -> [TemplateSet.Variants] {
        shared.configuration.templates?.set.pageTemplates(for: entry, isHome: isHome) ?? []
    }
}

extension TemplateSet {
    func pageTemplates(for entry: Resource?, isHome: Bool) -> [Variants] {
        let type = entry.flatMap(pages.name).flatMap { Self.ownPages.contains($0) ? nil : $0 }
        return [isHome ? "home" : nil, type, "page"].compactMap { $0.flatMap { pages.variants[$0] } }
    }
}

extension [TemplateSet.Variants] {
    /// The `.md` template that makes the body of a web page, if one is more particular than any `.html` one.
    var arrangement: Template? {
        first { $0.html != nil || $0.markdown != nil }.flatMap { $0.html == nil ? $0.markdown : nil }
    }
}
