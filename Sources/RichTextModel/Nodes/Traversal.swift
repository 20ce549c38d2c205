extension RichTextNode {
    /// The text of the node and its descendants, with a newline between blocks. Embeds add nothing.
    public var plainText: String {
        switch self {
        case .text(let text): text.value
        case .unknown(let node): (node.text?.value ?? "") + node.content.plainText
        default: content.plainText
        }
    }

    /// Whether the node can stand only in a list or a table.
    package var isPart: Bool {
        switch self {
        case .listItem, .tableRow, .tableCell: true
        default: false
        }
    }

    /// Whether the node can stand within a line of text, with all that it holds.
    @inlinable @inline(__always)
    package var isInline: Bool { if case .text = self { true } else { isInlineWithItsContent } }

    @usableFromInline
    var isInlineWithItsContent: Bool {
        switch self {
        case .hyperlink(let link): link.content.every { $0.isInline }
        case .resourceHyperlink, .embeddedInline, .unknown: content.every { $0.isInline }
        default: false
        }
    }
}

extension [RichTextNode] {
    /// The text of the nodes and their descendants, with a newline between blocks. Embeds add nothing.
    public var plainText: String {
        if count == 1 { return self[0].plainText }
        var result = ""
        var wasInline = true
        for node in self {
            let text = node.plainText
            let isInline = node.isInline
            guard !text.isEmpty else { continue }
            if !result.isEmpty, !(isInline && wasInline) { result += "\n" }
            result += text
            wasInline = isInline
        }
        return result
    }

    /// Roughly the size of the nodes as JSON.
    package var byteCount: Int {
        indices.reduce(count * 50) { size, index in
            size
                + withElement(at: index) {
                    switch $0 {
                    case .text(let text): text.pooled.count
                    default: $0.content.byteCount
                    }
                }
        }
    }

    /// The bytes of text in the nodes and their descendants. Counting ends once it has passed `limit`.
    package func textLength(upTo limit: Int) -> Int {
        var length = 0
        for index in indices where length <= limit {
            length += withElement(at: index) {
                switch $0 {
                case .text(let text): text.pooled.count
                default: $0.content.textLength(upTo: limit - length)
                }
            }
        }
        return length
    }

    /// The first result that `transform` gives for the target of an embed or a link, in document order.
    package func firstTarget<Result>(_ transform: (ResourceLink) -> Result?) -> Result? {
        for index in indices {
            let found: Result? = withElement(at: index) { node in
                Structure.isText(node)
                    ? nil : node.target.flatMap(transform) ?? node.content.firstTarget(transform)
            }
            if let found { return found }
        }
        return nil
    }

    fileprivate func walk(_ visit: (RichTextNode) throws -> Void) rethrows {
        for node in self {
            try visit(node)
            try node.content.walk(visit)
        }
    }

    /// Visits every node that is not a text. Most nodes are texts, so this is far quicker than a full walk.
    package func walkSkippingTexts(_ visit: (RichTextNode) -> Void) {
        for index in indices {
            withElement(at: index) { node in
                guard !Structure.isText(node) else { return }
                visit(node)
                node.content.walkSkippingTexts(visit)
            }
        }
    }

    fileprivate func walk(below path: inout NodePath, _ visit: (RichTextNode, NodePath) throws -> Void) rethrows
    {
        for (index, node) in enumerated() {
            path.indices.append(index)
            try visit(node, path)
            try node.content.walk(below: &path, visit)
            path.indices.removeLast()
        }
    }

    fileprivate func rewritten(_ transform: (RichTextNode) throws -> [RichTextNode]) rethrows -> [RichTextNode]
    {
        try flatMap { node in
            var node = node
            node.content = try node.content.rewritten(transform)
            return try transform(node)
        }
    }
}

extension RichTextDocument {
    /// Visits every node in document order, each before its children.
    public func walk(_ visit: (RichTextNode) throws -> Void) rethrows { try content.walk(visit) }

    /// Visits every node in the same order, with its path.
    public func walkWithPaths(_ visit: (RichTextNode, NodePath) throws -> Void) rethrows {
        var path = NodePath()
        try content.walk(below: &path, visit)
    }

    /// A copy in which each node is replaced by the nodes that `transform` returns for it.
    ///
    /// Children are rewritten before their parent sees them. Return `[node]` to keep a node, and `[]` to
    /// remove it.
    public func rewritten(_ transform: (RichTextNode) throws -> [RichTextNode]) rethrows -> RichTextDocument {
        RichTextDocument(try content.rewritten(transform), data: data)
    }

    /// The entries and assets that the document embeds or links to, each once, to fetch before rendering.
    public var links: [ResourceLink] {
        var seen: Set<ResourceLink> = []
        var links: [ResourceLink] = []
        content.walkSkippingTexts { node in
            if let link = node.target?.bare, seen.insert(link).inserted { links.append(link) }
        }
        return links
    }
}
