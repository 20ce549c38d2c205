import RichTextModel
import RichTextRender

/// Makes the holes of paragraphs in a compact reply of HTML, at a third of what `HoleMaker` would take.
///
/// Most holes are paragraphs. One that no template writes is only its content between two tags, so it is rendered once,
/// and its properties are known in advance.
struct ParagraphHoles: Sendable {
    let callbacks: Callbacks
    /// Whether the client makes a paragraph's words from its content, where nothing but marks and links is in it.
    let omitsWords: Bool

    /// Returns false, with nothing written, for a paragraph that needs the general way.
    func write(
        _ node: SlotNode, in context: inout RenderContext<HTMLTarget>, next: RichTextRenderer<HTMLTarget>.Next
    ) -> Bool {
        guard case .paragraph(let paragraph)? = node.node, paragraph.data.isEmpty, !context.isScratch,
            let earlierHoles = callbacks.table.withLock({ $0.isInsideHole ? nil : $0.count })
        else { return false }
        let isTight = context.environment.isOnlyParagraph
        let markup = context.captureBytes { next(node, &$0) }
        let hasInnerHoles = callbacks.table.withLock { $0.count > earlierHoles }
        let isPlain = !hasInnerHoles && paragraph.content.every(Self.isWords)
        let words = omitsWords && isPlain ? nil : context.words(of: node)
        let number = callbacks.table.withLock { table in
            table.addHole { json in
                appendStart(isTight: isTight, words: words, to: &json)
                markup.withBytes { appendMarkup($0, hasInnerHoles: hasInnerHoles, to: &json) }
            }
        }
        HTMLTarget.write(token: callbacks.encoder.tokens.token(for: number), for: node, in: &context)
        return true
    }

    private static func isWords(_ node: RichTextNode) -> Bool {
        switch node {
        case .text: true
        case .hyperlink(let link): !link.content.isEmpty && link.content.every(isWords)
        default: false
        }
    }

    private func appendStart(isTight: Bool, words: String?, to json: inout ByteBuffer) {
        json.append(literal: #"{"kind":"nodes","name":"paragraph","node":{"type":"paragraph","#)
        if let words {
            json.append(literal: #""text":"#)
            json.append(jsonString: words)
            json.append(literal: ",")
        }
        json.append(literal: isTight ? #""tight":true"# : #""tight":false"#)
        json.append(literal: #","nodeType":"paragraph","data":{}}"#)
    }

    private func appendMarkup(_ markup: ByteView, hasInnerHoles: Bool, to json: inout ByteBuffer) {
        let hasTags = markup.has("<p>", at: 0) || markup.has("<p ", at: 0)
        let start = hasTags ? markup.find(">") + 1 : 0
        let end = hasTags ? markup.count - "</p>".utf8.count : markup.count
        json.append(literal: #","content":"#)
        if hasInnerHoles {
            callbacks.encoder.tokens.appendParts(of: markup[start..<end], in: .html, to: &json)
        } else {
            json.append(literal: "[\"")
            json.append(jsonStringBody: markup[start..<end])
            json.append(literal: "\"]")
        }
        guard hasTags else { return json.append(literal: #","default":[-1]}"#) }
        json.append(literal: #","default":[""#)
        json.append(jsonStringBody: markup[0..<start])
        json.append(literal: #"",-1,"</p>"]}"#)
    }
}
