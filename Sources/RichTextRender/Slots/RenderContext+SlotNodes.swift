import RichTextModel

// What a filled slot can ask about its node, and have rendered.
extension RenderContext {
    /// One of the slot's `properties`. It is nil where the node has no value for it.
    @_specialize(where Target == HTMLTarget)
    package func property(_ name: String, of node: SlotNode) -> JSONValue? {
        switch (node.subject, name) {
        case (.node(.heading(let heading)), "level"): JSONValue(heading.level)
        case (.node(.heading), "anchor"): environment.headingAnchor.map { JSONValue($0) }
        case (.node(.hyperlink(let link)), "url"): JSONValue(link.uri)
        case (.node(.hyperlink(let link)), "external"): JSONValue(link.uri.isWebAddress)
        case (_, "type"): JSONValue(Slot.nodes.contains(node.slot) ? node.slot.rawValue : node.nodeType ?? "")
        case (_, "nodeType"): node.nodeType.map { JSONValue($0) }
        case (_, "text"): JSONValue(words(of: node))
        case (.node(let node), _): property(name, of: node)
        default: Self.property(name, ofView: node.subject)
        }
    }

    private func property(_ name: String, of node: RichTextNode) -> JSONValue? {
        switch (node, name) {
        case (.paragraph, "tight"): JSONValue(environment.isOnlyParagraph)
        case (.list(let list), "ordered"): JSONValue(list.isOrdered)
        case (.list, "start"): environment.list.map { JSONValue($0.start) }
        case (.list, "depth"): environment.list.map { JSONValue($0.depth) }
        case (.listItem, "number"): environment.list.map { JSONValue($0.number) }
        case (.listItem(let item), "checked"): item.task.map { JSONValue($0.isChecked) }
        case (.blockquote(let quote), "callout"): quote.callout.map { JSONValue($0) }
        case (.tableCell(let cell), "header"): JSONValue(cell.isHeader)
        case (.tableCell(let cell), "colspan"): JSONValue(cell.columnSpan)
        case (.tableCell(let cell), "rowspan"): JSONValue(cell.rowSpan)
        default: nil
        }
    }

    private static func property(_ name: String, ofView view: SlotNode.Subject) -> JSONValue? {
        switch (view, name) {
        case (.code(let code), "language"): code.language.map { JSONValue($0) }
        case (.image(let image), "url"): JSONValue(image.url)
        case (.image(let image), "description"): JSONValue(image.description)
        case (.image(let image), "caption"): image.caption.map { JSONValue($0) }
        case (.image(let image), "width"): image.width.map { JSONValue($0) }
        case (.image(let image), "height"): image.height.map { JSONValue($0) }
        case (.media(let media), "url"): JSONValue(media.url)
        case (.media(let media), "title"): JSONValue(media.title)
        case (.media(let media), "kind"): media.kind == .video ? "video" : "audio"
        case (.disclosure(let disclosure), "title"): JSONValue(disclosure.title)
        case (.disclosure(let disclosure), "open"): JSONValue(disclosure.isOpen)
        default: nil
        }
    }

    /// The node as plain text.
    package func words(of node: SlotNode) -> String {
        switch node.subject {
        case .node(let node): node.words(resources: resources, locale: environment.locale)
        case .marked(let marked): marked.value
        case .code(let code): code.code
        case .image(let image): image.label
        case .media(let media): media.title
        case .disclosure(let disclosure): disclosure.title
        case .card: ""
        case .document(let document): providerContext.words(of: document)
        case .embed(_, let resource): providerContext.title(of: resource)
        }
    }

    /// Whether `renderContent(of:)` has anything to render.
    package func hasContent(_ node: SlotNode) -> Bool {
        switch node.subject {
        case .node(.text), .marked, .code, .media, .card, .disclosure, .document: true
        case .node(let node): !node.content.every(Structure.isEmptyText)
        case .image(let image): image.caption != nil
        case .embed: false
        }
    }

    /// Renders what is inside the node: its children, its code or its caption.
    @_specialize(where Target == HTMLTarget)
    package mutating func renderContent(of node: SlotNode) {
        switch node.subject {
        case .node(.text(let text)): write(text)
        case .node(.unknown(let node)): renderContent(of: node)
        case .node(let node): render(node.content)
        case .document(let document): renderContent(of: document)
        case .marked(let marked): renderContent(of: marked)
        case .code(let code): write(code.code)
        case .image(let image): write(image.caption ?? "")
        case .media(let media): write(media.title)
        case .card(let card): render(view: card.content)
        case .disclosure(let disclosure): render(view: disclosure.content)
        case .embed: break
        }
    }

    /// Renders an entry or an asset that a field refers to. In a component, or with `isSection`, it is a section.
    package mutating func render(referenceTo link: ResourceLink, isSection: Bool) {
        guard !environment.isInline else { return render(.embeddedInline(EmbedNode(target: link))) }
        let position = environment.component?.deeper ?? (isSection ? ComponentPosition(level: 2) : nil)
        nodesAfterEmbed = []
        guard let position, link.kind == .entry else { return render(view: RichTextView([.embed(link)])) }
        render(elements: [.component(link, position)])
    }

    /// Runs `body` to show a field of an entry, or with nil the entry inline. Returns false inside that very one.
    ///
    /// A template can write any field anywhere, so this is what keeps it from going round in a circle.
    package mutating func showing(_ field: String?, of entry: Resource, _ body: (inout Self) -> Void) -> Bool {
        let shown = ShownField(entry: entry.id, name: field)
        guard entry.id.isEmpty || !fieldsInProgress.contains(shown) else {
            warn(.embedCycle, "entry \(entry.id) is written inside itself, and is not repeated there")
            return false
        }
        fieldsInProgress.append(shown)
        body(&self)
        fieldsInProgress.removeLast()
        return true
    }
}

extension RenderContext<HTMLTarget> {
    /// False for what continues a line, as the only paragraph of an item or a cell does.
    package func isOnOwnLines(_ node: SlotNode) -> Bool {
        !node.slot.isInline && !(node.slot == .paragraph && environment.isOnlyParagraph)
    }

    /// Renders what is inside the node. Code keeps its line breaks, and gets its colours.
    package mutating func renderHTMLContent(of node: SlotNode) {
        if case .code(let code) = node.subject { writeHighlighted(code) } else { renderContent(of: node) }
    }
}
