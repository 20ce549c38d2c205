/// Questions about the shape of a tree, and its repair. Renderers and `SchemaConformance` share them.
@usableFromInline
package enum Structure {
    @inlinable @inline(__always)
    package static func isBlock(_ node: RichTextNode) -> Bool {
        switch node {
        case .paragraph, .heading, .list, .blockquote, .horizontalRule, .table, .embeddedBlock: true
        case .unknown(let node): node.text == nil
        default: false
        }
    }

    @inlinable @inline(__always)
    package static func areInline(_ nodes: [RichTextNode]) -> Bool { nodes.every { $0.isInline } }

    @inlinable @inline(__always)
    package static func isText(_ node: RichTextNode) -> Bool { if case .text = node { true } else { false } }

    @inlinable @inline(__always)
    package static func isParagraph(_ node: RichTextNode) -> Bool {
        if case .paragraph = node { true } else { false }
    }

    @inlinable @inline(__always)
    package static func isEmptyText(_ node: RichTextNode) -> Bool {
        switch node {
        case .text(let text): text.pooled.isEmpty
        default: false
        }
    }

    /// Whether the node may be part of a code block: it is empty text, or text marked as code and nothing else.
    @inlinable @inline(__always)
    package static func isCode(_ node: RichTextNode) -> Bool {
        switch node {
        case .text(let text): text.pooled.isEmpty || (text.storedMarks != nil && text.marks == [.code])
        default: false
        }
    }

    /// Whether the node is a paragraph of nothing but white space.
    package static func isBlank(_ node: RichTextNode) -> Bool {
        func isWhitespace(_ node: RichTextNode) -> Bool {
            switch node {
            case .text(let text): text.pooled.withBytes { $0.trimmedRange.isEmpty }
            default: false
            }
        }
        switch node {
        case .paragraph(let paragraph): return paragraph.content.every(isWhitespace)
        default: return false
        }
    }
}
