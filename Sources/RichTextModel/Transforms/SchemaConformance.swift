/// Gives a document the form that Contentful's Management API accepts, and loses none of its text.
///
/// What the schema doesn't allow where it stands gets a plainer form, with a finding. In a pipeline it
/// applies to converted documents only, so Contentful's own JSON stays exactly as it was written.
public struct SchemaConformance: DocumentTransform {
    /// Gives the asset that stands for a `Resource.picture`. Without one, it becomes a link to its address.
    public var asset: (@Sendable (_ picture: Resource) -> ResourceLink?)?

    /// Creates the transform.
    public init() {}

    /// Whether the document was converted from another format.
    public func applies(to document: SourceDocument) -> Bool { document.isConverted }

    /// Rewrites the document, and reports each fallback with its line.
    public func apply(to document: inout RichTextDocument, in context: inout TransformContext) {
        var pass = ConformancePass(asset: asset)
        document.content = pass.blocks(document.content, in: .document)
        for finding in pass.findings.sorted(by: { $0.place.line ?? 0 < $1.place.line ?? 0 }) {
            context.report(finding)
        }
    }
}

/// One walk of `SchemaConformance` over a document.
struct ConformancePass {
    /// The nodes that hold blocks. Each allows other ones.
    enum Container {
        case document, item, quote, cell

        /// What a warning calls the container, if `block` must become paragraphs in it.
        func refusal(of block: RichTextNode) -> String? {
            switch (self, block) {
            case (_, .paragraph): nil
            case (.quote, _): "a quote"
            case (.cell, _): "a table cell"
            case (.item, .table): "a list"
            default: nil
            }
        }
    }

    let asset: (@Sendable (Resource) -> ResourceLink?)?
    private(set) var findings: [Finding] = []
    /// The line of the latest node that had one.
    private var line: Int?
    /// False anywhere inside a quote, a table or a heading.
    var allowsEmbeds: Bool = true

    init(asset: (@Sendable (Resource) -> ResourceLink?)?) { self.asset = asset }

    mutating func warn(_ message: String, kind: String? = nil) {
        var finding = Finding(.schemaFallback, message, at: Finding.Place(line: line))
        finding.kind = kind
        if findings.last != finding { findings.append(finding) }
    }

    mutating func blocks(_ nodes: [RichTextNode], in container: Container) -> [RichTextNode] {
        let outer = allowsEmbeds
        if container == .quote || container == .cell { allowsEmbeds = false }
        defer { allowsEmbeds = outer }
        var result: [RichTextNode] = []
        for original in nodes.every(Structure.isBlock) ? nodes : Structure.blocks(nodes) {
            // A callout that a quote can't hold, and a disclosure, give way to their blocks, which start with their title.
            let givesWay =
                original.data[Annotation.disclosure] != nil
                || (original.data[Annotation.callout] != nil && !original.content.every(Structure.isParagraph))
            let node = withoutAnnotations(original)
            let start = line
            if givesWay { warn("rich text has no box or disclosure for blocks, so they follow its title") }
            for block in givesWay ? blocks(node.content, in: container) : conformed(node, in: container) {
                guard let place = container.refusal(of: block) else {
                    result.append(block)
                    continue
                }
                line = start
                warn("rich text can't hold \(Self.name(of: block)) in \(place), so it becomes paragraphs")
                result += Structure.paragraphs(of: block)
            }
        }
        return result.isEmpty ? [.paragraph([""])] : result
    }

    private mutating func conformed(_ block: RichTextNode, in container: Container) -> [RichTextNode] {
        var block = block
        switch block {
        case .paragraph, .heading: return textBlocks(block, in: container)
        case .embeddedBlock(let embed) where embed.target.resolved?.pictureParts != nil:
            return textBlocks(.paragraph([block]), in: container)
        case .list: block.content = Structure.items(block.content).map { holdingBlocks($0, as: .item) }
        case .blockquote: block.content = blocks(block.content, in: .quote)
        case .table:
            block.content = Structure.rows(block.content).filter { !$0.content.isEmpty }.map { row in
                .tableRow(TableRowNode(row.content.map { holdingBlocks($0, as: .cell) }))
            }
        case .unknown(let node):
            warn("rich text has no node \"\(node.nodeType)\", so only what it holds is kept")
            return node.content.isEmpty ? [] : blocks(node.content, in: container)
        default:
            let strays = exchange(&block.content, with: [])
            return [block] + (strays.plainText.isEmpty ? [] : blocks(strays, in: container))
        }
        return block.content.isEmpty ? [] : [block]
    }

    private mutating func holdingBlocks(_ parent: RichTextNode, as container: Container) -> RichTextNode {
        var parent = withoutAnnotations(parent)
        parent.content = blocks(parent.content, in: container)
        return parent
    }

    /// Removes a reader's annotations from a node, and warns of those that were content.
    mutating func withoutAnnotations(_ node: RichTextNode) -> RichTextNode {
        if let block = node.target?.resolved, block.isCustomBlock {
            warn(
                "rich text holds only a link to a block, so the fields of the \(block.contentType ?? "") block are left out; an import makes an entry of it"
            )
        }
        guard !node.data.isEmpty else { return node }
        line = node.line ?? line
        warnOfAnnotations(on: node)
        var node = node
        node.data = JSONObject(node.data.filter { !Annotation.all.contains($0.key) })
        return node
    }

    private mutating func warnOfAnnotations(on node: RichTextNode) {
        switch node {
        case .paragraph(let paragraph):
            guard let language = paragraph.language else { return }
            warn(
                "rich text has no place for the language of a code block, so \"\(language)\" is left out",
                kind: Annotation.language)
        case .list(let list):
            if list.start != 1 {
                warn(
                    "rich text numbers every list from 1, and this one starts at \(list.start)",
                    kind: Annotation.start)
            }
            if list.numbering != nil { warn("rich text numbers every list in digits") }
        case .table(let table) where !table.alignments.isEmpty:
            warn("rich text can't align columns, so they are all aligned left")
        case .hyperlink(let link):
            guard let title = link.title else { return }
            warn("rich text has no link titles, so \"\(title)\" is left out", kind: Annotation.title)
        default: break
        }
    }

    private static func name(of block: RichTextNode) -> String {
        switch block {
        case .heading: "a heading"
        case .list: "a list"
        case .blockquote: "a quote"
        case .horizontalRule: "a rule"
        case .table: "a table"
        default: "an embed"
        }
    }
}
