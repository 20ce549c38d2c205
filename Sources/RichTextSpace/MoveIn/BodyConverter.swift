import RichTextModel

/// Makes rich text that a field can hold: pictures become assets, and code and custom blocks become entries.
final class BodyConverter {
    /// A custom block, or a record that came inside another, which is still to become an entry.
    struct Part {
        let id: String
        let source: Resource
        let file: SourceFile
    }

    let destination: Destination
    let targets: LinkTargets
    let log: ImportLog
    private(set) lazy var pages: PageAddresses = PageAddresses(in: destination, new: entries)
    /// The files of another CMS, by the ids that its records know them by.
    private let foreignAssets: ResourceSet
    private let entries: PendingEntries
    private let codeBlocks: CodeBlocks?
    private var waitingParts: ArraySlice<Part> = []

    init(
        destination: Destination, targets: LinkTargets, foreignAssets: ResourceSet, entries: PendingEntries,
        log: ImportLog
    ) {
        self.foreignAssets = foreignAssets
        self.destination = destination
        self.targets = targets
        self.entries = entries
        self.log = log
        codeBlocks = CodeBlocks(in: destination, log: log)
    }

    /// Rich text, or Markdown for a long text field.
    func value(of document: RichTextDocument, for field: ContentType.Field?, in file: SourceFile) -> JSONValue {
        guard field?.type == "Text" else { return JSONValue(richText(document, for: field, in: file)) }
        return JSONValue(LongTextWriter(bodies: self, file: file).markdown(of: document))
    }

    func richText(_ document: RichTextDocument, for field: ContentType.Field?, in file: SourceFile)
        -> RichTextDocument
    {
        var pictures: [String: ResourceLink] = [:]
        var hasPictures = false
        let rules = field.map(RichTextRules.init)
        var result = document.rewritten { node in
            guard let picture = node.target?.resolved?.described(by: foreignAssets).pictureParts else {
                return file.isField ? [relinked(node, obeying: rules, in: file)] : relinked(node, in: file)
            }
            // A field has no files beside it. Such a picture becomes a link, and so does one that can't be embedded.
            let hasFile =
                !file.isField || LocalReference(picture.url) ?? LocalReference(fromRoot: picture.url) == nil
            guard hasFile, rules?.allows(.embed(ResourceLink(.asset, id: ""))) ?? true else { return [node] }
            hasPictures = true
            let asset = targets.assets.asset(for: picture, in: file, line: node.line)
            pictures[picture.url] = asset
            // A picture that can't be found is an error already, and needs no warning about a fallback too.
            return asset == nil ? [] : [node]
        }
        guard !file.isLossless || hasPictures else { return result }

        if !file.isLossless, let codeBlocks, rules?.allowsEmbed(of: codeBlocks.type.id) ?? true {
            result.content = embeddingCode(in: result.content, with: codeBlocks, file: file)
        }
        var conformance = SchemaConformance()
        var context = TransformContext()
        conformance.asset = { [pictures] in pictures[$0.pictureParts?.url ?? ""] }
        conformance.apply(to: &result, in: &context)
        for var finding in context.findings {
            finding.place.file = file.path
            log.add(finding)
        }
        guard let rules, !file.isLossless else { return result }
        return result.rewritten { node in rules.fallback(for: node) { log.warn($0, at: file.place()) } }
    }

    /// What a link of another CMS leads to in the space. It returns nil only after reporting why.
    func target(of link: ResourceLink, in file: SourceFile) -> ResourceLink? {
        let copy = link.resolved ?? (link.kind == .asset ? foreignAssets.record(for: link) : nil)
        if let picture = copy?.described(by: foreignAssets).pictureParts {
            return targets.assets.asset(for: picture, in: file, line: nil)
        }
        if let copy, copy.isCustomBlock { return queue(Part(id: copy.id, source: copy, file: file)) }
        if link.kind == .entry, let entry = targets.entry(forRecord: link) { return entry }
        if link.kind == .asset, destination.resources.record(for: link) != nil { return link.bare }

        // An author or a category often comes only inside the records that link to it.
        let type = link.collection.map(destination.contentType)
        if let copy, let type, let id = copy.sourceIDs.first, destination.accepts(type), copy.isNamed {
            return queue(Part(id: DerivedID.make(named: id, for: type + "/" + id), source: copy, file: file))
        }
        let noun = link.kind == .asset ? "file" : "record"
        let message = "the \(noun) \(link.id) is not among the files, so the link to it is left out"
        log.warn(message, at: file.place(), kind: noun)
        return nil
    }

    private func queue(_ part: Part) -> ResourceLink {
        waitingParts.append(part)
        return ResourceLink(.entry, id: part.id)
    }

    func takePart() -> Part? { waitingParts.popFirst() }

    /// Starts the entry for a block of a file. It is nil where the space or this import has that already.
    func openPart(_ id: String, contentType: String, of file: SourceFile) -> PendingEntry? {
        guard destination.entry(id) == nil else { return nil }
        let isNew = entries[id] == nil
        let entry = entries.open(id, contentType: contentType, original: nil, from: file)
        entry.isPartOfFile = true
        return isNew ? entry : nil
    }

    /// A link in a long text leads to an entry or an asset where its address names one, and the field allows that.
    private func relinked(_ node: RichTextNode, obeying rules: RichTextRules?, in file: SourceFile)
        -> RichTextNode
    {
        guard case .hyperlink(let link) = node,
            let target = ResourceLink(address: link.uri) ?? pages.target(at: link.uri, locale: file.locale)
        else { return node }
        let linked = RichTextNode.link(to: target, link.content)
        let type = destination.resources.record(for: target)?.contentType
        return rules?.allows(linked, toEntryOf: type) ?? true ? linked : node
    }

    private func relinked(_ node: RichTextNode, in file: SourceFile) -> [RichTextNode] {
        // In an entry's own text, an address is what its author wrote.
        guard !file.isEdit else { return [node] }
        if case .hyperlink(let link) = node {
            return [targets.target(of: link, in: file).map { .link(to: $0, link.content) } ?? node]
        }
        guard let link = node.target, file.record != nil || link.resolved?.isCustomBlock ?? false else {
            return [node]
        }
        let target = target(of: link, in: file)
        if case .resourceHyperlink = node {
            if let target { return [.link(to: target, node.content)] }
            return link.resolved?["url"]?.string.map { [.link(to: $0, node.content)] } ?? node.content
        }
        if let target { return [node.isInline ? .inlineEmbed(target) : .embed(target)] }
        guard let title = link.resolved?.title else { return [] }
        return [node.isInline ? .text(title) : .paragraph([.text(title)])]
    }

    private func embeddingCode(in blocks: [RichTextNode], with codeBlocks: CodeBlocks, file: SourceFile)
        -> [RichTextNode]
    {
        blocks.map { block in
            var block = block
            if block.nodeType.contains("list") {
                block.content = embeddingCode(in: block.content, with: codeBlocks, file: file)
            }
            guard let (id, fields) = codeBlocks.entry(for: block, in: file) else { return block }
            if let entry = openPart(id, contentType: codeBlocks.type.id, of: file) {
                for (name, value) in fields { entry.set(name, to: value, in: destination.defaultLocale) }
            }
            return .embed(ResourceLink(.entry, id: id))
        }
    }
}

extension Resource {
    /// Whether it has enough of its own to make an entry of.
    fileprivate var isNamed: Bool { self["title"] ?? self["name"] != nil }
}
