import RichTextLiquid
import RichTextModel
import RichTextRender

/// The scope of a template that runs within a render. As it is, it serves plain text, where nothing is escaped.
class RenderScope<Target: RenderTarget>: TemplateScope, @unchecked Sendable {
    /// What the template is for.
    enum Subject {
        case node(SlotNode, next: RichTextRenderer<Target>.Next)
        case page(TemplatedPage, next: (() -> String)?)
    }

    final let setup: TemplateSetup
    final let subject: Subject
    /// The render's context, which is lent for as long as the template runs.
    private let lent: Loan<RenderContext<Target>>
    /// What a filter has had rendered. Rendering it again would give its headings second anchors.
    private var rendered: [String: Value] = [:]
    /// `site` and `page`, once they have been asked for. They refer to the scope, so they are dropped after the run.
    private var made: (site: Value?, page: Value?) = (nil, nil)

    var language: Language { .plain }
    var markdownReader: MarkdownReaderKind { .any }
    final var context: ProviderContext { lent.with { $0.providerContext } }
    final var addressPolicy: AddressPolicy { lent.with { $0.addressPolicy } }

    required init(_ subject: Subject, setup: TemplateSetup, lent: Loan<RenderContext<Target>>) {
        self.subject = subject
        self.setup = setup
        self.lent = lent
    }

    /// Runs a template, and appends its output to `bytes`. A mistake fails the render.
    @discardableResult
    static func run(
        _ template: Template, for subject: Subject, setup: TemplateSetup,
        in context: inout RenderContext<Target>,
        to bytes: inout ByteBuffer
    ) -> Self {
        Loan.of(&context) { lent in
            let scope = Self(subject, setup: setup, lent: lent)
            scope.run(template, to: &bytes)
            return scope
        }
    }

    private func run(_ template: Template, to bytes: inout ByteBuffer) {
        let start = bytes.count
        var writer = EscapingWriter(
            language: language, policy: addressPolicy, after: exchange(&bytes, with: ByteBuffer()),
            isPage: node == nil)
        if language == .markdown { writer.markdownReader = markdownReader }
        if case .page(let page, _) = subject { writer.plainSyntax = page.plainSyntax }
        do {
            try template.run(in: self, writer: &writer)
        } catch {
            writer.bytes.truncate(to: start)
            lent.with { $0.fail(with: error) }
        }
        made = (nil, nil)
        swap(&bytes, &writer.bytes)
        // Asking for the address again reports it as any other is reported.
        for address in writer.refusedAddresses { _ = allows(address: address) }
        if writer.hasTemplateInCode, Target.markup == .markdown {
            lent.with { $0.warn(.templateInCode, MarkdownEscaping.templateWarning) }
        }
    }

    final func allows(address: String) -> Bool { lent.with { $0.address(address) != nil } }

    final func withContext<Result>(_ body: (inout RenderContext<Target>) -> Result) -> Result {
        lent.with(body)
    }

    final var node: SlotNode? { if case .node(let node, _) = subject { node } else { nil } }

    // MARK: Variables

    final func variable(_ name: String) -> Value? {
        switch name {
        case "content": .object(ContentObject(.inside, in: self))
        case "node": node.map { node in .object(NodeObject(node, in: self)) }
        case "next": .object(ContentObject(.next, in: self))
        case "entry":
            value(
                of: node?.slot == .asset
                    ? context.environment.entry : node?.resource ?? context.environment.entry)
        case "asset" where node?.slot == .asset: value(of: node?.resource)
        case "page": page
        case "site": site
        default: setup.configuration.values[name]
        }
    }

    private var page: Value? {
        if made.page == nil, case .page(let page, _) = subject { made.page = page.value(in: self) }
        return made.page
    }

    private var site: Value? {
        if made.site == nil { made.site = SiteValues(in: self).site }
        return made.site
    }

    final func address(of resource: Resource) -> String? { context.address(for: resource) }

    final func words(of content: TemplateContent) -> String {
        switch (content, subject) {
        case (.inside, .node(let node, _)), (.next, .node(let node, _)): lent.with { $0.words(of: node) }
        case (.inside, .page(let page, _)), (.next, .page(let page, _)): page.words
        default: ownWords(of: content)
        }
    }

