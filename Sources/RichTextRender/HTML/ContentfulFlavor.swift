import RichTextModel

extension RichTextRenderer<HTMLTarget> {
    /// A renderer that writes, byte for byte, what `@contentful/rich-text-html-renderer` writes by default.
    ///
    /// It is for servers that move over and must keep their markup. It differs in one way: an address whose
    /// scheme the configuration doesn't allow is not linked. Like the original, it shows no embedded entry and
    /// leaves out unknown nodes. A link to an entry is a link only where the `InlineProvider` gives it an address.
    public static func contentfulFlavor(configuration: RenderingConfiguration = RenderingConfiguration())
        -> Self
    {
        var renderer = Self(configuration: configuration)
        renderer.configuration.rendersAsWritten = true
        renderer.target.breaksLines = false
        renderer.target.statesDirections = false

        renderer.override(\.paragraphRenderer) { node, context, _ in
            context.element("p") { $0.render(node.content) }
        }
        renderer.override(\.listRenderer) { node, context, _ in
            context.element(node.isOrdered ? "ol" : "ul") { $0.render(node.content) }
        }
        renderer.override(\.horizontalRuleRenderer) { _, context, _ in context.target.write(raw: "<hr/>") }
        renderer.override(\.tableRenderer) { node, context, _ in
            context.element("table") { $0.render(node.content) }
        }
        renderer.override(\.tableCellRenderer) { node, context, _ in
            context.element(node.isHeader ? "th" : "td") { $0.render(node.content) }
        }
        renderer.override(\.unknownRenderer) { node, context, _ in
            context.warn(
                .unknownNode, "the node type \"\(node.nodeType)\" is unknown, and this flavour leaves it out")
        }

        renderer.configuration.marksAsContentful = true
        renderer.override(\.markRenderer) { marked, context, _ in
            let tag = marked.mark == .bold ? "b" : marked.mark == .italic ? "i" : marked.mark.htmlTag
            guard let tag else { return context.renderContent(of: marked) }
            context.element(tag) { $0.renderContent(of: marked) }
        }
        renderer.override(\.textRenderer) { text, context, _ in write(text, to: &context.target) }
        installLinks(in: &renderer)
        installEmbeds(in: &renderer)
        return renderer
    }

    private static func installLinks(in renderer: inout Self) {
        renderer.override(\.hyperlinkRenderer) { link, context, _ in
            // The original leaves `&` as it is, so an entity could spell the colon of a forbidden scheme.
            let hidesScheme =
                link.uri.utf8.prefix { $0 != "/" && $0 != "?" && $0 != ":" }.contains { $0 == "&" }
                && !link.uri.hasPrefix("#")
            guard link.uri.trimmed.isEmpty || context.address(hidesScheme ? "&:" + link.uri : link.uri) != nil
            else { return context.render(link.content) }
            context.target.write(raw: "<a href=\"")
            link.uri.withBytes {
                _ = context.target.output.bytes.append($0, from: 0) {
                    $0 == "\""
                } with: { _ in
                    "&quot;"
                }
            }
            context.target.write(raw: "\"")
            let options = [
                ("target", context.target.externalLinkTarget), ("rel", context.target.externalLinkRel),
            ]
            for case (let name, let value?) in options where link.uri.isWebAddress {
                context.target.write(raw: " \(name)=\"\(escape(value))\"")
            }
            context.target.write(raw: ">")
            context.render(link.content)
            context.target.write(raw: "</a>")
        }
        renderer.override(\.resourceHyperlinkRenderer) { link, context, _ in
            let target = context.resources.resolve(link.target, locale: context.environment.locale)
            guard let target, let address = context.providerContext.providedAddress(for: target) else {
                return context.target.write(raw: span(for: .resourceHyperlink(link)))
            }
            context.admit(target)
            context.render(.link(to: address, link.content))
        }
    }

    private static func installEmbeds(in renderer: inout Self) {
        renderer.override(\.embeddedInlineRenderer) { embed, context, _ in
            context.target.write(raw: span(for: .embeddedInline(embed)))
        }
        renderer.override(\.embeddedBlockRenderer) { embed, context, _ in
            guard embed.target.kind == .asset, embed.target.urn == nil else {
                return context.element("div") { $0.render(embed.content) }
            }
            let asset = context.resource(for: embed.target)
            let file = asset?.file
            let isMedia = file?.category == "video" || file?.category == "audio"
            if let asset, isMedia, context.configuration.filledSlots.contains(.media) {
                return context.render(view: ResourceView(asset, in: context.providerContext))
            }
            let picture = ImageView(
                url: file?.url ?? "", description: asset?["description"]?.string ?? "", width: file?.width,
                height: file?.height)
            if file?.category == "image" { context.render(view: picture) } else { write(picture, in: &context) }
        }
        renderer.override(\.imageRenderer) { picture, context, next in
            if picture.caption == nil { write(picture, in: &context) } else { next(picture, &context) }
        }
    }

    private static func write(_ picture: ImageView, in context: inout RenderContext<HTMLTarget>) {
        let source = context.address(picture.url) == nil ? "" : escape(picture.url)
        context.target.write(
            raw: "<img src=\"\(source)\" alt=\"\(escape(picture.description))\" loading=\"lazy\" />")
    }

    private static func span(for node: RichTextNode) -> String {
        let name = node.target?.urn.map { "urn: " + $0 } ?? "id: " + (node.target?.id ?? "")
        return "<span>type: \(node.nodeType) \(escape(name))</span>"
    }

    private static func escape(_ text: String) -> String {
        var target = HTMLTarget()
        write(TextNode(text), to: &target)
        return target.output.string
    }

    /// Escapes the five characters that the original does, and leaves newlines and controls alone.
    private static func write(_ text: TextNode, to target: inout HTMLTarget) {
        text.pooled.withBytes { bytes in
            _ = target.output.bytes.append(bytes, from: 0) {
                $0 == "&" || $0 == "<" || $0 == ">" || $0 == "\"" || $0 == "'"
            } with: {
                switch $0.ascii {
                case "&": "&amp;"
                case "<": "&lt;"
                case ">": "&gt;"
                case "\"": "&quot;"
                default: "&#39;"
                }
            }
        }
    }
}
