// Paragraphs and headings: their pictures, links and stray blocks.
extension ConformancePass {
    /// A paragraph or a heading, split around the embeds and other blocks in it.
    mutating func textBlocks(_ block: RichTextNode, in container: Container) -> [RichTextNode] {
        let outer = allowsEmbeds
        if case .heading = block { allowsEmbeds = false }
        var block = block
        block.content = inlines(block.content, isInLink: false)
        allowsEmbeds = outer
        guard !Structure.areInline(block.content) else { return [block] }
        return Structure.split(block).flatMap { part in
            Structure.areInline(part.content) && !part.content.isEmpty ? [part] : blocks([part], in: container)
        }
    }

    private mutating func inlines(_ nodes: [RichTextNode], isInLink: Bool) -> [RichTextNode] {
        var result: [RichTextNode] = []
        result.reserveCapacity(nodes.count)
        for node in nodes {
            if case .text(let text) = node, text.data.isEmpty {
                Self.append(text, to: &result)
                continue
            }
            for inline in conformed(inline: node, isInLink: isInLink) {
                if case .text(let text) = inline {
                    Self.append(text, to: &result)
                } else {
                    result.append(inline)
                }
            }
        }
        return result.isEmpty ? [""] : result
    }

    /// Joins texts that only an annotation kept apart.
    private static func append(_ text: TextNode, to nodes: inout [RichTextNode]) {
        guard case .text(var last)? = nodes.last, last.marks == text.marks, last.data == text.data else {
            return nodes.append(.text(text))
        }
        nodes.removeLast()
        last.value += text.value
        nodes.append(.text(last))
    }

    private mutating func conformed(inline original: RichTextNode, isInLink: Bool) -> [RichTextNode] {
        // A block is conformed once it has been split off, and needs its annotations until then.
        let picture = Self.picture(in: original)
        guard picture != nil || !Structure.isBlock(original) || original.isInline else { return [original] }
        var node = withoutAnnotations(original)
        if let picture { return [replacement(for: picture, shownAs: node, isInLink: isInLink)] }
        switch node {
        case .hyperlink, .resourceHyperlink:
            node.content = inlines(node.content, isInLink: true)
            return isInLink ? node.content : [node]
        case .embeddedInline(let embed) where isInLink: return [.text(embed.target.id)]
        case .unknown(let unknown):
            warn("rich text has no node \"\(unknown.nodeType)\", so only what it holds is kept")
            return inlines((unknown.text.map { [.text($0)] } ?? []) + unknown.content, isInLink: isInLink)
        default: return [node]
        }
    }

    private static func picture(in node: RichTextNode) -> PictureParts? {
        node.data[Annotation.picture]?.object.map(PictureParts.init) ?? node.target?.resolved?.pictureParts
    }

    private mutating func replacement(for picture: PictureParts, shownAs node: RichTextNode, isInLink: Bool)
        -> RichTextNode
    {
        let target = asset?(.picture(url: picture.url, description: picture.description, title: picture.title))
        if let target, !isInLink {
            return allowsEmbeds ? .embed(target) : .link(to: target, [.text(picture.words)])
        }
        let fallback = isInLink ? "its description" : "a link"
        warn("rich text holds images only as assets, so \(picture.url.prefix(80)) becomes \(fallback)")
        guard node.target != nil else { return node }
        return isInLink ? .text(picture.words) : .link(to: picture.url, [.text(picture.words)])
    }
}
