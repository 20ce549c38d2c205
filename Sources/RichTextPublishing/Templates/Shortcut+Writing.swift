import RichTextLiquid
import RichTextModel
import RichTextRender

extension Shortcut {
    init?(_ template: Template, for slot: Slot) {
        // A picture's address is the one that the view has, and not the one that the policy gave back.
        guard slot != .image, slot != .media else { return nil }
        self.init(
            template, numbers: slot == .heading ? ["level"] : [], addresses: slot == .hyperlink ? ["url"] : [])
    }

    /// Writes what running the template would.
    func write(_ node: SlotNode, in context: inout RenderContext<HTMLTarget>) {
        let isOnOwnLines = context.isOnOwnLines(node)
        if isOnOwnLines { context.target.endLine() }
        var position: Int? = 0
        while let current = position {
            position = steps.withElement(at: current) { step in
                Self.take(step, at: current, for: node, in: &context)
            }
        }
        if isOnOwnLines { context.target.endLine() }
    }

    /// Returns the position of the next step, or nil at the end.
    @inline(__always)
    private static func take(
        _ step: Step, at position: Int, for node: SlotNode, in context: inout RenderContext<HTMLTarget>
    )
        -> Int?
    {
        switch step.kind {
        case .markup: context.target.write(raw: step.words)
        case .content: context.renderHTMLContent(of: node)
        case .text: context.target.write(preformatted: text(of: context.property(step.words, of: node)))
        case .attribute:
            text(of: context.property(step.words, of: node)).withBytes {
                context.target.output.bytes.append(htmlAttribute: $0)
            }
        case .branch:
            let holds = context.property(step.words, of: node).map { $0.bool ?? true } ?? false
            if !holds { return step.target }
        case .end: return nil
        }
        return position + 1
    }

    private static func text(of value: JSONValue?) -> String {
        value?.int.map(String.init) ?? value?.text ?? ""
    }
}
