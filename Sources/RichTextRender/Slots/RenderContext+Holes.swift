import RichTextModel

/// A stand-in within the nodes that a template has made, for something that is rendered only when its turn comes.
package enum Hole {
    /// No input can use it: a hole counts only while a template's own nodes are rendered.
    private static let key: String = "\u{1}hole"

    /// The marks apply to whatever fills the hole. The words are for those who read the nodes, as anchors do.
    package static func inline(_ number: Int, words: String, marks: [Mark]) -> RichTextNode {
        .text(
            TextNode(words.trimmed.isEmpty ? "\u{FFFC}" : words, marks: marks, data: [key: JSONValue(number)]))
    }

    package static func block(_ number: Int) -> RichTextNode {
        .unknown(UnknownNode(nodeType: key, [.rule], data: [key: JSONValue(number)]))
    }

    static func number(in data: JSONObject) -> Int? { data.isEmpty ? nil : data[key]?.int }
}

extension RichTextRenderer {
    /// Lets inline holes be filled. Renderers without templates don't pay for looking at each text.
    package mutating func fillsInlineHoles() {
        override(\.textRenderer) { text, context, next in
            if !context.fillHole(in: text.data) { next(text, &context) }
        }
    }
}

extension RenderContext {
    package typealias HoleFiller = (_ number: Int, inout RenderContext<Target>) -> Void

    /// Renders the nodes that a template has made for `slot`.
    package mutating func render(
        _ nodes: [RichTextNode], inPlaceOf slot: Slot?, fillingHoles fill: @escaping HoleFiller
    ) {
        let outer = environment
        environment.isInline = slot?.isInline ?? false
        environment.isOnlyParagraph = outer.isOnlyParagraph && slot == .paragraph && nodes.count == 1
        if slot == .hyperlink { environment.isInLink = false }
        standsForHeading = slot == .heading
        let fillInSurroundings: HoleFiller = { number, context in
            let own = context.environment
            context.environment.isInline = own.isInline || outer.isInline
            context.environment.isInLink = own.isInLink || outer.isInLink
            context.environment.headingAnchor = outer.headingAnchor
            fill(number, &context)
            context.environment = own
        }
        render(fillingHoles: fillInSurroundings) { $0.renderAdded(nodes) }
        standsForHeading = false
        environment = outer
    }

    /// Renders what `content` writes inside the views that `frame` puts around it, such as a float.
    package mutating func render(
        inside frame: (ViewGroup) -> ViewGroup, _ content: @escaping (inout RenderContext<Target>) -> Void
    ) {
        let component = environment.component
        let hole = RichTextView([Hole.block(0)]).body
        let fill: HoleFiller = { _, context in
            context.environment.component = component
            context.nodesAfterEmbed = []
            content(&context)
        }
        render(fillingHoles: fill) { $0.render(view: VerticalStack { frame(hole) }) }
    }

    private mutating func render(fillingHoles fill: @escaping HoleFiller, _ body: (inout Self) -> Void) {
        let outer = exchange(&holeFiller, with: fill)
        body(&self)
        holeFiller = outer
    }

    /// Returns false for the data of any other node than a hole.
    mutating func fillHole(in data: JSONObject) -> Bool {
        guard let fill = holeFiller, let number = Hole.number(in: data) else { return false }
        let wasHeading = exchange(&standsForHeading, with: false)
        holeFiller = nil
        fill(number, &self)
        holeFiller = fill
        standsForHeading = wasHeading
        return true
    }
}
