import RichTextModel
import RichTextPublishing
import RichTextRender

/// Makes the hole for one node or entry, with all that a client's callback could ask for.
struct HoleMaker<Target: HoleTarget> {
    typealias Context = RenderContext<Target>

    let callbacks: Callbacks
    private let kind: String
    private let name: String

    init(_ callbacks: Callbacks, kind: String, name: String) {
        self.callbacks = callbacks
        self.kind = kind
        self.name = name
    }

    func write(_ node: SlotNode, in context: inout Context, next: RichTextRenderer<Target>.Next) {
        guard !context.isScratch else { return next(node, &context) }
        let key = HoleTable.Key(slot: node.slot, name: node.resource?.id ?? context.words(of: node))
        let known = callbacks.table.withLock { $0.reuse(key) }
        let number = known ?? make(node, key: key, in: &context, next: next)
        Target.write(token: callbacks.tokens.token(for: number), for: node, in: &context)
    }

    private func make(
        _ node: SlotNode, key: HoleTable.Key, in context: inout Context, next: RichTextRenderer<Target>.Next
    ) -> Int {
        var hole: JSONObject = ["kind": JSONValue(kind), "name": JSONValue(name)]
        var fallback = JSONValue.null
        callbacks.table.withLock { $0.beginHole() }
        context.render { context in
            fallback = parts(isInline: node.slot.isInline, inside: node.slot.parentElement, in: &context) {
                next(node, &$0)
            }
            callbacks.table.withLock { $0.endDefault() }
        } or: { context in
            hole.members += details(of: node, in: &context, next: next).members
        }
        hole["default"] = fallback
        return callbacks.table.withLock { $0.endHole(hole, key: key) }
    }

    private func details(of node: SlotNode, in context: inout Context, next: RichTextRenderer<Target>.Next)
        -> JSONObject
    {
        if let entry = node.resource, node.slot != .asset {
            return ["entry": resolved(entry, isInline: node.slot.isInline, in: &context)]
        }
        var properties = JSONObject(node.slot.properties.map { ($0, context.property($0, of: node) ?? .null) })
        properties["asset"] = node.resource.map { resolved($0, isInline: false, in: &context) }
        let content = parts(isInline: node.slot.hasInlineContent, inside: node.slot.element, in: &context) {
            Target.renderContent(of: node, in: &$0, next: next)
        }
        return ["node": JSONValue(properties), "content": content]
    }

    /// What `body` renders, cut at its holes.
    func parts(
        isInline: Bool, inside parent: String, in context: inout Context, _ body: (inout Context) -> Void
    )
        -> JSONValue
    {
        let markup = Target.capture(isInline: isInline, in: &context, body)
        do {
            return try callbacks.split(markup, parent, callbacks.tokens)
        } catch {
            context.fail(with: error)
            return []
        }
    }
}

// HTML's parser drops rows and cells anywhere but in a table.
extension Slot {
    fileprivate var parentElement: String { self == .tableRow ? "tbody" : self == .tableCell ? "tr" : "body" }
    fileprivate var element: String { self == .table ? "tbody" : self == .tableRow ? "tr" : "body" }
}
