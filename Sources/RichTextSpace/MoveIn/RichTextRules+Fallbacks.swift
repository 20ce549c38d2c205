import RichTextModel

extension RichTextRules {
    /// The node, or the nearest thing to it that the field allows. Its children have been fitted already.
    func fallback(for node: RichTextNode, warn: (String) -> Void) -> [RichTextNode] {
        if case .text(var text) = node {
            guard let allowed = marks else { return [node] }
            for mark in text.marks where !allowed.contains(mark.name) {
                warn("the field doesn't allow the mark \(mark.name), so its text is plain")
            }
            text.marks.removeAll { !allowed.contains($0.name) }
            return [.text(text)]
        }
        guard !allows(node) else { return [node] }

        var replacement = Structure.paragraphs(of: node)
        switch node {
        case .heading(let heading):
            let levels = (1...6).filter { allows(.heading(level: $0, [])) }
            if let level = levels.first(where: { $0 > heading.level }) ?? levels.last {
                replacement = [.heading(level: level, heading.content)]
            }
        case .hyperlink(let link):
            replacement = link.content + (link.content.plainText == link.uri ? [] : [.text(" (\(link.uri))")])
        case .resourceHyperlink: replacement = node.content
        case .embeddedInline(let embed): replacement = [.link(to: embed.target, [.text(embed.target.id)])]
        default: break
        }
        warn(
            "the field doesn't allow \(node.nodeType), so it becomes \(replacement.first?.nodeType ?? "nothing")"
        )
        // The plainer form may have marks or links of its own.
        return RichTextDocument(replacement).rewritten { fallback(for: $0) { _ in } }.content
    }
}
