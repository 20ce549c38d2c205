import RichTextModel
import RichTextRender

/// Slack's mrkdwn. Embeds, views and unknown nodes need nothing here: their neutral renderers do the work.
struct SlackTarget: RenderTarget {
    var output: OutputBuffer = OutputBuffer()

    /// What each line starts with, and what the next one starts with if that differs.
    private var prefix: String = ""
    private var firstPrefix: String?
    private var isLineOpen: Bool = false
    private var needsBlankLine: Bool = false

    mutating func write(_ text: String) {
        for scalar in text.unicodeScalars where scalar != "\r" {
            switch scalar {
            case "&": write(raw: "&amp;")
            case "<": write(raw: "&lt;")
            case ">": write(raw: "&gt;")
            case "\n": endLine()
            default: write(raw: String(scalar))
            }
        }
    }

    mutating func endTopLevelBlock() { needsBlankLine = true }

    private mutating func write(raw markup: String) {
        if !isLineOpen { output.append((needsBlankLine ? "\n" : "") + (firstPrefix.take() ?? prefix)) }
        isLineOpen = true
        needsBlankLine = false
        output.append(markup)
    }

    private mutating func endLine() {
        if isLineOpen { output.append("\n") }
        isLineOpen = false
    }

    static func installRenderers(in renderer: inout RichTextRenderer<SlackTarget>) {
        renderer.override(\.headingRenderer) { heading, context, _ in
            context.render(.paragraph([.text(heading.content.plainText, marks: [.bold])]))
        }
        renderer.override(\.listItemRenderer) { item, context, _ in
            let marker = context.environment.list.flatMap { $0.isOrdered ? "\($0.number). " : nil } ?? "• "
            indent(item.content, first: marker, rest: "    ", in: &context)
        }
        renderer.override(\.blockquoteRenderer) { quote, context, _ in
            indent(quote.content, first: "> ", rest: "> ", in: &context)
        }
        renderer.override(\.horizontalRuleRenderer) { _, context, _ in context.write("———\n") }
        renderer.override(\.codeRenderer) { view, context, _ in context.write("```\n\(view.code)\n```\n") }
        renderer.override(\.tableRowRenderer) { row, context, _ in
            context.write(row.content.map(\.plainText).joined(separator: " · ") + "\n")
        }
        renderer.override(\.hyperlinkRenderer) { link, context, next in
            guard let address = context.address(link.uri), !address.contains("|") else {
                return next(link, &context)
            }
            context.target.write(raw: "<")
            context.write(address + "|")
            context.render(link.content)
            context.target.write(raw: ">")
        }
        renderer.override(\.markRenderer) { marked, context, next in
            let delimiter = [Mark.bold: "*", .italic: "_", .strikethrough: "~", .code: "`"][marked.mark] ?? ""
            context.write(delimiter)
            next(marked, &context)
            context.write(delimiter)
        }
    }

    private static func indent(
        _ blocks: [RichTextNode], first: String, rest: String, in context: inout RenderContext<Self>
    ) {
        let outer = context.target.prefix
        context.target.firstPrefix = (context.target.firstPrefix ?? outer) + first
        context.target.prefix = outer + rest
        context.render(blocks)
        context.target.prefix = outer
        context.target.firstPrefix = nil
    }
}
