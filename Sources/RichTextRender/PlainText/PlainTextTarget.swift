import RichTextModel

/// The words alone, one block a line and unwrapped, for search indexes. An embed is its title, unless it holds more entries.
public struct PlainTextTarget: RenderTarget {
    /// False: a link is only its words.
    public static var writesAddresses: Bool { false }

    /// The finished output.
    public var output: OutputBuffer = OutputBuffer()
    /// What stands between blocks. Without one, each block is a line.
    public var blockSeparator: String?

    private var lineIsOpen: Bool = false
    private var needsSeparator: Bool = false

    /// Creates the target.
    public init() {}

    /// Sets the slots for plain text.
    public static func installRenderers(in renderer: inout RichTextRenderer<PlainTextTarget>) {
        renderer.paragraphRenderer = Line()
        renderer.imageRenderer = Children { [.paragraph([.text($0.label)])] }
        renderer.codeRenderer = Code()
        renderer.embeddedBlockRenderer = EmbeddedBlockRenderer { resource, context in
            let isShownWhole = resource.kind == .entry && !context.isTeaser(resource)
            if isShownWhole || context.environment.component != nil {
                return ResourceView(resource, in: context)
            }
            if resource.kind == .entry { return TextView(context.title(of: resource)) }
            // An asset without a title would be called by its file's name, which says less.
            let description = resource.titleField == nil ? resource["description"]?.string : nil
            let words = [description, resource.title].compactMap(\.self)
            return TextView(words.first { !$0.isEmpty } ?? resource.label)
        }
    }

    /// Writes text, with stand-ins for control characters.
    public mutating func write(_ text: String) {
        guard !text.isEmpty else { return }
        if exchange(&needsSeparator, with: false) { output.append(blockSeparator ?? "") }
        text.withBytes { output.bytes.appendNeutralized($0) }
        lineIsOpen = output.bytes.last != "\n"
    }

    /// Ends the line, if anything is on it.
    public mutating func endLine() {
        guard exchange(&lineIsOpen, with: false) else { return }
        if blockSeparator == nil { write("\n") } else { needsSeparator = true }
    }

    /// Ends the last line.
    public mutating func finish() { endLine() }

    private struct Line: NodeRenderer {
        func render(_ paragraph: ParagraphNode, in context: inout RenderContext<PlainTextTarget>) {
            context.target.endLine()
            context.render(paragraph.content)
            context.target.endLine()
        }
    }

    private struct Code: NodeRenderer {
        func render(_ view: CodeView, in context: inout RenderContext<PlainTextTarget>) {
            Line().render(ParagraphNode([.text(view.code)]), in: &context)
        }
    }
}
