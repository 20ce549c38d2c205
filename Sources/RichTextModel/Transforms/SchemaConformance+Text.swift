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
                result.appendJoiningText(node)
            } else {
                for inline in conformed(inline: node, isInLink: isInLink) { result.appendJoiningText(inline) }
            }
        }
        return result.isEmpty ? [""] : result
    }

    private mutating func conformed(inline original: RichTextNode, isInLink: Bool) -> [RichTextNode] {
        // A block is conformed once it has been split off, and needs its annotations until then.
        let picture = original.target?.resolved?.pictureParts
        guard picture != nil || !Structure.isBlock(original) || original.isInline else { return [original] }
        var node = withoutAnnotations(original)
        if let picture { return [replacement(for: picture, isInLink: isInLink)] }

        if case .hyperlink(let link) = node, !isInLink, let embedded = embeddedPicture(in: link) {
            return embedded
        }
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

    /// The asset for a link around nothing but a picture, with the link after it.
    private mutating func embeddedPicture(in link: HyperlinkNode) -> [RichTextNode]? {
        guard allowsEmbeds, link.content.count == 1, let picture = link.content[0].target?.resolved,
            let parts = picture.pictureParts, let target = asset?(picture)
        else { return nil }
        // A link to a larger copy of the picture adds nothing to the asset.
        if AssetFile(["url": JSONValue(link.uri)])?.category == "image" { return [.embed(target)] }
        warn("rich text can't link a picture, so its link follows it")
        return [
            .embed(target),
            .link(to: link.uri, [.text(parts.description.isEmpty ? link.uri : parts.description)]),
        ]
    }

    private mutating func replacement(for picture: PictureParts, isInLink: Bool) -> RichTextNode {
        let target =
            isInLink
            ? nil : asset?(.picture(url: picture.url, description: picture.description, title: picture.title))
        if let target { return allowsEmbeds ? .embed(target) : .link(to: target, [.text(picture.words)]) }
        // A picture's own bytes are no address to link to.
        let isLinked = !isInLink && !picture.url.hasPrefix("data:")
        let fallback = isLinked ? "a link" : "its description"
        warn(
            "rich text holds images only as assets, so \(picture.url.prefix(80)) becomes \(fallback)",
            kind: "picture as " + fallback)
        return isLinked ? .link(to: picture.url, [.text(picture.words)]) : .text(picture.words)
    }
}
