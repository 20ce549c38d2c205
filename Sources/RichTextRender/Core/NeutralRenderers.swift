import RichTextModel

// The renderers that a slot has until its format or a user sets another. They know no format.

/// Renders a subject as some nodes.
struct Children<Subject, Target: RenderTarget>: NodeRenderer {
    let nodes: @Sendable (Subject) -> [RichTextNode]

    func render(_ subject: Subject, in context: inout RenderContext<Target>) { context.render(nodes(subject)) }
}

/// Renders a view as other views.
struct Subviews<Subject, Target: RenderTarget>: NodeRenderer {
    let views: @Sendable (Subject) -> ViewGroup

    func render(_ subject: Subject, in context: inout RenderContext<Target>) {
        context.render(elements: views(subject).elements)
    }
}

struct NeutralDocument<Target: RenderTarget>: NodeRenderer {
    func render(_ document: RichTextDocument, in context: inout RenderContext<Target>) {
        context.renderContent(of: document)
    }
}

struct NeutralParagraph<Target: RenderTarget>: NodeRenderer {
    func render(_ paragraph: ParagraphNode, in context: inout RenderContext<Target>) {
        context.render(paragraph.content)
        context.write("\n")
    }
}

struct NeutralHeading<Target: RenderTarget>: NodeRenderer {
    func render(_ heading: HeadingNode, in context: inout RenderContext<Target>) {
        context.render(.paragraph(heading.content))
    }
}

struct NeutralCode<Target: RenderTarget>: NodeRenderer {
    func render(_ view: CodeView, in context: inout RenderContext<Target>) {
        context.renderAsWritten(ParagraphNode([.text(view.code, marks: [.code])]))
    }
}

struct NeutralText<Target: RenderTarget>: NodeRenderer {

    func render(_ text: TextNode, in context: inout RenderContext<Target>) { context.write(text) }
}

struct NeutralMark<Target: RenderTarget>: NodeRenderer {
    func render(_ marked: MarkedText, in context: inout RenderContext<Target>) {
        if case .custom(let name, _) = marked.mark {
            context.warn(.unknownMark, "the mark \"\(name)\" is unknown; its text is kept")
        }
        context.renderContent(of: marked)
    }
}

extension UnknownNode {
    /// Whether it is one of Contentful's embeds or links, and is unknown only because it has no target.
    var lacksTarget: Bool {
        ["entry", "asset", "resource"].contains { noun in
            ["embedded-\(noun)-block", "\(noun)-hyperlink"].contains(nodeType)
                || noun != "asset" && nodeType == "embedded-\(noun)-inline"
        }
    }
}

struct NeutralUnknown<Target: RenderTarget>: NodeRenderer {
    func render(_ node: UnknownNode, in context: inout RenderContext<Target>) {
        if let isOpen = node.isOpen, let title = node.content.first {
            // A disclosure's title is plain text, which would lose a link.
            guard title.content.every(Structure.isText), !context.environment.isInline else {
                return context.renderContent(of: node)
            }
            let view = DisclosureView(title.plainText, isOpen: isOpen) {
                RichTextView(Array(node.content.dropFirst()))
            }
            return context.render(view: view)
        }
        let cause =
            node.lacksTarget
            ? "a node of type \(node.nodeType) has no target" : "the node type \"\(node.nodeType)\" is unknown"
        context.warn(.unknownNode, "\(cause); its text is kept")
        context.renderContent(of: node)
    }
}
