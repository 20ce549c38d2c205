import RichTextLiquid
import RichTextModel
import RichTextRender

/// The scope of an `.html` template. Content is rendered straight into the template's output.
final class HTMLScope: RenderScope<HTMLTarget>, @unchecked Sendable {
    override var language: Language { .html }

    static func write(
        _ template: Template, for subject: Subject, setup: TemplateSetup,
        in context: inout RenderContext<HTMLTarget>
    ) {
        let isOnOwnLines =
            switch subject {
            case .node(let node, _): context.isOnOwnLines(node)
            case .page: true
            }
        if isOnOwnLines { context.target.endLine() }
        var bytes = ByteBuffer()
        context.target.swapOutput(with: &bytes)
        run(template, for: subject, setup: setup, in: &context, to: &bytes)
        context.target.swapOutput(with: &bytes)
        if isOnOwnLines { context.target.endLine() }
    }

    override func append(_ content: TemplateContent, to bytes: inout ByteBuffer) -> Bool {
        switch (content, subject) {
        case _ where renderedEarlier(content) != nil: return false
        case (.next, .page): return false
        case (.inside, .page(let page, _)): bytes.append(page.body.text)
        default: withContext { $0.write(to: &bytes) { render(content, in: &$0) } }
        }
        return true
    }

    override func render(_ content: TemplateContent, in context: inout RenderContext<HTMLTarget>) {
        guard case .inside = content, let node else { return super.render(content, in: &context) }
        context.renderHTMLContent(of: node)
    }
}

/// The scope of an `.md` template whose output goes into Markdown as it is.
final class MarkdownScope: RenderScope<MarkdownTarget>, @unchecked Sendable {
    override var language: Language { .markdown }
    override var markdownReader: MarkdownReaderKind {
        withContext { $0.target.isForGenerator ? .generator : .any }
    }

    static func write(
        _ template: Template, for subject: Subject, setup: TemplateSetup,
        in context: inout RenderContext<MarkdownTarget>
    ) {
        var bytes = ByteBuffer()
        let node = run(template, for: subject, setup: setup, in: &context, to: &bytes).node
        context.write(markup: bytes.string.trimmed, inPlaceOf: node)
    }

    override func markupInCell(of content: TemplateContent) -> Value {
        // A page's body has been rendered already.
        if case .page = subject, content.isOfSubject { return markup(of: content) }
        return .encoded(withContext { $0.captureAsCell { render(content, in: &$0) } }, .markdown)
    }

    override func capture(_ content: TemplateContent) -> String {
        let isInline =
            switch content {
            case .inside: node?.slot.hasInlineContent ?? false
            default: node?.slot.isInline ?? false
            }
        return withContext { $0.captureInPlace(isInline: isInline) { render(content, in: &$0) } }
    }
}
