import RichTextModel
import RichTextRender

enum FootnoteCount: RenderStateKey {
    static let defaultValue: Int = 0
}

enum Footnotes: RenderPreferenceKey {
    static let defaultValue: [String] = []
    static func reduce(_ notes: inout [String], with next: [String]) { notes += next }
}

extension RichTextRenderer {
    /// Turns inline entries of the type `footnote` into numbers, and lists their texts at the end.
    ///
    /// It writes nodes and no markup, so it works in every format.
    mutating func addFootnotes() {
        override(\.embeddedInlineRenderer) { embed, context, next in
            guard let note = context.resource(for: embed.target), note.contentType == "footnote" else {
                return next(embed, &context)
            }
            context.state[FootnoteCount.self] += 1
            context.render(.text("\(context.state[FootnoteCount.self])", marks: [.superscript]))
            context.report(Footnotes.self, [note["text"]?.string ?? ""])
        }
        override(\.documentRenderer) { document, context, next in
            next(document, &context)
            let items: [[RichTextNode]] = context.preferences[Footnotes.self].map { [.paragraph([.text($0)])] }
            if !items.isEmpty { context.render([.rule, .list(ordered: true, items: items)]) }
        }
    }
}