    final func isEmpty(_ content: TemplateContent) -> Bool {
        switch (content, subject) {
        case (.inside, .node(let node, _)): lent.with { !$0.hasContent(node) }
        case (.inside, .page(let page, _)): page.isEmpty
        case (.document(let document, _), _): document.content.every(Structure.isBlank)
        default: false
        }
    }

    // MARK: Rendering

    func markup(of content: TemplateContent) -> Value {
        if let known = renderedEarlier(content) { return known }
        let text: String =
            switch (content, subject) {
            case (.next, .page(_, let next?)): next()
            case (.inside, .page(let page, _)), (.next, .page(let page, _)): page.body.text
            default: capture(content)
            }
        let value: Value =
            language == .plain ? .text(text) : .encoded(text, language == .html ? .html : .markdown)
        if let key = content.key { rendered[key] = value }
        return value
    }

    final func markupForFilter(of content: TemplateContent) -> Value {
        let outer = lent.with { exchange(&$0.isScratch, with: true) }
        defer { lent.with { $0.isScratch = outer } }
        return markup(of: content)
    }

    func markupInCell(of content: TemplateContent) -> Value { markup(of: content) }

    func append(_ content: TemplateContent, to bytes: inout ByteBuffer) -> Bool { false }

    final func renderedEarlier(_ content: TemplateContent) -> Value? {
        rendered.isEmpty ? nil : content.key.flatMap { rendered[$0] }
    }

    func capture(_ content: TemplateContent) -> String {
        lent.with { context in context.capture { render(content, in: &$0) } }
    }

    func render(_ content: TemplateContent, in context: inout RenderContext<Target>) {
        switch (content, subject) {
        case (.inside, .node(let node, let next)):
            // Markdown has no items or rows apart from their list or table.
            let isWhole = language != .html && (node.slot == .list || node.slot == .table)
            if isWhole { next(node, &context) } else { context.renderContent(of: node) }
        case (.next, .node(let node, let next)): next(node, &context)
        case (.inside, .page(let page, _)), (.next, .page(let page, _)): page.render(in: &context)
        case (.reference(let link, _), _): context.render(referenceTo: link, isSection: node == nil)
        case (.view(let view), _): context.render(view: view)
        case (.document(let document, let source), _):
            context.render(document, from: source, asInlines: context.environment.isInline)
        }
    }
}

extension RenderContext {
    /// Renders rich text, which may be a field of an entry. With `asInlines`, a single paragraph continues the line.
    package mutating func render(
        _ document: RichTextDocument, from source: (entry: Resource, field: String)?, asInlines: Bool
    ) {
        func render(in context: inout Self) {
            guard asInlines, let inlines = document.onlyParagraph else {
                return context.render(view: RichTextView(document))
            }
            context.render(inlines)
        }
        guard let source else { return render(in: &self) }
        providerContext.noteShown(source.field, of: source.entry)
        _ = showing(source.field, of: source.entry, render)
    }
}

extension TemplateContent {
    /// Equal for the same content. It is nil for what has no name.
    fileprivate var key: String? {
        switch self {
        case .inside: "content"
        case .next: "next"
        case .document(_, let source):
            source.flatMap { $0.entry.id.isEmpty ? nil : "\($0.entry.id).\($0.field)" }
        case .reference, .view: nil
        }
    }
}

extension RichTextDocument {
    /// The inline nodes, where the document is one paragraph of them.
    var onlyParagraph: [RichTextNode]? {
        let blocks = content.filter { !Structure.isBlank($0) }
        guard blocks.count == 1, Slot.all(for: blocks[0]) == [.paragraph],
            Structure.areInline(blocks[0].content)
        else { return nil }
        return blocks[0].content
    }
}

/// The `node` of a template.
private final class NodeObject<Target: RenderTarget>: LiquidObject {
    private let node: SlotNode
    private let scope: RenderScope<Target>

    init(_ node: SlotNode, in scope: RenderScope<Target>) {
        self.node = node
        self.scope = scope
    }

    var words: String { scope.words(of: .inside) }
    var address: String? { property("url")?.string }
    var json: JSONValue { JSONValue(JSONObject(node.slot.properties.map { ($0, property($0) ?? .null) })) }

    func member(_ name: String) -> Value? {
        switch name {
        case "url": Value(address: address)
        case "data": scope.value(of: Resource(.entry, id: "", fields: node.data))
        default: property(name).map(Value.init) ?? .nothing
        }
    }

    private func property(_ name: String) -> JSONValue? { scope.withContext { $0.property(name, of: node) } }
}
