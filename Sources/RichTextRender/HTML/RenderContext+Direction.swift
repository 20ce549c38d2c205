import RichTextModel

// `dir` goes on a block only where it would otherwise inherit the wrong direction.
extension RenderContext<HTMLTarget> {
    /// The direction of the text that is being written.
    var currentDirection: TextDirection {
        environment.statedDirection ?? target.pageDirection ?? environment.localeDirection
    }

    /// Whether what is written next could be drawn into a right-to-left run. Text after it can't do that.
    mutating func isAmongRightToLeftText() -> Bool {
        guard target.statesDirections else { return false }
        return currentDirection == .rightToLeft || target.rightToLeftWatch.isFound(in: target.output.bytes)
    }

    /// The direction that a block must state, if any. `own` is that of its first strong letter.
    @inline(__always)
    func directionToState(_ own: TextDirection?) -> TextDirection? {
        let current = currentDirection
        guard own == .rightToLeft || current == .rightToLeft, target.statesDirections else { return nil }
        // A fragment in a right-to-left locale may end up in a page of either direction.
        let isCurrentKnown =
            environment.statedDirection != nil || target.pageDirection != nil || current == .leftToRight
        let wanted = own ?? current
        return isCurrentKnown && wanted == current ? nil : wanted
    }

    /// Writes a block element whose first strong letter has the direction `own`.
    @inline(__always)
    mutating func block(
        _ name: String, _ attributes: KeyValuePairs<String, String?> = [:], direction own: TextDirection?,
        _ content: (inout Self) -> Void
    ) {
        guard let stated = directionToState(own) else { return element(name, attributes, content) }
        element(name, attributes, stating: stated, content)
    }

    @inline(never)
    mutating func element(
        _ name: String, _ attributes: KeyValuePairs<String, String?> = [:], stating direction: TextDirection,
        _ content: (inout Self) -> Void
    ) {
        let outer = exchange(&environment.statedDirection, with: direction)
        element(name, attributes: Array(attributes) + [("dir", direction.attribute)], content)
        environment.statedDirection = outer
    }
}

/// Puts an inline entry in `bdi` where its title and the words around it could change each other's order.
struct IsolatedInlineRenderer: NodeRenderer {
    let wrapped: EmbeddedInlineRenderer<HTMLTarget>

    func render(_ embed: EmbedNode, in context: inout RenderContext<HTMLTarget>) {
        let isPicture = embed.target.resolved?.pictureParts != nil
        guard !isPicture, context.isAmongRightToLeftText() || context.hasRightToLeftTitle(embed) else {
            return wrapped.run(embed, in: &context)
        }
        context.element("bdi") { wrapped.run(embed, in: &$0) }
    }
}

extension RenderContext {
    /// Whether the title of an inline entry has right-to-left text.
    package func hasRightToLeftTitle(_ embed: EmbedNode) -> Bool {
        let title = resources.resolve(embed.target, locale: environment.locale)?.title
        // Only the start is looked at, so that a long title which is embedded many times stays cheap.
        return title?.withBytes { $0[0..<min($0.count, 1_024)].hasRightToLeftText } ?? false
    }
}

/// Finds out whether the block that is being written has had right-to-left text, and reads no byte twice for that.
struct RightToLeftWatch {
    /// Where the search goes on, or nil where the start of the block isn't in the output.
    private var position: Int?
    private var isFound: Bool = false

    init(from start: Int? = nil) { position = start }

    mutating func isFound(in output: ByteBuffer) -> Bool {
        guard !isFound, let start = position else { return isFound }
        isFound = output.withBytes { $0[min(start, $0.count)..<$0.count].hasRightToLeftText }
        position = output.count
        return isFound
    }
}
