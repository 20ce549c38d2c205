import RichTextModel

extension JSONValue {
    var type: String? { self["type"]?.string }

    /// The number, also where a form or a converter has written it as text.
    var wholeNumber: Int? { int ?? string.flatMap { Int($0) } }

    /// The first of these members that is a text and not empty.
    func string(_ keys: String...) -> String? {
        keys.lazy.compactMap { self[$0]?.string }.first { !$0.isEmpty }
    }

    /// Those of `names` that are members with the value true.
    func flags(_ names: [String]) -> [String] { names.filter { self[$0]?.bool ?? false } }
}

extension ResourceLink {
    /// A link to a record that is given by its id, or in full.
    static func record(_ value: JSONValue?, kind: Resource.Kind = .entry, type: String? = nil) -> ResourceLink {
        let name = value?.text ?? value?.recordID ?? value?["_ref"]?.text ?? ""
        let id = name.isValidID ? name : "record-" + String(FNV1a.of(name), radix: 36)
        let members = (value?.recordMembers(at: "") ?? []).compactMap { key, value, _ in
            (value.text == nil ? value["current"] : value).map { (key, $0) }
        }
        guard let value, !members.isEmpty else {
            return kind == .entry ? ResourceLink(record: id, in: type) : ResourceLink(kind, id: id)
        }
        var record = Resource(
            kind, id: id, contentType: type ?? value.string("__typename", "_type", "type"),
            fields: JSONObject(members))
        guard kind == .entry else { return ResourceLink(record) }
        record.sourceIDs = [name]
        if Systems.facts(of: value)?.isDraft ?? false { record.markAsDraft() }
        return ResourceLink(record)
    }

    /// The link as the value of a field, with all that it knows of its target.
    var asFieldValue: JSONValue {
        var target = resolved ?? Resource(kind, id: id)
        target.collection = externalType ?? target.collection
        return target.fields.isEmpty && target.collection == nil ? jsonValue : target.asFieldValue
    }
}

extension RichTextNode {
    static func heading(_ level: Int?, _ content: [RichTextNode]) -> RichTextNode {
        .heading(level: min(max(level ?? 1, 1), 6), content)
    }

    static func list(isOrdered: Bool, start: Int? = nil, _ content: [RichTextNode]) -> RichTextNode {
        // Several dialects put a sublist beside the items, or in an item of its own. It belongs to the item before it.
        var items: [RichTextNode] = []
        for node in content {
            let blocks = node.isPart ? node.content : [node].asBlocks
            if !items.isEmpty, !blocks.isEmpty, blocks.allSatisfy({ $0.nodeType.hasSuffix("-list") }) {
                items[items.count - 1].content += blocks
            } else {
                items.append(node.isPart ? node : .item(blocks))
            }
        }
        return .list(ListNode(isOrdered: isOrdered, start: start ?? 1, items))
    }

    static func item(_ content: [RichTextNode], isChecked: Bool? = nil) -> RichTextNode {
        let isSublist = content.count == 1 && content[0].nodeType.hasSuffix("-list")
        guard let isChecked, !isSublist else { return .listItem(ListItemNode(content.asBlocks)) }
        return .task(isChecked: isChecked, content.asBlocks)
    }

    static func cell(isHeader: Bool, columns: Int? = nil, rows: Int? = nil, _ content: [RichTextNode])
        -> RichTextNode
    {
        var cell = TableCellNode(isHeader: isHeader, content.asBlocks)
        cell.columnSpan = columns ?? 1
        cell.rowSpan = rows ?? 1
        return .tableCell(cell)
    }

    /// A picture within a line. Alone in its paragraph, it becomes a block.
    static func picture(_ url: String, description: String?, title: String? = nil, size: JSONValue? = nil)
        -> RichTextNode
    {
        .inlineEmbed(
            ResourceLink(
                .picture(
                    url: url, description: description ?? "", title: title ?? "",
                    width: size?["width"]?.wholeNumber,
                    height: size?["height"]?.wholeNumber)))
    }

    /// A paragraph that links to a video or a page which the CMS would show in a frame.
    static func card(_ url: String, title: String? = nil) -> RichTextNode {
        .paragraph([.link(to: url, [.text(title ?? url)])])
    }
}

extension [RichTextNode] {
    /// The nodes with a paragraph around each run of inline ones.
    var asBlocks: [RichTextNode] {
        let lifted = map { node -> RichTextNode in
            if case .embeddedInline(let embed) = node, embed.target.kind == .asset,
                !contains(where: Structure.isText)
            {
                .embeddedBlock(embed)
            } else {
                node
            }
        }
        return Structure.blocks(lifted).map { block in
            guard Structure.isParagraph(block), case let content = block.content.joiningTexts,
                content.count == 1, case .embeddedInline(let embed) = content[0], embed.target.kind == .asset
            else { return block }
            return .embeddedBlock(embed)
        }
    }

    /// Where a link is a mark, it is repeated on each run of text.
    var joiningLinks: [RichTextNode] {
        var nodes: [RichTextNode] = []
        // What later nodes add to the last link. Appending to a node's content would copy that each time.
        var continuation: [RichTextNode] = []
        func finishLink() {
            if !continuation.isEmpty { nodes[nodes.count - 1].content += exchange(&continuation, with: []) }
        }
        for node in self {
            switch (nodes.last, node) {
            case (.hyperlink(let last)?, .hyperlink(let link)) where last.uri == link.uri:
                continuation += link.content
            case (.resourceHyperlink(let last)?, .resourceHyperlink(let link)) where last.target == link.target:
                continuation += link.content
            default:
                finishLink()
                nodes.append(node)
            }
        }
        finishLink()
        return nodes
    }
}

/// Builds nested lists from a flat series of blocks, in which each item has only a level.
struct FlatLists {
    private var blocks: [RichTextNode] = []
    /// The lists that are still open, outermost first.
    private var open: [(isOrdered: Bool, items: [RichTextNode])] = []

    mutating func add(_ nodes: [RichTextNode]) {
        close(downTo: 0)
        blocks += nodes
    }

    mutating func add(item: RichTextNode, isOrdered: Bool, level: Int = 1) {
        close(downTo: level)
        if open.count == level, open.last?.isOrdered != isOrdered { close(downTo: level - 1) }
        while open.count < level { open.append((isOrdered, [])) }
        open[level - 1].items.append(item)
    }

    mutating func finish() -> [RichTextNode] {
        close(downTo: 0)
        return blocks
    }

    private mutating func close(downTo level: Int) {
        while open.count > level, let last = open.popLast() {
            let list = RichTextNode.list(isOrdered: last.isOrdered, last.items)
            if open.isEmpty { blocks.append(list) } else { open[open.count - 1].items.append(list) }
        }
    }
}
