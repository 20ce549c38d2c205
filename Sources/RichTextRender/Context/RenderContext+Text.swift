import RichTextModel

// The options that change a document's text before it is rendered.

extension RenderContext {
    /// The document with those changes, or nil if the configuration asks for none.
    func adjusted(_ document: RichTextDocument) -> RichTextDocument? {
        let keepsSpaces =
            configuration.keepsSpaces && Target.markup != nil
        guard keepsSpaces || configuration.stripsSourceMaps else { return nil }
        let stripped = configuration.stripsSourceMaps ? document.removingSourceMaps : document
        guard keepsSpaces else { return stripped }
        return stripped.rewritten { node in
            var block = node
            var followsSpace = true
            guard !node.isInline, Structure.areInline(node.content) else { return [node] }
            // A code block keeps its spaces anyway, and its text must stay fit to be copied.
            if case .paragraph(let paragraph) = node, CodeView(paragraph) != nil { return [node] }
            block.content = Self.withVisibleSpaces(node.content, followsSpace: &followsSpace)
            return [block]
        }
    }

    /// A browser drops a space that follows another or starts a line, so those become no-break spaces.
    private static func withVisibleSpaces(_ inlines: [RichTextNode], followsSpace: inout Bool) -> [RichTextNode]
    {
        inlines.map { node in
            guard case .text(var text) = node else {
                var parent = node
                if case .embeddedInline = node { followsSpace = false }
                parent.content = withVisibleSpaces(node.content, followsSpace: &followsSpace)
                return parent
            }
            let scalars = text.value.unicodeScalars.map { scalar -> Unicode.Scalar in
                let isDropped = exchange(&followsSpace, with: scalar == " " || scalar == "\n") && scalar == " "
                return isDropped ? "\u{A0}" : scalar
            }
            text.value = String(String.UnicodeScalarView(scalars))
            return .text(text)
        }
    }
}
