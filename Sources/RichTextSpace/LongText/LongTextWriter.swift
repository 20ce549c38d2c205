import RichTextModel
import RichTextRender

/// Writes a file's body as the Markdown of a long text field, which knows pictures and pages only by their addresses.
struct LongTextWriter {
    let bodies: BodyConverter
    let file: SourceFile

    func markdown(of document: RichTextDocument) -> String {
        var renderer = RichTextRenderer<MarkdownTarget>()
        renderer.configuration.allowedSchemes.formUnion(["asset", "entry"])
        let rendering = renderer.render(document.rewritten(withAddresses))
        for finding in rendering.diagnostics where finding.rule != .templateInCode {
            bodies.log.warn(finding.message, at: file.place())
        }
        return rendering.output.trimmed
    }

    private func withAddresses(_ node: RichTextNode) -> [RichTextNode] {
        if case .hyperlink(let link) = node {
            // Markdown can keep an anchor, so the link is looked up without it.
            let bare = HyperlinkNode(uri: link.uri.withoutQuery, link.content)
            let isLocal = LocalReference(bare.uri) ?? LocalReference(fromRoot: bare.uri) != nil
            guard isLocal, let target = bodies.targets.target(of: bare, in: file) else { return [node] }
            let ending = link.uri.dropFirst(bare.uri.count)
            return [.hyperlink(HyperlinkNode(uri: address(of: target) + ending, link.content, data: link.data))]
        }
        guard let link = node.target else { return [node] }
        guard let picture = link.resolved?.pictureParts else {
            guard let target = bodies.target(of: link, in: file) else { return node.content }
            let words = node.content.isEmpty ? [.text(link.resolved?.title ?? target.id)] : node.content
            let linked = RichTextNode.link(to: address(of: target), words)
            return [node.isInline ? linked : .paragraph([linked])]
        }
        guard !picture.url.withScheme.isWebAddress else { return [node] }
        guard let asset = bodies.targets.assets.asset(for: picture, in: file, line: node.line) else {
            return []
        }
        let moved = ResourceLink(
            .picture(url: address(of: asset), description: picture.description, title: picture.title))
        return [node.isInline ? .inlineEmbed(moved) : .embed(moved)]
    }

    private func address(of target: ResourceLink) -> String {
        let resources = bodies.destination.resources
        let known =
            target.kind == .entry
            ? bodies.pages.address(ofEntry: target.id, locale: file.locale)
            : resources.record(for: target).flatMap { resources.localized($0, in: file.locale).file?.url }
        if let known { return known }
        let standIn = "\(target.kind.rawValue):\(target.id)"
        let message =
            target.kind == .asset
            ? "an asset has an address only once it is uploaded, so the text has \(standIn); "
                + "import the file again with a fresh export to fill that in"
            : "entry \(target.id) has no slug, so the text links to \(standIn)"
        bodies.log.warn(message, at: file.place(), kind: "address of " + target.kind.rawValue)
        return standIn
    }
}
