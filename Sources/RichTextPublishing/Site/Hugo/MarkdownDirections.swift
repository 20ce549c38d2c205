import RichTextModel
import RichTextRender

extension RichTextRenderer<MarkdownTarget> {
    /// Markdown can't say a block's direction, so one that differs from its page's gets a `div` around it.
    ///
    /// Only an outermost block does. Inside a list or a table, HTML would undo the Markdown around it.
    mutating func stateDirections(inPageOf page: TextDirection) {
        override(\.embeddedInlineRenderer) { embed, context, next in
            let direction = context.environment[StatedDirection.self] ?? page
            guard direction == .rightToLeft || context.hasRightToLeftTitle(embed) else {
                return next(embed, &context)
            }
            context.target.write(raw: "<bdi>")
            next(embed, &context)
            context.target.write(raw: "</bdi>")
        }
        override(\.paragraphRenderer) { node, context, next in
            context.block(of: node.content, inPageOf: page) { next(node, &$0) }
        }
        override(\.headingRenderer) { node, context, next in
            context.block(of: node.content, inPageOf: page) { next(node, &$0) }
        }
        override(\.listRenderer) { node, context, next in
            context.block(of: node.content, isContainer: true, inPageOf: page) { next(node, &$0) }
        }
        override(\.blockquoteRenderer) { node, context, next in
            context.block(of: node.content, isContainer: true, inPageOf: page) { next(node, &$0) }
        }
        override(\.tableRenderer) { node, context, next in
            context.block(of: node.content, isContainer: true, inPageOf: page) { next(node, &$0) }
        }
    }
}

/// The direction of the `div` that a node is in.
private enum StatedDirection: RenderEnvironmentKey {
    static let defaultValue: TextDirection? = nil
}

extension RenderContext<MarkdownTarget> {
    /// The lists, quotes and tables that are open. A container counts itself.
    private var openContainers: Int {
        (environment.list.map { $0.depth + 1 } ?? 0) + environment.quoteDepth + (environment.isInTable ? 1 : 0)
    }

    fileprivate mutating func block(
        of nodes: [RichTextNode], isContainer: Bool = false, inPageOf page: TextDirection,
        _ content: (inout Self) -> Void
    ) {
        let isOutermost = openContainers == (isContainer ? 1 : 0)
        guard isOutermost, let own = direction(of: nodes), own != page else { return content(&self) }
        target.write(rawBlock: "<div dir=\"\(own.attribute)\">")
        withEnvironment(StatedDirection.self, own, content)
        target.write(rawBlock: "</div>")
    }
}
